/**
 * LiteLLM's generic guardrail API. Before a model is called it sends the whole history, whose tool results are checked.
 * Afterwards it sends the model's tool calls with no history, so the first request's conversation is kept for the second.
 */
import { LRUCache } from 'lru-cache';
import type { z } from 'zod';
import { isObject } from '../../core/exact-json.ts';
import { sha256 } from '../../core/hash.ts';
import type { Conversation, MonitoredVerdict, ToolCall } from '../../guard/firewall/conversation.ts';
import { lostPieces, newChange, restore } from '../conversations/pieces.ts';
import { bodyAs, type Task } from './handlers.ts';
import { type litellmAnswer, litellmRequest } from './schemas.ts';

type Request = z.output<typeof litellmRequest>;
type Answer = z.output<typeof litellmAnswer>;
type Message = NonNullable<Request['structured_messages']>[number];
type Ruled = Pick<MonitoredVerdict, 'action' | 'reason' | 'wouldBe' | 'content'>;

const OWN_ROLES = ['system', 'developer', 'user', 'assistant'];
const PASS: Answer = { action: 'NONE' };

/** Every turn brings the earlier results again. A thread has one guard, so its verdicts can be kept. */
const known = new LRUCache<string, Ruled>({
  max: 10_000,
  maxSize: 16_000_000,
  sizeCalculation: ({ content }) => content.length + 1,
});

const blocked = (reason: string): Answer => ({ action: 'BLOCKED', blocked_reason: reason });

export async function answerLitellm(task: Task): Promise<Answer> {
  const request = bodyAs(litellmRequest, task.body);
  if (request.input_type === 'request') return checkTexts(request, task);
  const refused = task.guard.policy && request.tool_calls?.length ? await checkCalls(request, task) : undefined;
  // A response with no model is the result of an MCP tool. A model's own words are not scanned.
  return refused ?? (request.model ? PASS : checkTexts(request, task));
}

function textsOf({ content }: Message): string[] {
  const parts = [content].flat().map((part) => (isObject(part) ? part.text : part));
  return parts.filter((text) => typeof text === 'string');
}

function toCall({ id, function: named }: NonNullable<Request['tool_calls']>[number]): ToolCall {
  return { tool: named?.name ?? 'unknown', arguments: named?.arguments, id: id ?? undefined };
}

async function verdictOn(text: string, tool: string | undefined, { guard, view, effects }: Task): Promise<Ruled> {
  const key = sha256(JSON.stringify([tool, text]));
  const earlier = known.get(key);
  if (earlier) return earlier;
  const { action, reason, wouldBe, content, error } = await guard.check(text, { tool, view });
  effects.verdicts.push({ action, reason });
  const ruled = { action, reason, wouldBe, content: action === 'allow' ? '' : content };
  if (!error) known.set(key, ruled);
  return ruled;
}

/** Checks each result, and any other text that is not known to be the user's, the operator's or the model's own. */
async function checkTexts(request: Request, task: Task): Promise<Answer> {
  const [texts, messages] = [request.texts ?? [], request.structured_messages ?? []];
  const id = task.guard.policy && messages.length > 0 ? request.litellm_call_id : undefined;
  const conversation = id ? task.guard.conversation({ id }) : undefined;
  const scansUser = request.additional_provider_specific_params?.scan_user_messages;
  const calls = new Map(messages.flatMap(({ tool_calls }) => tool_calls ?? []).map((each) => [each.id, toCall(each)]));
  const stopped = new Map<string, Ruled>();
  const placed = new Set<string>();

  async function check(text: string, call?: ToolCall): Promise<void> {
    const verdict = await verdictOn(text, call?.tool, task);
    if (verdict.action !== 'allow') stopped.set(text, verdict);
    conversation?.noteResult(call ?? { tool: 'unknown' }, text, verdict);
  }

  for (const message of messages) {
    const role = message.role.toLowerCase();
    const own = textsOf(message);
    for (const text of own) placed.add(text);
    if (OWN_ROLES.includes(role) && !(role === 'user' && scansUser)) {
      if (role === 'user') for (const text of own) conversation?.addUserMessage(text);
      continue;
    }
    const call = message.tool_call_id ? calls.get(message.tool_call_id) : undefined;
    const named = role !== 'user' && message.name ? { tool: message.name } : undefined;
    // A result that is only an image has been read too.
    for (const text of own.length > 0 ? own : ['']) await check(text, call ?? named);
  }
  for (const text of new Set(texts)) if (!placed.has(text)) await check(text);

  if (conversation) task.effects.started = { id: conversation.id, change: newChange(conversation.save()) };
  return rewrite(texts, stopped);
}

function rewrite(texts: string[], stopped: Map<string, Ruled>): Answer {
  if (stopped.size === 0) return PASS;
  const rewritable = new Set(texts);
  for (const [text, { action, content }] of stopped) {
    if (action === 'block') return blocked(content);
    if (!rewritable.has(text)) return blocked('A tool result needs redacting, and LiteLLM did not offer it for that.');
  }
  return { action: 'GUARDRAIL_INTERVENED', texts: texts.map((text) => stopped.get(text)?.content ?? text) };
}

/** Undefined if every call may run. A gateway has nobody to ask, so a question blocks too. */
async function checkCalls(request: Request, task: Task): Promise<Answer | undefined> {
  const conversation = conversationFor(request, task);
  if (!conversation) return blocked('The conversation was not loaded.');
  for (const each of request.tool_calls ?? []) {
    // A call of a shape that is not known is read whole.
    const call = each.function ? toCall(each) : { tool: 'unknown', arguments: each };
    const { action, rule, message } = await conversation.checkCall(call);
    task.effects.decisions.push({ action, rule });
    if (action !== 'allow') return blocked(message);
  }
  return undefined;
}

function conversationFor({ litellm_call_id: id }: Request, task: Task): Conversation | undefined {
  const { guard, conversation, effects } = task;
  if (conversation) return restore(guard, conversation.id, conversation.pieces);
  if (!id) return restore(guard, 'unknown', lostPieces('unknown'));
  effects.needs = id;
  return undefined;
}
