import { pMapIterable, pMapSkip } from 'p-map';
import type { View } from '../core/detector.ts';
import type { Backend, Input } from '../detectors/backend.ts';
import type { Log } from '../runner/journal.ts';
import { newFailure, OutageWatch } from '../runner/outage.ts';
import { runItems } from '../runner/run-items.ts';
import type { RunSettings } from '../runner/run-options.ts';
import type { CallMeter } from './call-meter.ts';
import { hasFailed, type JournalEntry, toPageResult } from './page-result.ts';

const PREPARED_AT_ONCE = 2;
const CURES = {
  window_overflow: 'Give the model a larger context and resume, or begin a new run with --window.',
  token_limit: 'Raise --max-tokens as you resume.',
};

export interface PageToAsk extends Input {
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
  { detector, meter, results, total }: { detector: Backend; meter: CallMeter; results: Results; total: number },
  { concurrency, retryErrors, signal, onEvent }: RunSettings,
): Promise<void> {
  // A page that the `onFailure` policy decided has failed too.
  const isSettled = (entry: JournalEntry): boolean => !(retryErrors && (hasFailed(entry) || entry.failure));
  const outages = new OutageWatch('pages', CURES);
  let done = 0;
  for (const entry of results.entries.values()) if (isSettled(entry)) done++;
  const report = (outOf: number): void =>
    onEvent?.({ type: 'progress', stage: 'Asking', done, total: outOf, unit: 'pages' });

  async function prepare({ id, ...page }: PageToAsk): Promise<{ id: string; page: Input } | typeof pMapSkip> {
    const earlier = results.entries.get(id);
    if (earlier && isSettled(earlier)) return pMapSkip;
    await detector.prepare?.(page);
    return { id, page };
  }

  async function record({ id, page }: { id: string; page: Input }): Promise<void> {
    const earlier = results.entries.get(id);
    const result = await outages.watch(
      async () => toPageResult(await meter.ask(detector, id, page), earlier),
      ({ failure }) => newFailure(failure, earlier?.failure),
    );
    results.append({ id, ...result });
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
