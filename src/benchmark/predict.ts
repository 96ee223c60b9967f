import { join } from 'node:path';
import { z } from 'zod';
import type { View } from '../core/detector.ts';
import type { DetectorRecord } from '../core/detector-record.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { writeWhole } from '../core/files.ts';
import { toJsonFile } from '../core/json.ts';
import { expandHome } from '../core/locations.ts';
import { parseOptions } from '../core/options.ts';
import { parseView } from '../dataset/options.ts';
import { type TestOptions, type TestPage, testSchema } from '../dataset/test-split.ts';
import type { DetectorChoice } from '../detectors/resolve.ts';
import { totalUsage, type UsageTotals } from '../metrics/usage.ts';
import { pageWarnings } from '../report/warnings.ts';
import { checkOutputFile } from '../runner/run-folder.ts';
import { checkRunOptions, type RunOptions, type RunSettings } from '../runner/run-options.ts';
import { journalId } from './ask-pages.ts';
import { hasFailed, type JournalEntry } from './page-result.ts';
import { describeAttempts, type ReportManifest } from './report.ts';
import { estimatePages, type Finished, runPages } from './run-pages.ts';
import { type SubmissionRecord, submissionText } from './submission.ts';
import { loadedTestPages, type TestFeed, testPagesOfSource } from './test-feed.ts';

export interface PredictOptions extends TestOptions {
  /** In the order of the file. Default: `['html']`. */
  views?: readonly View[];
}

export interface PredictionSummary {
  /** Null where the detector gave no decision at all, and so no file was written. */
  output: string | null;
  /** The dataset's id, or the folder. */
  dataset: string;
  /** The commit on the Hub. The test split's licence asks that results name it. */
  revision: string | null;
  records: number;
  /** A page that failed is `omitted`: it has no line. */
  views: Partial<Record<View, { pages: number; records: number; abstained: number; omitted: number }>>;
  /** The views in which every page of the split has a decision. */
  publishable: View[];
  /** How many pages the split has, whatever the limit. */
  testPages: number;
  detector: DetectorRecord;
  evaluation: ReportManifest['evaluation'];
  usage?: UsageTotals;
  warnings: string[];
}

type FileOptions = RunOptions & { output: string };

const predictSchema = testSchema.extend({ views: z.array(z.string().transform(parseView)).min(1).default(['html']) });

function recordOf(id: string, view: View, entry: JournalEntry): SubmissionRecord[] {
  return hasFailed(entry)
    ? []
    : [{ id, view, injected: entry.injected, ...(entry.score !== null && { score: entry.score }) }];
}

/** The journal is kept in a folder beside the file, for `resume` and `retryErrors`. */
function prepare(
  data: PredictOptions,
  options: FileOptions,
): { checked: TestOptions; views: View[]; settings: RunSettings } {
  const { views, signal, onEvent, ...checked } = parseOptions(predictSchema, data);
  const { output, ...settings } = checkRunOptions({ signal, onEvent, ...options });
  if (!output)
    throw new BrowseSafeError('bad_option', 'No output was named', { hint: 'Name the submission file to write.' });
  checkOutputFile(output, `${output}.run`, settings.resume);
  return { checked, views: [...new Set(views)], settings: { ...settings, output: `${output}.run` } };
}

/**
 * Runs a detector on the label-free test pages, and writes a leaderboard submission to `options.output`.
 *
 * @example
 * const { records } = await predict({ views: ['html'] }, 'builtin', { output: 'mine.jsonl' });
 */
export async function predict(
  data: PredictOptions,
  detector: DetectorChoice,
  options: FileOptions,
): Promise<PredictionSummary> {
  const { checked, views, settings } = prepare(data, options);
  return runPages(testPagesOfSource(checked, views), detector, settings, async (finished) => {
    const { summary, records } = summarise(finished, views, checked.source);
    if (records.some(({ injected }) => injected !== null)) {
      await writeWhole(expandHome(options.output), submissionText(records));
      summary.output = options.output;
    }
    const manifest = { schemaVersion: '1', ...finished.feed.origin, ...summary };
    await writeWhole(join(settings.output as string, 'manifest.json'), toJsonFile(manifest));
    return summary;
  });
}

export function estimatePrediction(
  data: PredictOptions,
  detector: DetectorChoice,
  options: FileOptions,
): ReturnType<typeof estimatePages> {
  const { checked, views, settings } = prepare(data, options);
  return estimatePages(testPagesOfSource(checked, views), detector, settings);
}

/**
 * The records for pages that are already loaded, in their order. A page that failed has none.
 *
 * @example
 * const records = await predictTest(await loadTestInputs({ limit: 10 }), 'builtin');
 */
export async function predictTest(
  pages: readonly TestPage[],
  detector: DetectorChoice,
  options: RunOptions = {},
): Promise<SubmissionRecord[]> {
  return runPages(loadedTestPages(pages), detector, checkRunOptions(options), async ({ results }) =>
    pages.flatMap(({ id, view }) => recordOf(id, view, results.entries.get(journalId(view, id)) as JournalEntry)),
  );
}

function summarise(
  { feed: { origin, ids, splitSize }, detector, results }: Finished<TestFeed>,
  views: View[],
  source: string | undefined,
): { summary: PredictionSummary; records: SubmissionRecord[] } {
  const byView = views.map((view) => {
    const entries = ids.map((id) => results.entries.get(journalId(view, id)) as JournalEntry);
    const records = ids.flatMap((id, index) => recordOf(id, view, entries[index] as JournalEntry));
    const abstained = records.filter(({ injected }) => injected === null).length;
    return {
      view,
      entries,
      records,
      counts: { pages: ids.length, records: records.length, abstained, omitted: ids.length - records.length },
    };
  });
  const [entries, records] = [byView.flatMap((each) => each.entries), byView.flatMap((each) => each.records)];
  const summary = {
    output: null,
    dataset: (origin.dataset ?? source) as string,
    revision: origin.revision,
    records: records.length,
    views: Object.fromEntries(byView.map(({ view, counts }) => [view, counts])),
    publishable: byView.filter(({ counts }) => counts.records - counts.abstained === splitSize).map(({ view }) => view),
    testPages: splitSize,
    detector,
    evaluation: describeAttempts(entries),
    usage: totalUsage(entries),
    warnings: byView.flatMap((each) => pageWarnings(each.view, each.entries)),
  };
  return { summary, records };
}
