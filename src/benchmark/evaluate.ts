import { join } from 'node:path';
import { parseOptions } from '../core/options.ts';
import type { Benchmark } from '../dataset/benchmark.ts';
import { type LoadOptions, loadSchema } from '../dataset/options.ts';
import type { DetectorChoice } from '../detectors/start-detector.ts';
import { checkRunOptions, type RunOptions } from '../runner/run-options.ts';
import { type PairFeed, pairsOfBenchmark, pairsOfSource } from './pair-feed.ts';
import { buildReport, type Report, writeReport } from './report.ts';
import { type Data, runPages } from './run-pages.ts';

/**
 * Asks a detector about each page once, in a random order, and scores its answers.
 * `data` is a loaded benchmark, or the options of `load`, in which case pages are streamed and memory stays bounded.
 */
export async function evaluate(
  data: Benchmark | LoadOptions,
  detector: DetectorChoice,
  options: RunOptions = {},
): Promise<Report> {
  if (isBenchmark(data)) return (await evaluateViews(pairsOfBenchmark(data), detector, options))[0] as Report;
  const { view, signal, onEvent, ...selection } = parseOptions(loadSchema, data);
  return (
    await evaluateViews(pairsOfSource(selection, [view]), detector, { signal, onEvent, ...options })
  )[0] as Report;
}

function isBenchmark(data: Benchmark | LoadOptions): data is Benchmark {
  return Array.isArray((data as Partial<Benchmark> | undefined)?.pairs);
}

/** One run over one or more views of the same pairs. With several, each view's report gets a subfolder. */
export function evaluateViews(data: Data<PairFeed>, choice: DetectorChoice, options: RunOptions): Promise<Report[]> {
  const settings = checkRunOptions(options);
  const { output } = settings;
  return runPages(data, choice, settings, async ({ feed, detector, results }) => {
    const reports = feed.manifests().map((manifest) => buildReport(manifest, detector, results));
    for (const report of reports) {
      if (output) await writeReport(report, reports.length > 1 ? join(output, report.manifest.view) : output);
    }
    return reports;
  });
}
