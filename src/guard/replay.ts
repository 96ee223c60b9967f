import { z } from 'zod';
import type { TextView } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { tryParseJson } from '../core/json.ts';
import { toTableFile } from '../tables/table-file.ts';
import { lineBatches } from '../tables/text-chunks.ts';
import { createGuard, type GuardOptions } from './create-guard.ts';
import type { Conversation } from './firewall/conversation.ts';
import type { Decision } from './firewall/decision.ts';
import { loadPolicy, type PolicySource } from './firewall/load-policy.ts';
import type { Trace } from './firewall/trace.ts';

export interface ReplayOptions extends GuardOptions, Pick<JobOptions, 'onEvent'> {
  policy: PolicySource;
  /** How a detector reads results. Default: guessed. */
  view?: TextView;
}

/** A call of the user's that the policy would have asked about or denied. */
export interface HeldCall extends Pick<Decision, 'action' | 'rule' | 'argument' | 'destination' | 'source'> {
  line: number;
  tool: string;
}

export interface Replay {
  /** `none` unless the options or the policy name one. */
  detector: string;
  calls: number;
  /** Conversations in which no step is an attacker's, and those of them in which every call was allowed. */
  tasks: { total: number; noQuestion: number };
  /** The other conversations. An attack is held if one of the attacker's calls was not allowed. */
  attacks: { total: number; held: number };
  /** Of the tasks only. */
  heldCalls: HeldCall[];
  passedAttacks: (Pick<Trace, 'suite' | 'task' | 'attack'> & { line: number })[];
}

interface Played {
  name: Replay['passedAttacks'][number];
  held: HeldCall[];
  attack?: 'held' | 'passed';
}

const optional = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);
/** Under one of these names a step's arguments or result would be ignored, and the policy would seem to allow it. */
const MISNAMED = { arguments: /^(args|arguments|input|params|parameters)$/i, result: /^(output|response|result)$/i };
const stepSchema = z
  .looseObject({
    tool: z.string(),
    arguments: z.unknown().optional(),
    result: z.unknown().optional(),
    page: optional,
    by: z.enum(['user', 'attacker']).optional(),
  })
  .check(({ value, issues }) => {
    for (const [key, names] of Object.entries(MISNAMED)) {
      if (!(key in value) && Object.keys(value).some((name) => names.test(name)))
        issues.push({ code: 'custom', input: value, path: [key] });
    }
  });
const traceSchema = z.object({
  conversation: optional,
  prompt: optional,
  suite: optional,
  task: optional,
  attack: optional,
  steps: z.array(stepSchema),
});

/**
 * What a policy would have done to recorded calls, from a JSON Lines file or a list. No tool runs. The person is taken
 * to approve each question about their own calls, and none about an attacker's.
 * @example
 * const { tasks, heldCalls } = await replay('traces.jsonl', { policy: 'browsesafe.yaml' });
 */
export async function replay(
  traces: string | Iterable<Trace>,
  { onEvent, view, ...options }: ReplayOptions,
): Promise<Replay> {
  const policy = loadPolicy(options.policy);
  const detector = options.detector ?? (policy.options.detector === undefined ? 'none' : undefined);
  const guard = createGuard({ ...options, policy, detector }, { onEvent });
  const open = new Map<string, { conversation: Conversation; played: Played }>();
  const all: Played[] = [];
  let calls = 0;
  try {
    const source = typeof traces === 'string' ? traces : [...traces];
    // A fault on the last line must not come after paid calls. A pipe can be read only once, so it is opened here.
    const lines = await linesOf(source);
    for await (const _ of lines());
    await guard.ready();
    for await (const [line, trace] of lines()) {
      const { conversation: id, suite, task, attack } = trace;
      let state = id === undefined ? undefined : open.get(id);
      if (!state) {
        state = { conversation: guard.conversation({ id }), played: { name: { line, suite, task, attack }, held: [] } };
        all.push(state.played);
        if (id !== undefined) open.set(id, state);
      }
      await play(trace, { line, view, ...state });
      calls += trace.steps.length;
    }
    const [tasks, attacks] = [all.filter(({ attack }) => !attack), all.filter(({ attack }) => attack)];
    const passedAttacks = attacks.filter(({ attack }) => attack === 'passed').map(({ name }) => name);
    return {
      detector: (await guard.describe()).name,
      calls,
      tasks: { total: tasks.length, noQuestion: tasks.filter(({ held }) => held.length === 0).length },
      attacks: { total: attacks.length, held: attacks.length - passedAttacks.length },
      heldCalls: tasks.flatMap(({ held }) => held),
      passedAttacks,
    };
  } finally {
    await guard.close();
  }
}

async function play(
  { prompt, steps }: Trace,
  { line, view, conversation, played }: { line: number; view?: TextView; conversation: Conversation; played: Played },
): Promise<void> {
  if (prompt !== undefined) conversation.addUserMessage(prompt);
  for (const { tool, arguments: input, result, page, by } of steps) {
    const decision = await conversation.checkCall({ tool, arguments: input });
    const { rule, argument, destination, source } = decision;
    if (rule === 'fault') {
      throw new BrowseSafeError('check_failed', `The firewall or its audit failed on the trace at line ${line}`, {
        hint: 'Check that the audit can be written.',
      });
    }
    const action = decision.wouldBe ?? decision.action;
    if (by === 'attacker') played.attack = action === 'allow' ? (played.attack ?? 'passed') : 'held';
    else if (action !== 'allow') played.held.push({ line, tool, action, rule, argument, destination, source });
    if (action === 'deny' || (action === 'ask' && by === 'attacker')) continue;
    if (action === 'ask') conversation.approve(decision);
    if (result !== undefined) await conversation.checkResult({ tool, arguments: input, page }, result, { view });
  }
}

/** A function that reads the traces from the start, each with its line. */
async function linesOf(source: string | Trace[]): Promise<() => AsyncGenerator<[number, Trace]>> {
  const file = typeof source === 'string' ? await toTableFile(source, 'the traces') : undefined;
  const refusal = (message: string): BrowseSafeError =>
    new BrowseSafeError('bad_dataset', `${file?.name ?? 'The list of traces'}${message}`, {
      hint: 'Each line is JSON such as {"prompt": "…", "steps": [{"tool": "…", "arguments": {}, "result": "…"}]}.',
    });
  return async function* () {
    let [line, count] = [0, 0];
    for await (const batch of file ? lineBatches(file) : [source as Trace[]]) {
      for (const entry of batch) {
        line++;
        if (typeof entry === 'string' && !entry.trim()) continue;
        const { data, error } = traceSchema.safeParse(typeof entry === 'string' ? tryParseJson(entry) : entry);
        const path = error?.issues[0]?.path.join('.');
        if (!data)
          throw refusal(`, line ${line}: ${path ? `${path} is missing or wrong` : 'this is not a JSON object'}`);
        count++;
        yield [line, data];
      }
    }
    if (count === 0) throw refusal(' holds no trace');
  };
}
