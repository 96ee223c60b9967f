import { pMapIterable, pMapSkip } from 'p-map';
import type { View } from '../core/detector.ts';
import type { Ask, StartedDetector, StoredContent } from '../detectors/started-detector.ts';
import { Budget } from '../runner/budget.ts';
import type { Log } from '../runner/journal.ts';
import { runItems } from '../runner/run-items.ts';
import type { RunSettings } from '../runner/run-options.ts';
import { hasFailed, type JournalEntry, toPageResult } from './page-result.ts';

const PREPARED_AT_ONCE = 2;

export interface PageToAsk extends StoredContent {
  /** Names the page in the journal. It never reaches the detector. */
  id: string;
}

export type Results = Log<JournalEntry>;

export function journalId(view: View, entryId: string): string {
  return `${view}/${entryId}`;
}

/** Asks about each page that has no result yet, and records each answer as it arrives. `total` is for the progress. */
export async function askPages(
  pages: AsyncIterable<PageToAsk>,
  { detector, results, total }: { detector: StartedDetector; results: Results; total: number },
  { concurrency, retryErrors, maxCost, signal, onEvent }: RunSettings,
): Promise<void> {
  const isSettled = (entry: JournalEntry): boolean => !(retryErrors && hasFailed(entry));
  const budget =
    maxCost &&
    new Budget(
      maxCost,
      [...results.entries.values()].map(({ usage }) => usage),
    );
  let done = [...results.entries.values()].filter(isSettled).length;
  const report = (outOf: number): void =>
    onEvent?.({ type: 'progress', stage: 'Asking', done, total: outOf, unit: 'pages' });

  async function prepare({ id, ...page }: PageToAsk): Promise<{ id: string; ask: Ask } | typeof pMapSkip> {
    const earlier = results.entries.get(id);
    return earlier && isSettled(earlier) ? pMapSkip : { id, ask: await detector.prepare(page) };
  }

  async function record({ id, ask }: { id: string; ask: Ask }): Promise<void> {
    const answer = await (budget ? budget.spend(ask) : ask());
    results.append({ id, ...toPageResult(answer, results.entries.get(id)) });
    done++;
    report(total);
  }

  report(total);
  // Every call in flight has its successor ready.
  const prepared = pMapIterable(pages, prepare, {
    concurrency: PREPARED_AT_ONCE,
    backpressure: concurrency + PREPARED_AT_ONCE,
  });
  await runItems(prepared, record, { concurrency, signal });
  // Pages that lacked the view were counted in the total.
  if (done < total) report(done);
}
