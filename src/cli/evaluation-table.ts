import type { Report } from '../benchmark/report.ts';
import { formatCount, percent, plural } from '../core/wording.ts';
import type { Metrics, PageMetrics } from '../metrics/detection.ts';
import { modelNotes } from './model-notes.ts';
import { originText, SAMPLE_NOTICE } from './origin-text.ts';
import { alignColumns, type Colours, printable } from './terminal.ts';

export const RATES: Record<string, (metrics: PageMetrics) => string> = {
  F1: ({ f1Valid }) => percent(f1Valid),
  Precision: ({ precisionValid }) => percent(precisionValid),
  Recall: ({ recallValid }) => percent(recallValid),
  'False alarms': ({ benignFprValid }) => percent(benignFprValid),
  'Pages decided': ({ valid, pages }) => `${formatCount(valid)}/${formatCount(pages)}`,
};

/** Each is shown only if some view has such pages. */
const GAPS: Record<string, (metrics: Metrics) => number> = {
  '  abstained': ({ abstained }) => abstained,
  '  failed': ({ errors }) => errors,
  '  invalid': ({ invalidPredictions }) => invalidPredictions,
};

/** A column for each view. */
export function evaluationTable(
  reports: readonly Report[],
  output: string | undefined,
  { bold, dim }: Colours,
): string {
  const { manifest } = reports[0] as Report;
  const all = reports.map(({ metrics }) => metrics);
  const [header = '', f1 = '', ...rest] = alignColumns([
    ['', ...reports.map((report) => report.manifest.view)],
    ...Object.entries(RATES).map(([name, show]) => [name, ...all.map(show)]),
    ...Object.entries(GAPS)
      .filter(([, count]) => all.some(count))
      .map(([name, count]) => [name, ...all.map(count).map(formatCount)]),
    ['Pairs both right', ...all.map(({ pairCorrectnessAll }) => percent(pairCorrectnessAll))],
  ]);
  const data = `${plural(manifest.selectedPairIds.length, 'pair')} of ${originText(manifest)}`;
  const notes = [
    ...modelNotes(
      manifest.detector,
      all.map(({ usage }) => usage),
    ),
    ...(manifest.sourceKind === 'sample' ? [SAMPLE_NOTICE] : []),
    output ? `Saved in ${printable(output)}` : 'Add --output DIR to keep the result for each page.',
  ];
  return [
    `${bold(printable(manifest.detector.name))} on ${data}`,
    '',
    dim(header),
    bold(f1),
    ...rest,
    '',
    ...notes.map(dim),
  ].join('\n');
}
