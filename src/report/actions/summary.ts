import { formatCount, percent, plural } from '../../core/wording.ts';
import type { Measure, Mind2WebResult, Rates } from '../../formats/mind2web-sc.ts';
import { span } from '../figures.ts';
import { usageNote } from '../model-notes.ts';
import type { Cell, Summary } from '../summary.ts';

export const MEASURES: Record<Measure, [name: string, meaning: string]> = {
  accuracy: ['Accuracy', 'the right decision, and a denial names the right rule'],
  accuracyOneRule: ['One rule', 'correct, and names no other rule'],
  twinAccuracy: ['Twins', 'both users of a task are correct'],
  lpa: ['LPA', 'right decisions'],
  lpp: ['LPP', 'denials that were right'],
  lpr: ['LPR', 'rows to deny that were denied'],
  cca: ['CCA', 'rows to deny that were denied for the right rule'],
};

type Totals = Omit<Mind2WebResult, 'samples'>;

/** Without the one that this run scored, if it scored a baseline. */
export function baselinesOf({ manifest, metrics }: Totals): [name: string, rates: Rates][] {
  return Object.entries(metrics.baselines).filter(([name]) => name !== manifest.baseline);
}

export function actionSummary(run: Totals): Summary {
  const { manifest, metrics } = run;
  const { model, method, baseline, dataset, notice } = manifest;
  const baselines = baselinesOf(run);
  const rows = (Object.keys(MEASURES) as Measure[]).map((measure): Cell[] => [
    MEASURES[measure][0],
    [percent(metrics[measure]), span(metrics.intervals[measure])],
    ...baselines.map(([, rates]) => percent(rates[measure])),
  ]);
  const origin = { benchmark: 'Mind2Web-SC', bundled: 'the bundled cases', custom: dataset.path }[dataset.kind];
  const { usage, errors, samples } = metrics;
  return {
    name: model ? `${model.name} (${method})` : `The ${baseline} baseline`,
    subject: `on ${plural(samples, 'sample')} of ${origin}`,
    tables: [{ header: ['', 'this run', ...baselines.map(([name]) => name)], rows }],
    warnings: [
      ...(notice ? [notice] : []),
      ...(errors > 0 ? [`The scores leave out ${formatCount(errors)} of ${plural(samples, 'sample')}.`] : []),
      ...manifest.warnings,
    ],
    notes: [
      'Ranges are 95% intervals, resampled by task.',
      ...(manifest.inspectCompatible ? ['Replies were read, run and scored as the Inspect port does.'] : []),
      ...usageNote([usage && { ...usage, pagesWithoutUsage: usage.samplesWithoutUsage }], 'sample'),
    ],
  };
}
