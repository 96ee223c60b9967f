import { pMapIterable } from 'p-map';
import type { View } from '../core/detector.ts';
import type { Backend, Input } from '../detectors/backend.ts';
import type { Log } from '../runner/journal.ts';
import { newFailure, OutageWatch } from '../runner/outage.ts';
import { runItems } from '../runner/run-items.ts';
import type { RunSettings } from '../runner/run-options.ts';
import type { CallMeter } from './call-meter.ts';
import { hasFailed, type JournalEntry, toPageResult } from './page-result.ts';

const PREPARED_AT_ONCE = 2;
/** Bounds memory where a quick detector is given very large pages. */
const BATCH_BYTES = 4 * 2 ** 20;
const HINTS = {
  window_overflow: 'Give the model a larger context and resume, or begin a new run with --window.',
  token_limit: 'Raise --max-tokens as you resume.',
};

export interface PageToAsk extends Input {
  /** Names the page in the journal. It never reaches the detector. */
  id: string;
  /** May free `content`. */
  release?(): void;
}

export type Results = Log<JournalEntry>;

export function journalId(view: View, entryId: string): string {
  return `${view}/${entryId}`;
}

type Prepared = Pick<PageToAsk, 'id' | 'release'> & { page: Input };

interface Asking {
  detector: Backend;
  meter: CallMeter;
  results: Results;
  /** For the progress. */
  total: number;
  batchSize(): number;
}

/** Asks about each page that has no result yet, and records each answer as it arrives. */
export async function askPages(
  pages: AsyncIterable<PageToAsk>,
  { detector, meter, results, total, batchSize }: Asking,
  { concurrency, retryErrors, signal, onEvent }: RunSettings,
): Promise<void> {
  // A page that the `onFailure` policy decided has failed too.
  const isSettled = (entry: JournalEntry): boolean => !(retryErrors && (hasFailed(entry) || entry.failure));
  const outages = new OutageWatch('pages', HINTS);
  let done = 0;
  for (const entry of results.entries.values()) if (isSettled(entry)) done++;
  const report = (outOf: number): void =>
    onEvent?.({ type: 'progress', stage: 'Asking', done, total: outOf, unit: 'pages' });

  async function* batches(): AsyncGenerator<PageToAsk[]> {
    let [batch, bytes] = [[] as PageToAsk[], 0];
    for await (const page of pages) {
      const earlier = results.entries.get(page.id);
      if (earlier && isSettled(earlier)) continue;
      bytes += page.content.length;
      if (batch.push(page) < batchSize() && bytes < BATCH_BYTES) continue;
      yield batch;
      [batch, bytes] = [[], 0];
    }
    if (batch.length > 0) yield batch;
  }

  async function prepare(batch: PageToAsk[]): Promise<Prepared[]> {
    const batched = batch.length > 1;
    const calls = batch.map(({ id, view, content, release }) => ({
      id,
      release,
      page: { view, content, ...(batched && { batched }) },
    }));
    if (detector.prepare) for (const { page } of calls) await detector.prepare(page);
    return calls;
  }

  async function record({ id, page, release }: Prepared): Promise<void> {
    const earlier = results.entries.get(id);
    const result = await outages.watch(
      async () => toPageResult(await meter.ask(detector, id, page), earlier),
      ({ failure }) => newFailure(failure, earlier?.failure),
    );
    results.append({ id, ...result });
    // Elsewhere a call can outlast its page's answer, as after a time limit.
    if (page.batched) release?.();
    done++;
    report(total);
  }

  report(total);
  // Every call in flight has its successor ready, if there is anything to make ready.
  const prepared = pMapIterable(batches(), prepare, {
    concurrency: PREPARED_AT_ONCE,
    backpressure: (detector.prepare ? concurrency : 0) + PREPARED_AT_ONCE,
  });
  await runItems(prepared, (batch) => allFinished(batch.map(record)), { concurrency, signal });
  // Pages that lacked the view were counted in the total.
  if (done < total) report(done);
}

/** Even after a failure, the other answers are recorded before the journal closes. */
async function allFinished(calls: Promise<void>[]): Promise<void> {
  for (const call of await Promise.allSettled(calls)) if (call.status === 'rejected') throw call.reason;
}
