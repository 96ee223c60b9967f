import { z } from 'zod';
import { countCodePoints } from '../core/code-points.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { type JobOptions, withScope } from '../core/events.ts';
import { jobSchema, parseOptions } from '../core/options.ts';
import type { SourceOptions } from '../dataset/options.ts';
import { originText } from '../dataset/origin-text.ts';
import { fetchPairs, readView } from '../dataset/read-pairs.ts';
import { selectPairs } from '../dataset/selection.ts';
import { type Answers, type Evaluation, toEvaluation } from '../report/evaluation/evaluation.ts';
import { readSavedReport, type SavedReport } from '../report/saved-report.ts';
import { toMarkdown } from '../report/summary.ts';
import { PairNotes, storedBytes, TRAIT_COLUMNS } from './traits.ts';

/** `excerpts`, `slices` and `source` each read an evaluation's data again. Only a folder has to be named. */
export interface ReportOptions extends JobOptions, Pick<SourceOptions, 'source' | 'token' | 'offline'> {
  /** Quote each missed injection and any explanation of a mistake, or a campaign's injections. Default: no page text. */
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

const schema = jobSchema.extend({
  excerpts: z.boolean().optional(),
  slices: z.boolean().optional(),
  source: z.string().min(1).optional(),
  token: z.string().optional(),
  offline: z.boolean().optional(),
});

/** Writes `report.html` afresh for a finished run of any command, or of the official SDK. No other file changes. */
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

async function readAgain({ manifest, pairs }: Answers, options: ReportOptions, job: JobOptions): Promise<Evaluation> {
  const { view, sourceKind, dataset, revision, pairIds } = manifest;
  const { source = sourceKind === 'sample' ? 'sample' : undefined, token, offline } = options;
  if (!source && sourceKind === 'local') {
    throw new BrowseSafeError('bad_option', `This run read ${originText(manifest)}, and does not record where`, {
      hint: 'Name that folder with --source DIR.',
    });
  }
  const where = source ? { source } : { dataset, revision: revision ?? undefined, token, offline };
  const selection = await selectPairs({ ...where, split: null }, [view], job);
  if (selection.samplingIdentity !== (revision ?? manifest.fingerprint)) {
    throw new BrowseSafeError('run_differs', `This run read ${originText(manifest)}, and ${source} is other data`, {
      hint: revision
        ? 'Leave out --source, so that the Hub is read.'
        : 'Name the data as it was when the run was made.',
    });
  }
  const wanted = new Set(pairIds);
  selection.pairs = selection.pairs.filter(({ pairId }) => wanted.has(pairId));
  const used = new Set(selection.pairs.flatMap(({ malicious, benign }) => [malicious.group, benign.group]));
  selection.groups = selection.groups.filter((group) => used.has(group));
  await fetchPairs(selection, [view], TRAIT_COLUMNS, job);

  const notes = new PairNotes(view, options.excerpts ?? false);
  const byId = new Map(pairs.map((pair) => [pair.pairId, pair.malicious]));
  for await (const stored of readView(selection, view, TRAIT_COLUMNS, job).pairs) {
    const attack = byId.get(stored.pairId);
    if (!attack) continue;
    attack.traits = notes.add(stored.pairId, storedBytes(stored));
    if (view !== 'screenshot') attack.length ??= countCodePoints(stored.malicious.content);
    job.onEvent?.({ type: 'progress', stage: 'Reading', done: notes.traits.size, total: pairs.length, unit: 'pairs' });
  }
  return { ...toEvaluation({ manifest, pairs }), excerpts: notes.excerpts };
}
