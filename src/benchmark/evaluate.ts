import { join } from 'node:path';
import { z } from 'zod';
import type { View } from '../core/detector.ts';
import type { JobOptions } from '../core/events.ts';
import { parseOptions } from '../core/options.ts';
import { type Benchmark, isBenchmark } from '../dataset/benchmark.ts';
import type { LoadOptions } from '../dataset/options.ts';
import type { TextOptions } from '../dataset/text/select-rows.ts';
import type { DetectorChoice } from '../detectors/resolve.ts';
import { checkRunOptions, type RunOptions } from '../runner/run-options.ts';
import { dataOfSource, dataSchema } from './labelled-data.ts';
import { pairsOfBenchmark } from './pair-feed.ts';
import { buildReport, type LabelledFeed, type Report } from './report.ts';
import { type Data, runPages } from './run-pages.ts';

export interface EvaluateOptions extends RunOptions {
  /** Put the passage behind each mistake, and any explanation of it, in `report.html`. Default: no page text. */
  excerpts?: boolean;
}

/** A file of texts and labels, a folder of such splits, such a dataset on the Hub, or a split that `pairs` held out. */
export interface LabelledTextData extends TextOptions, JobOptions {
  /** How the detector is told to read the texts. Default: `html`. */
  view?: View;
}

type TableName = `${string}.${'csv' | 'tsv' | 'json' | 'jsonl' | 'ndjson' | 'yaml' | 'yml' | 'parquet' | 'gz'}`;

const excerptsSchema = z.object({ excerpts: z.boolean().default(false) });

/**
 * Asks a detector about each page once, in a random order, and scores its answers. `data` is a loaded benchmark, or
 * names a source, which is then streamed. Labelled text gives a `Report<null>`, in which the figures on pairs are null.
 *
 * @example
 * const { metrics } = await evaluate({ source: 'prompts.csv' }, 'builtin', { output: 'runs/first' });
 */
export function evaluate(
  data: LabelledTextData & { source: TableName },
  detector: DetectorChoice,
  options?: EvaluateOptions,
): Promise<Report<null>>;
export function evaluate(
  data: Benchmark | LoadOptions,
  detector: DetectorChoice,
  options?: EvaluateOptions,
): Promise<Report>;
export function evaluate(
  data: LabelledTextData,
  detector: DetectorChoice,
  options?: EvaluateOptions,
): Promise<Report<null>>;
// Repeated, since `Parameters` and `ReturnType` see only the last signature.
export function evaluate(
  data: Benchmark | LoadOptions,
  detector: DetectorChoice,
  options?: EvaluateOptions,
): Promise<Report>;
export async function evaluate(
  data: Benchmark | LoadOptions | LabelledTextData,
  detector: DetectorChoice,
  options: EvaluateOptions = {},
): Promise<Report<null>> {
  if (isBenchmark(data)) return (await evaluateViews(pairsOfBenchmark(data), detector, options))[0] as Report;
  const { view, signal, onEvent, ...selection } = parseOptions(dataSchema, data);
  return (await evaluateViews(dataOfSource(selection, [view]), detector, { signal, onEvent, ...options }))[0] as Report;
}

/** One run over one or more views of the same pages. With several, each view's report gets a subfolder. */
export function evaluateViews(
  data: Data<LabelledFeed>,
  choice: DetectorChoice,
  { excerpts: asked, ...options }: EvaluateOptions,
): Promise<Report<null>[]> {
  const { excerpts } = parseOptions(excerptsSchema, { excerpts: asked });
  const settings = checkRunOptions(options);
  const { output } = settings;
  return runPages(data, choice, settings, async ({ feed, detector, results }) => {
    const [views, reports] = [feed.views(results), [] as Report<null>[]];
    for (const view of views) {
      const { report, write } = await buildReport(view, detector, excerpts);
      if (output) await write(views.length > 1 ? join(output, report.manifest.view) : output);
      reports.push(report);
    }
    return reports;
  });
}
