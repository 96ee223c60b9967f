import { join } from 'node:path';
import type { View } from '../core/detector.ts';
import { type JobOptions, withScope } from '../core/events.ts';
import { parseOptions } from '../core/options.ts';
import type { Benchmark } from '../dataset/benchmark.ts';
import { type LoadOptions, loadSchema, type SelectionOptions } from '../dataset/options.ts';
import { ARMS, entryIdOf } from '../dataset/pairing.ts';
import { type DetectorChoice, startDetector } from '../detectors/start-detector.ts';
import { checkRunFolder, type OpenRun, openRun } from '../runner/run-folder.ts';
import { askPages, journalId, type PageToAsk, resultsInMemory } from './ask-pages.ts';
import { type JournalEntry, journalEntrySchema } from './page-result.ts';
import { feedFromBenchmark, feedFromSource, type PairFeed } from './pair-feed.ts';
import { buildReport, type Report, writeReport } from './report.ts';
import { checkRunOptions, type RunOptions } from './run-options.ts';
import { shuffled } from './shuffle.ts';

/**
 * Asks a detector about each page once, in a random order, and scores its answers.
 * `data` is a loaded benchmark, or the options of `load`, in which case pages are streamed and memory stays bounded.
 */
export async function evaluate(
  data: Benchmark | LoadOptions,
  detector: DetectorChoice,
  options: RunOptions = {},
): Promise<Report> {
  if (isBenchmark(data))
    return (await evaluateFeed(async () => feedFromBenchmark(data), detector, options))[0] as Report;
  const { view, signal, onEvent, ...selection } = parseOptions(loadSchema, data);
  return (await evaluateViews(selection, [view], detector, { signal, onEvent, ...options }))[0] as Report;
}

/** One run over several views of the same pairs. With more than one, each view's report gets a subfolder. */
export function evaluateViews(
  selection: SelectionOptions,
  views: readonly View[],
  detector: DetectorChoice,
  options: RunOptions,
): Promise<Report[]> {
  return evaluateFeed((job) => feedFromSource(selection, views, job), detector, options);
}

function isBenchmark(data: Benchmark | LoadOptions): data is Benchmark {
  return Array.isArray((data as Partial<Benchmark> | undefined)?.pairs);
}

async function evaluateFeed(
  openFeed: (job: JobOptions) => Promise<PairFeed>,
  choice: DetectorChoice,
  options: RunOptions,
): Promise<Report[]> {
  const settings = checkRunOptions(options);
  const { output, resume } = settings;
  if (output) checkRunFolder(output, resume);

  return withScope(settings, async (job) => {
    const { executor, ready } = await startDetector(choice, settings, job);
    let run: OpenRun<JournalEntry> | undefined;
    try {
      const [feed, detector] = await Promise.all([openFeed(job), ready()]);
      const identity = { ...feed.identity, detector: detector.name, detectorSha256: detector.sha256 };
      if (output) run = await openRun(output, { identity, resume, schema: journalEntrySchema });
      const results = run?.journal ?? resultsInMemory();
      const total = feed.pairCount * ARMS.length * feed.views.length;
      await askPages(shuffled(pagesByPair(feed)), { executor, results, total }, settings);

      const reports = feed.views.map(({ manifest }) => buildReport(manifest(), detector, results));
      for (const report of reports) {
        if (output) await writeReport(report, reports.length > 1 ? join(output, report.manifest.view) : output);
      }
      return reports;
    } finally {
      await Promise.all([executor.close(), run?.close()]);
    }
  });
}

async function* pagesByPair(feed: PairFeed): AsyncGenerator<PageToAsk[]> {
  for (const { view, pairs } of feed.views) {
    for await (const pair of pairs) {
      yield ARMS.map((arm) => ({ id: journalId(view, entryIdOf(pair.pairId, arm)), view, content: pair[arm].content }));
    }
  }
}
