import { z } from 'zod';
import { countCodePoints } from '../core/code-points.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { type JobOptions, withScope } from '../core/events.ts';
import { parseOptions } from '../core/options.ts';
import { type SourceOptions, sourceSchema } from '../dataset/options.ts';
import type { Origin } from '../dataset/origin.ts';
import { originText } from '../dataset/origin-text.ts';
import { fetchPairs, readView } from '../dataset/read-pairs.ts';
import { narrowTo, selectPairs } from '../dataset/selection.ts';
import { openTextSource } from '../dataset/text/text-source.ts';
import { type Answers, type Evaluation, toEvaluation } from '../report/evaluation/evaluation.ts';
import { withExcerpts } from '../report/evaluation/excerpts.ts';
import { readSavedReport, type SavedReport } from '../report/saved-report.ts';
import { toMarkdown } from '../report/summary.ts';
import { pairsToQuote } from './pair-feed.ts';
import { rowsToQuote } from './text-feed.ts';
import { storedBytes, TRAIT_COLUMNS, traitsOf } from './traits.ts';

/** `excerpts`, `slices` and `source` each read an evaluation's data again. Only local data has to be named. */
export interface ReportOptions extends JobOptions, Pick<SourceOptions, 'source' | 'token' | 'offline'> {
  /** Quote the passage behind each mistake and any explanation of it, or a campaign's injections. Default: no page text. */
  excerpts?: boolean;
  /** Add slices to a run of the official SDK, which records none. */
  slices?: boolean;
}

export interface RebuiltReport {
  /** Of each `report.html`: one, or one a view. */
  paths: string[];
  /** A summary for a CI job or a pull request. */
  markdown: string;
  warnings: string[];
}

const schema = sourceSchema
  .omit({ dataset: true, revision: true })
  .extend({ excerpts: z.boolean().optional(), slices: z.boolean().optional() });

/**
 * Writes `report.html` afresh for a finished run of any command, or of the official SDK. No other file changes.
 *
 * @example
 * const { paths, markdown } = await rebuildReport('runs/first');
 */
export async function rebuildReport(folder: string, options: ReportOptions = {}): Promise<RebuiltReport> {
  const { summary, write } = await openReport(folder, options);
  return { paths: await write(), markdown: toMarkdown(summary), warnings: summary.warnings };
}

export async function openReport(folder: string, options: ReportOptions): Promise<SavedReport> {
  const checked = parseOptions(schema, options);
  const { excerpts, slices, source } = checked;
  const withData = (answers: Answers): Promise<Evaluation> =>
    withScope(checked, (job) => readAgain(answers, checked, job));
  return readSavedReport(folder, { excerpts, withData: excerpts || slices || source ? withData : undefined });
}

async function readAgain(answers: Answers, options: ReportOptions, job: JobOptions): Promise<Evaluation> {
  const { manifest, items } = answers;
  const { view, sourceKind, dataset, revision, pairIds, text } = manifest;
  const { source = sourceKind === 'sample' ? 'sample' : undefined, token, offline } = options;
  if (!source && sourceKind === 'local') {
    throw new BrowseSafeError('bad_option', `This run read ${originText(manifest)}, and does not record where`, {
      hint: `Name that ${text ? 'data with --source PATH' : 'folder with --source DIR'}.`,
    });
  }
  const where = source ? { source } : { dataset, revision: revision ?? undefined, token, offline };
  function requireSame(origin: Origin | undefined): asserts origin {
    if (origin && (origin.revision ?? origin.fingerprint) === (revision ?? manifest.fingerprint)) return;
    throw new BrowseSafeError('run_differs', `This run read ${originText(manifest)}, and ${source} is other data`, {
      hint: revision
        ? 'Leave out --source, so that the Hub is read.'
        : 'Name the data as it was when the run was made.',
    });
  }
  if (text) {
    const { textColumn, labelColumn, positive } = text;
    const rows = await openTextSource(
      { ...where, split: manifest.split, textColumn, labelColumn, positive },
      [view],
      job,
    );
    requireSame(rows?.origin);
    return options.excerpts ? withExcerpts(toEvaluation(answers), rowsToQuote(rows, view)) : toEvaluation(answers);
  }

  const selection = narrowTo(await selectPairs({ ...where, split: null }, [view], job), new Set(pairIds));
  requireSame(selection.origin);
  await fetchPairs(selection, [view], TRAIT_COLUMNS, job);

  const withoutTraits = new Map(
    items.flatMap(({ id, malicious }) => (malicious && !malicious.traits ? [[id, malicious]] : [])),
  );
  let done = 0;
  for await (const stored of withoutTraits.size > 0 ? readView(selection, view, TRAIT_COLUMNS, job).pairs : []) {
    const attack = withoutTraits.get(stored.pairId);
    if (!attack) continue;
    attack.traits = traitsOf(storedBytes(stored), view);
    if (view !== 'screenshot') attack.length ??= countCodePoints(stored.malicious.content);
    job.onEvent?.({ type: 'progress', stage: 'Reading', done: ++done, total: withoutTraits.size, unit: 'pairs' });
  }
  const evaluation = toEvaluation(answers);
  return options.excerpts ? withExcerpts(evaluation, pairsToQuote(selection, view, job)) : evaluation;
}
