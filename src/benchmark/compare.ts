import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { writeWhole } from '../core/files.ts';
import { expandHome } from '../core/locations.ts';
import { parseOptions } from '../core/options.ts';
import { formatCount, plural } from '../core/wording.ts';
import { originText } from '../dataset/origin-text.ts';
import { analyse } from '../metrics/analysis.ts';
import { type AnsweredPair, pagesOf } from '../metrics/answers.ts';
import { changedPairs, pairedDifferences } from '../metrics/differences.ts';
import type { Comparison } from '../report/comparison/comparison.ts';
import { comparisonPage } from '../report/comparison/page.ts';
import { type Answers, detectorName, type EvaluationManifest } from '../report/evaluation/evaluation.ts';
import { readAnswers } from '../report/evaluation/read.ts';
import { findSavedRun } from '../report/saved-folder.ts';
import { resultWarnings } from '../report/warnings.ts';
import { checkOutputFile } from '../runner/run-folder.ts';

const LABELS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export interface CompareOptions {
  /** A new HTML file to write the comparison to. */
  output?: string;
}

interface Run extends Answers {
  label: string;
  folder: string;
  /** Whether it is in the first folder named. */
  inFirst: boolean;
}

const schema = z.strictObject({
  folders: z.array(z.string().min(1)).min(1),
  output: z.string().min(1).transform(expandHome).optional(),
});

/**
 * Compares finished runs of `evaluate` or of the official SDK, on the pairs that all of them have.
 * Each is held against the first folder: against the same view there, if that folder has several.
 */
export async function compare(folders: readonly string[], options: CompareOptions = {}): Promise<Comparison> {
  const { output } = parseOptions(schema, { ...options, folders });
  if (output) checkOutputFile(output);
  const whole = await readRuns(folders);
  const runs = onSharedPairs(whole);
  const first = runs[0] as Run;
  const matched = runs.slice(1).flatMap((run) => {
    if (run.inFirst) return folders.length === 1 ? [{ run, baseline: first }] : [];
    return [
      { run, baseline: runs.find(({ inFirst, manifest }) => inFirst && manifest.view === run.manifest.view) ?? first },
    ];
  });
  const analysed = runs.map((run) => ({ ...run, metrics: analyse(run.pairs) }));
  const comparison: Comparison = {
    formatVersion: 1,
    sharedPairs: first.pairs.length,
    runs: analysed.map(({ label, folder, manifest, metrics }) => {
      return {
        label,
        folder,
        detector: detectorName(manifest),
        sample: manifest.sourceKind === 'sample',
        view: manifest.view,
        pairs: manifest.pairIds.length,
        metrics,
      };
    }),
    differences: matched.map(({ run, baseline }) => ({
      run: run.label,
      baseline: baseline.label,
      metrics: pairedDifferences(baseline.pairs, run.pairs),
      changedPairs: changedPairs(baseline.pairs, run.pairs),
    })),
    warnings: [
      ...matched.flatMap(({ run, baseline }) => mismatches(baseline, run)),
      ...leftOut(whole, first.pairs.length),
      ...analysed.flatMap(({ label, manifest: { view }, metrics, pairs }) =>
        resultWarnings(view, metrics, pagesOf(pairs)).map((warning) => warning.replace(view, label)),
      ),
    ],
  };
  if (output) await writeWhole(output, comparisonPage(comparison));
  return comparison;
}

async function readRuns(folders: readonly string[]): Promise<Run[]> {
  const found = [];
  for (const [position, folder] of folders.entries()) {
    for (const saved of await findSavedRun(folder)) found.push({ saved, inFirst: position === 0 });
  }
  const other = found.find(({ saved }) => saved.kind !== 'evaluate')?.saved;
  if (other) {
    throw new BrowseSafeError(
      'bad_option',
      `${other.path} is a run of ${other.kind}, and only runs of evaluate can be compared`,
      {
        hint: '"browsesafe report" shows it with its intervals, to set beside another.',
      },
    );
  }
  if (found.length < 2 || found.length > LABELS.length) {
    throw new BrowseSafeError(
      'bad_option',
      `There ${found.length === 1 ? 'is' : 'are'} ${plural(found.length, 'run')} to compare`,
      {
        hint: `Name from 2 to ${LABELS.length}. A folder of several views counts as one run a view.`,
      },
    );
  }
  const runs: Run[] = [];
  for (const { saved, inFirst } of found) {
    runs.push({ label: LABELS[runs.length] as string, folder: saved.path, inFirst, ...(await readAnswers(saved)) });
  }
  return runs;
}

/** In the first run's order. */
function onSharedPairs(runs: readonly Run[]): Run[] {
  const byId = runs.map(({ pairs }) => new Map(pairs.map((pair) => [pair.pairId, pair])));
  const { folder, manifest } = runs[0] as Run;
  const shared = manifest.pairIds.filter((pairId) => byId.every((pairs) => pairs.has(pairId)));
  if (shared.length === 0) {
    throw new BrowseSafeError('nothing_selected', 'No pair is in every one of these runs', {
      hint: `Evaluate on the same pairs, with --pair-ids ${folder}/manifest.json.`,
    });
  }
  return runs.map((run, index) => ({
    ...run,
    pairs: shared.map((pairId) => byId[index]?.get(pairId) as AnsweredPair),
  }));
}

function mismatches(baseline: Run, run: Run): string[] {
  const [was, now] = [baseline.manifest, run.manifest];
  const both = (describe: (manifest: EvaluationManifest) => string): string =>
    `${baseline.label} ${describe(was)}, and ${run.label} ${describe(now)}`;
  const [before, after] = [was.detector?.prompt, now.detector?.prompt];
  return [
    (was.revision ?? was.fingerprint) !== (now.revision ?? now.fingerprint) &&
      `The data differ, so pairs with one id may be different pages: ${both((manifest) => `read ${dataText(manifest)}`)}.`,
    was.view !== now.view && `The views differ: ${both(({ view }) => `read ${view}`)}.`,
    before &&
      after &&
      before.sha256 !== after.sha256 &&
      `The prompts differ: ${both(({ detector }) => `had ${detector?.prompt?.name} (${detector?.prompt?.sha256.slice(0, 8)})`)}.`,
  ].flatMap((warning) => warning || []);
}

/** The bundled sample changes between versions. */
function dataText(manifest: EvaluationManifest): string {
  return `${originText(manifest)}${manifest.sourceKind === 'sample' ? ` (${manifest.fingerprint?.slice(0, 12)})` : ''}`;
}

function leftOut(runs: readonly Run[], shared: number): string[] {
  const parts = runs
    .filter(({ pairs }) => pairs.length > shared)
    .map(({ label, pairs }) => `${formatCount(pairs.length - shared)} of ${label}'s ${formatCount(pairs.length)}`);
  return parts.length > 0 ? [`Pairs that are not in every run are left out: ${parts.join(', ')}.`] : [];
}
