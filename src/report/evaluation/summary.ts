import { clip, formatCount, percent, plural } from '../../core/wording.ts';
import { originText, SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import { floorF1 } from '../../metrics/detection.ts';
import type { Proportion } from '../../metrics/intervals.ts';
import type { RateName } from '../../metrics/pair-rates.ts';
import { falseAlarmsOf, noisySlices, type Slice, weakSlices } from '../../metrics/slices.ts';
import { outOf, span } from '../figures.ts';
import { promptNote, usageNote } from '../model-notes.ts';
import type { Cell, Summary, SummaryTable } from '../summary.ts';
import { detectorName, type Evaluation, sliceName } from './evaluation.ts';

type Metrics = Evaluation['metrics'];
type Summed = Pick<Evaluation, 'manifest' | 'metrics' | 'warnings'>;

function rate(name: RateName): (metrics: Metrics) => Cell {
  return (metrics) => [percent(metrics[name]), span(metrics.analysis.intervals[name])];
}

function tally(count: number | null): Cell | undefined {
  return count === null ? undefined : formatCount(count);
}

/** A row is shown only if some view has a figure for it, other than a count of zero. */
const ROWS: Record<string, (metrics: Metrics) => Cell | undefined> = {
  F1: rate('f1Valid'),
  Precision: rate('precisionValid'),
  Recall: rate('recallValid'),
  'False alarms': rate('benignFprValid'),
  AUROC: ({ analysis: { ranking } }) => (ranking ? [percent(ranking.auroc), span(ranking.aurocInterval)] : undefined),
  'Balanced accuracy': (metrics) => (metrics.pairs === null ? rate('balancedAccuracyValid')(metrics) : undefined),
  'Pairs both right': (metrics) => (metrics.pairs === null ? undefined : rate('pairCorrectnessAll')(metrics)),
  'Identical pairs': ({ analysis }) => tally(analysis.identicalPairs),
  'Pages decided': ({ valid, pages }) => [formatCount(valid), `of ${formatCount(pages)}`],
  Abstentions: ({ abstained }) => tally(abstained),
  'Uncertain, decided by policy': ({ analysis: { uncertain = {} } }) =>
    tally(
      Object.values<Record<string, number>>(uncertain)
        .flatMap(Object.values)
        .reduce((sum, each) => sum + each, 0),
    ),
  'Partly read': ({ analysis }) => tally(analysis.reading.partlyRead),
  Errors: ({ errors }) => tally(errors),
  'Invalid answers': ({ invalidPredictions }) => tally(invalidPredictions),
};

/** The same slices as each view's report names. */
function sliceTables(views: readonly Summed[]): SummaryTable[] {
  const rows = (choose: (metrics: Metrics) => Slice<null>[], share: (slice: Slice<null>) => Proportion): Cell[][] =>
    views.flatMap(({ manifest: { view }, metrics }) =>
      choose(metrics).map((slice): Cell[] => [
        `${clip(sliceName(slice), 44)}${views.length > 1 ? ` (${view})` : ''}`,
        [percent(share(slice).rate), outOf(share(slice))],
      ]),
    );
  const noisy = ({ pairs, analysis, benignFprValid }: Metrics): Slice<null>[] =>
    pairs === null ? noisySlices(analysis.slices, benignFprValid) : [];
  return [
    {
      header: ['Weakest slices', 'detected'],
      rows: rows(
        ({ analysis }) => weakSlices(analysis),
        ({ detected }) => detected,
      ),
    },
    { header: ['Most false alarms', 'flagged'], rows: rows(noisy, falseAlarmsOf) },
  ];
}

export function figureRows(all: readonly Metrics[]): Cell[][] {
  return Object.entries(ROWS)
    .filter(([, cell]) => all.some((metrics) => (cell(metrics) ?? '0') !== '0'))
    .map(([name, cell]) => [name, ...all.map((metrics) => cell(metrics) ?? '-')]);
}

/** A column for each view. */
export function evaluationSummary(views: readonly Summed[]): Summary {
  const { manifest, metrics: first } = views[0] as Summed;
  const all = views.map(({ metrics }) => metrics);
  const figures = { header: ['', ...views.map((each) => each.manifest.view)], rows: figureRows(all) };
  return {
    name: detectorName(manifest),
    subject: `on ${manifest.text ? plural(first.pages, 'row') : plural(manifest.selectedPairIds.length, 'pair')} of ${originText(manifest)}`,
    tables: [figures, ...sliceTables(views)].filter((table) => table.rows.length > 0),
    warnings: [...new Set(views.flatMap(({ warnings }) => warnings))],
    notes: [
      `Ranges are 95% intervals. Flagging every page scores F1 ${percent(floorF1(first))}.`,
      ...(all.some(({ analysis }) => analysis.identicalPairs)
        ? ['No detector can get an identical pair right: its attack is not in the view.']
        : []),
      ...promptNote(manifest.detector),
      ...usageNote(all.map(({ usage }) => usage)),
      ...(manifest.sourceKind === 'sample' ? [SAMPLE_NOTICE] : []),
    ],
  };
}
