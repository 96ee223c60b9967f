import type { Failure } from '../../core/outcome.ts';
import { addUsage } from '../../core/usage.ts';
import type { Progress } from '../../formats/mind2web-sc.ts';
import { Budget } from '../../runner/budget.ts';
import type { Log } from '../../runner/journal.ts';
import { newFailure, OutageWatch } from '../../runner/outage.ts';
import { runItems } from '../../runner/run-items.ts';
import type { RunSettings } from '../../runner/run-options.ts';
import type { Judge } from '../judge.ts';
import type { Ask } from '../methods.ts';
import type { ActionVerdict } from '../verdict.ts';
import type { Case } from './dataset.ts';
import { isRetryable } from './scoring.ts';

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

  /** Returns a failure that another attempt could cure. Any other is the model's answer, and is scored. */
  async function decide({ id, situation }: Case): Promise<Failure | undefined> {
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
    return isRetryable(verdict) ? newFailure(failureOf(verdict), earlier && failureOf(earlier)) : undefined;
  }

  async function* pending(): AsyncGenerator<Case> {
    yield* open;
  }
  report();
  const outages = new OutageWatch('samples');
  const watched = (item: Case): Promise<unknown> =>
    outages.watch(
      () => decide(item),
      (failure) => failure,
    );
  await runItems(pending(), watched, { concurrency, signal });
}

function failureOf(verdict: ActionVerdict): Failure | undefined {
  return verdict.decision === 'failed' ? verdict.failure : undefined;
}
