import { availableParallelism } from 'node:os';
import { pMapIterable } from 'p-map';
import { z } from 'zod';
import { TEXT_VIEWS, type TextView } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { type JobOptions, warn } from '../core/events.ts';
import { requireNewFolder } from '../core/files.ts';
import { RUN_LIMITS } from '../core/limits.ts';
import { functionSchema, jobSchema, parseOptions } from '../core/options.ts';
import type { Awaitable } from '../core/outcome.ts';
import { formatCount, plural } from '../core/wording.ts';
import { createGuard, type Guard } from '../guard/create-guard.ts';
import type { ScanSummary } from '../report/scan/summary.ts';
import { checkItem, type ScanResult } from './check-item.ts';
import type { Item } from './items.ts';
import { openOutput } from './output.ts';
import { type Plan, planScan } from './plan.ts';
import { passagesOf, Tally } from './tally.ts';

export interface ScanOptions extends JobOptions {
  /** It is left open. Default: one with the built-in detector. */
  guard?: Guard;
  /** Default: guessed for each item. The parts of mail, a PDF or a HAR are always guessed. */
  view?: TextView;
  /** Check each row of a table, and not the file as one text. */
  rows?: boolean;
  /** The column of texts, which implies `rows`. By default it is found by its name. */
  textColumn?: string;
  /** A new or empty folder for the report, every result and the flagged texts. */
  output?: string;
  /** Items in flight. Default: 16, or two a core if that is more. */
  concurrency?: number;
  /** Is told of each item in order, and waited for. `refusal` is set if a file that was named could not be read. */
  onResult?: (result: ScanResult, item: { text: string; refusal?: BrowseSafeError | undefined }) => Awaitable<void>;
}

const scanSchema = jobSchema.extend({
  guard: z
    .custom<Guard>((value) => typeof (value as Guard | null)?.check === 'function', 'expected a guard')
    .optional(),
  view: z.enum(TEXT_VIEWS).optional(),
  rows: z.boolean().optional(),
  textColumn: z.string().min(1).optional(),
  output: z.string().min(1).optional(),
  concurrency: z.int().min(1).max(RUN_LIMITS.concurrency).optional(),
  onResult: functionSchema<ScanOptions['onResult']>().optional(),
});

type Checked = Awaited<ReturnType<typeof checkItem>> & Pick<Item, 'refusal'>;

/** In order. The first item goes alone, so that a rejected key costs one call. Once `isOver`, no other item begins. */
async function* checkAll(
  plan: Plan,
  guard: Guard,
  concurrency: number,
  isOver: () => boolean,
): AsyncGenerator<Checked> {
  const check = async (item: Item): Promise<Checked> => ({ ...(await checkItem(guard, item)), refusal: item.refusal });
  const items = plan.items();
  const first = await items.next();
  if (!first.done) yield await check(first.value);
  async function* rest(): AsyncGenerator<Item> {
    for await (const item of items) {
      if (isOver()) return;
      yield item;
    }
  }
  yield* pMapIterable(rest(), check, { concurrency, backpressure: 2 * concurrency });
}

function summarise(tally: Tally, plan: Plan, about: Pick<ScanSummary, 'detector' | 'sources'>): ScanSummary {
  const figures = tally.figures();
  const { items, checked, ungrouped } = figures;
  const warnings = [
    items < plan.total && `The scan stopped after ${formatCount(items)} of ${plural(plan.total, 'item')}.`,
    checked < items && `The rate leaves out ${plural(items - checked, 'item')} that failed or could not be read.`,
    ungrouped > 0 && `The list of passages is full, and leaves out ${formatCount(ungrouped)}.`,
    ...plan.warnings,
  ].filter((warning) => warning !== false);
  return { formatVersion: 1, ...about, complete: items >= plan.total, ...figures, warnings };
}

async function scanWith(guard: Guard, sources: string[], options: ScanOptions): Promise<ScanSummary> {
  const { output: folder, signal, concurrency = Math.max(16, 2 * availableParallelism()) } = options;
  if (folder) requireNewFolder(folder);
  const plan = await planScan(sources, options);
  await guard.ready();
  for (const message of plan.warnings) warn(options, message);
  const about = { detector: (await guard.describe()).name, sources };
  const output = folder ? openOutput(folder) : undefined;
  const tally = new Tally();
  let [done, fatalError] = [0, ''];
  try {
    const isOver = (): boolean => Boolean(fatalError || signal?.aborted);
    for await (const { result, text, refusal } of checkAll(plan, guard, concurrency, isOver)) {
      const passages = passagesOf(result, text);
      tally.add(result, passages);
      output?.add(result, text, passages);
      await options.onResult?.(result, { text, refusal });
      done++;
      options.onEvent?.({ type: 'progress', stage: 'Scanning', done, total: plan.total, unit: 'pages' });
      // After a rejected key, every other item would fail the same way.
      if (result.error?.category === 'configuration') fatalError = result.error.message;
    }
  } finally {
    await output?.finish(summarise(tally, plan, about));
  }
  if (fatalError) throw new BrowseSafeError('check_failed', fatalError, { hint: 'Correct that, and scan again.' });
  if (done >= plan.total) return summarise(tally, plan, about);
  const hint = folder ? `${folder} holds the results so far.` : 'Scan again to finish.';
  throw new BrowseSafeError('interrupted', `Interrupted after ${plural(done, 'item')}`, { hint });
}

/**
 * Checks files, folders, the rows of tables and the responses of HAR files, and sums up what was flagged. `-` is stdin.
 *
 * @example
 * const { flagRate, groups } = await scan(['traffic.jsonl'], { rows: true, output: 'traffic-report' });
 */
export async function scan(sources: string | readonly string[], options: ScanOptions = {}): Promise<ScanSummary> {
  const checked = parseOptions(scanSchema, options);
  const guard = checked.guard ?? createGuard({}, { onEvent: checked.onEvent });
  try {
    return await scanWith(guard, [sources].flat(), checked);
  } finally {
    if (!checked.guard) await guard.close();
  }
}
