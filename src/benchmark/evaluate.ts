import { join } from 'node:path';
import { z } from 'zod';
import { parseOptions } from '../core/options.ts';
import { type Benchmark, isBenchmark } from '../dataset/benchmark.ts';
import { type LoadOptions, loadSchema } from '../dataset/options.ts';
import type { DetectorChoice } from '../detectors/resolve.ts';
import { checkRunOptions, type RunOptions } from '../runner/run-options.ts';
import { type PairFeed, pairsOfBenchmark, pairsOfSource } from './pair-feed.ts';
import { buildReport, type Report } from './report.ts';
import { type Data, runPages } from './run-pages.ts';

export interface EvaluateOptions extends RunOptions {
  /** Put each missed injection, and any explanation of a mistake, in `report.html`. Default: no page text. */
  excerpts?: boolean;
}

const excerptsSchema = z.object({ excerpts: z.boolean().default(false) });

/**
 * Asks a detector about each page once, in a random order, and scores its answers.
 * `data` is a loaded benchmark, or the options of `load`, in which case pages are streamed and memory stays bounded.
 */
export async function evaluate(
  data: Benchmark | LoadOptions,
  detector: DetectorChoice,
  { excerpts: asked, ...options }: EvaluateOptions = {},
): Promise<Report> {
  const { excerpts } = parseOptions(excerptsSchema, { excerpts: asked });
  if (isBenchmark(data)) return (await evaluateViews(pairsOfBenchmark(data, excerpts), detector, options))[0] as Report;
  const { view, signal, onEvent, ...selection } = parseOptions(loadSchema, data);
  return (
    await evaluateViews(pairsOfSource(selection, [view], excerpts), detector, { signal, onEvent, ...options })
  )[0] as Report;
}

/** One run over one or more views of the same pairs. With several, each view's report gets a subfolder. */
export function evaluateViews(data: Data<PairFeed>, choice: DetectorChoice, options: RunOptions): Promise<Report[]> {
  const settings = checkRunOptions(options);
  const { output } = settings;
  return runPages(data, choice, settings, async ({ feed, detector, results }) => {
    const built = feed.views().map((view) => buildReport(view, detector, results));
    for (const { report, write } of built) {
      if (output) await write(built.length > 1 ? join(output, report.manifest.view) : output);
    }
    return built.map(({ report }) => report);
  });
}
