import type { TextView } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import type { JobOptions } from '../../core/events.ts';
import { type Json, stringify } from '../../core/exact-json.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import { type AuditLine, createGuard, type FirewallGuard, type GuardOptions } from '../../guard/create-guard.ts';
import type { Conversation, ToolCall } from '../../guard/firewall/conversation.ts';
import { NOTICE_MARK } from '../../guard/verdict.ts';
import { checkData } from '../check-data.ts';
import { ConversationFolder } from '../conversations/folder.ts';
import { changeOf, restore, uncheckedResult } from '../conversations/pieces.ts';
import { type FlatOptions, flatten } from '../guard-options.ts';
import { Refusal } from '../refusal.ts';
import { answerToCall, answerToResult, NO_OBJECTION } from './answers.ts';
import { type EventNamed, type HookEvent, isFromUser, readEvent } from './events.ts';

export interface HookOptions extends GuardOptions<AuditLine>, Pick<JobOptions, 'onEvent'> {
  /** Where conversations are kept. Default: `browsesafe/conversations` in `XDG_STATE_HOME` or `~/.local/state`. */
  stateDir?: string;
  /** How to read results. Default: guessed. */
  view?: TextView;
}

type ResultEvent = EventNamed<'PostToolUse' | 'PostToolUseFailure'>;

const UNCHECKED = `${NOTICE_MARK} This content was withheld because the check failed. That says nothing about the content.`;

/**
 * Answers one event of a coding agent's hook with the JSON to print. If it rejects, exit with 2, which blocks.
 * @example
 * process.stdout.write(await answerHook(readFileSync(0), { policy: 'browsesafe.yaml' }));
 */
export async function answerHook(input: string | Uint8Array, options: HookOptions = {}): Promise<string> {
  const event = read(input);
  if (!event) return stringify(NO_OBJECTION);
  if (event.hook_event_name === 'UserPromptSubmit' || event.hook_event_name === 'PreToolUse')
    return stringify(await onPromptOrCall(event, options));
  return stringify(await onResult(event, options).catch((error: unknown) => onFailedResult(event, error)));
}

function read(input: string | Uint8Array): HookEvent | undefined {
  try {
    return readEvent(typeof input === 'string' ? Buffer.from(input) : input);
  } catch (error) {
    throw error instanceof Refusal ? new BrowseSafeError('bad_option', error.message, error.data) : error;
  }
}

const callOf = (event: ResultEvent | EventNamed<'PreToolUse'>): ToolCall => ({
  tool: event.tool_name,
  arguments: event.tool_input,
  id: event.tool_use_id ?? undefined,
});

const withoutDetector = (options: FlatOptions): FirewallGuard =>
  createGuard({ ...options, detector: 'none', weights: undefined, prefilter: undefined });

/** What `work` learns is stored even if it fails. */
async function inConversation<T>(
  guard: FirewallGuard,
  folder: ConversationFolder,
  id: string,
  work: (conversation: Conversation) => Promise<T>,
): Promise<T> {
  const pieces = folder.load(id);
  const conversation = restore(guard, id, pieces);
  try {
    return await work(conversation);
  } finally {
    const change = changeOf(conversation, pieces);
    if (change) folder.add(id, change);
  }
}

function onPromptOrCall(
  event: Exclude<HookEvent, ResultEvent>,
  { stateDir, view: _, onEvent: __, ...options }: HookOptions,
): Promise<Json> {
  const guard = withoutDetector(flatten(options));
  return inConversation(guard, new ConversationFolder(stateDir), event.session_id, async (conversation) => {
    if (event.hook_event_name === 'PreToolUse') return answerToCall(event, await conversation.checkCall(callOf(event)));
    if (isFromUser(event)) conversation.addUserMessage(event.prompt);
    else conversation.noteResult({ tool: 'prompt' }, event.prompt);
    return NO_OBJECTION;
  });
}

async function onResult(event: ResultEvent, { stateDir, view, onEvent, ...options }: HookOptions): Promise<Json> {
  const folder = new ConversationFolder(stateDir);
  // First of all, so that it counts even if this process is killed.
  folder.add(event.session_id, uncheckedResult(event.session_id));
  const flat = flatten(options);
  const firewall = withoutDetector(flat);
  const guard =
    firewall.policy?.ruleFor(event.tool_name).scan === false ? firewall : createGuard(flat, { onEvent, threads: 0 });
  const result = event.hook_event_name === 'PostToolUse' ? event.tool_response : event.error;
  try {
    const verdict = await inConversation(guard, folder, event.session_id, (conversation) =>
      checkData(result, (text, media) => conversation.checkResult(callOf(event), text, { view, ...media })),
    );
    return answerToResult(event, verdict);
  } finally {
    await guard.close();
  }
}

/** The tool has run, and an exit code cannot keep its result from the agent. Only an answer can. */
function onFailedResult(event: ResultEvent, error: unknown): Json {
  const cause = error instanceof BrowseSafeError ? `${error.message}. ${error.hint}` : oneLine(describeThrown(error));
  return { ...answerToResult(event, { action: 'block', value: UNCHECKED }), systemMessage: `${NOTICE_MARK} ${cause}` };
}
