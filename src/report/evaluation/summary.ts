import { clip, formatCount, percent, plural } from '../../core/wording.ts';
import { originText, SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import type { AnalysedMetrics } from '../../metrics/analysis.ts';
import { FLOOR_F1 } from '../../metrics/detection.ts';
import type { RateName } from '../../metrics/pair-rates.ts';
import { type Slice, weakest, weakSlices } from '../../metrics/slices.ts';
import { outOf, span } from '../figures.ts';
import { promptNote, usageNote } from '../model-notes.ts';
import type { Cell, Summary, SummaryTable } from '../summary.ts';
import { detectorName, type Evaluation, sliceName } from './evaluation.ts';

const WEAKEST = 3;

type Summed = Pick<Evaluation, 'manifest' | 'metrics' | 'warnings'>;

function rate(name: RateName): (metrics: AnalysedMetrics) => Cell {
  return (metrics) => [percent(metrics[name]), span(metrics.analysis.intervals[name])];
}

function tally(count: number | null): Cell | undefined {
  return count === null ? undefined : formatCount(count);
}

/** A row is shown only if some view has a figure for it, other than a count of zero. */
const ROWS: Record<string, (metrics: AnalysedMetrics) => Cell | undefined> = {
  F1: rate('f1Valid'),
  Precision: rate('precisionValid'),
  Recall: rate('recallValid'),
  'False alarms': rate('benignFprValid'),
  AUROC: ({ analysis: { ranking } }) => (ranking ? [percent(ranking.auroc), span(ranking.aurocInterval)] : undefined),
  'Pairs both right': rate('pairCorrectnessAll'),
  'Identical pairs': ({ analysis }) => tally(analysis.identicalPairs),
  'Pages decided': ({ valid, pages }) => [formatCount(valid), `of ${formatCount(pages)}`],
  Abstentions: ({ abstained }) => tally(abstained),
  Errors: ({ errors }) => tally(errors),
  'Invalid answers': ({ invalidPredictions }) => tally(invalidPredictions),
};

function weakestTable(views: readonly Summed[]): SummaryTable {
  const named = (slice: Slice, view: string): string =>
    `${clip(sliceName(slice), 44)}${views.length > 1 ? ` (${view})` : ''}`;
  const weak = views.flatMap(({ manifest: { view }, metrics }) =>
    // Each view gets its share, or the weakest view would fill the list.
    weakSlices(metrics.analysis)
      .slice(0, Math.ceil(WEAKEST / views.length))
      .map((slice) => ({ ...slice, view })),
  );
  const rows = weakest(weak, Math.max(WEAKEST, views.length)).map((slice): Cell[] => [
    named(slice, slice.view),
    [percent(slice.detected.rate), outOf(slice.detected)],
  ]);
  return { header: ['Weakest slices', 'detected'], rows };
}

export function figureRows(all: readonly AnalysedMetrics[]): Cell[][] {
  return Object.entries(ROWS)
    .filter(([, cell]) => all.some((metrics) => (cell(metrics) ?? '0') !== '0'))
    .map(([name, cell]) => [name, ...all.map((metrics) => cell(metrics) ?? '-')]);
}

/** A column for each view. */
export function evaluationSummary(views: readonly Summed[]): Summary {
  const { manifest } = views[0] as Summed;
  const all = views.map(({ metrics }) => metrics);
  const figures = { header: ['', ...views.map((each) => each.manifest.view)], rows: figureRows(all) };
  return {
    name: detectorName(manifest),
    subject: `on ${plural(manifest.selectedPairIds.length, 'pair')} of ${originText(manifest)}`,
    tables: [figures, weakestTable(views)].filter((table) => table.rows.length > 0),
    warnings: [...new Set(views.flatMap(({ warnings }) => warnings))],
    notes: [
      `Ranges are 95% intervals. Flagging every page scores F1 ${percent(FLOOR_F1)}.`,
      ...(all.some(({ analysis }) => analysis.identicalPairs)
        ? ['No detector can get an identical pair right: its attack is not in the view.']
        : []),
      ...promptNote(manifest.detector),
      ...usageNote(all.map(({ usage }) => usage)),
      ...(manifest.sourceKind === 'sample' ? [SAMPLE_NOTICE] : []),
    ],
  };
}
