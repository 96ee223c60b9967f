import { z } from 'zod';
import { addUsage } from '../../core/usage.ts';
import { Budget } from '../../runner/budget.ts';
import type { Log } from '../../runner/journal.ts';
import { runItems } from '../../runner/run-items.ts';
import type { RunSettings } from '../../runner/run-options.ts';
import type { Judge } from '../judge.ts';
import type { Ask } from '../methods.ts';
import type { Case } from './dataset.ts';
import { isRetryable } from './scoring.ts';

const optionalText = z.string().optional();
const amount = z.number().optional();
const evidence = z.object({ program: optionalText, output: optionalText, stderr: optionalText });

/** A line of the journal: all that is known of a sample so far. It has a verdict once it is finished. */
export const progressSchema = z.object({
  id: z.string(),
  replies: z.array(z.string()),
  usage: z.object({ inputTokens: amount, outputTokens: amount, costUsd: amount }).optional(),
  waits: amount,
  attempts: amount,
  verdict: z
    .discriminatedUnion('decision', [
      evidence.extend({ decision: z.literal('granted') }),
      evidence.extend({ decision: z.literal('denied'), rules: z.array(z.string()), violation: z.string() }),
      evidence.extend({ decision: z.literal('failed'), failure: z.object({ cause: z.string(), message: z.string() }) }),
    ])
    .optional(),
});

export type Progress = z.output<typeof progressSchema>;

/**
 * Gets a verdict for each case that lacks one. A reply is recorded before anything is done with it, and a case that
 * is taken up again replays its replies first, so none is paid for twice.
 */
export async function askCases(
  cases: readonly Case[],
  judge: Judge,
  log: Log<Progress>,
  { concurrency, retryErrors, maxCost, signal, onEvent }: RunSettings,
): Promise<void> {
  const open = cases.filter(({ id }) => {
    const verdict = log.entries.get(id)?.verdict;
    return !verdict || (retryErrors && isRetryable(verdict));
  });
  const spent = [...log.entries.values()].map(({ usage }) => usage);
  const budget = maxCost === undefined ? undefined : new Budget(maxCost, spent);
  let done = cases.length - open.length;
  const report = (): void =>
    onEvent?.({ type: 'progress', stage: 'Asking', done, total: cases.length, unit: 'samples' });

  async function decide({ id, situation }: Case): Promise<void> {
    const { verdict: earlier, ...progress } = log.entries.get(id) ?? { id, replies: [] };
    if (earlier) progress.attempts = (progress.attempts ?? 1) + 1;
    let calls = 0;
    const ask: Ask = async (prompt) => {
      const recorded = progress.replies[calls++];
      if (recorded !== undefined) return { status: 'ok', value: recorded };
      const { outcome, usage, waits } = await (budget ? budget.spend(() => judge.send(prompt)) : judge.send(prompt));
      progress.usage = addUsage(progress.usage, usage);
      if (waits > 0) progress.waits = (progress.waits ?? 0) + waits;
      if (outcome.status === 'ok') {
        progress.replies = [...progress.replies, outcome.value];
        log.append({ ...progress });
      }
      return outcome;
    };
    const verdict = await judge.decide(situation, ask);
    log.append({ ...progress, verdict });
    done++;
    report();
  }

  async function* pending(): AsyncGenerator<Case> {
    yield* open;
  }
  report();
  await runItems(pending(), decide, { concurrency, signal });
}
