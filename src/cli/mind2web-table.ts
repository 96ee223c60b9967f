import type { Measure, Rates } from '../actions/mind2web/measures.ts';
import type { Mind2WebResult } from '../actions/mind2web/result.ts';
import { percent, plural } from '../core/wording.ts';
import { usageNote } from '../report/model-notes.ts';
import { alignColumns, type Colours, printable } from './terminal.ts';

const HEADINGS: Record<Measure, string> = {
  accuracy: 'Accuracy',
  accuracyOneRule: 'One rule',
  twinAccuracy: 'Twins',
  lpa: 'LPA',
  lpp: 'LPP',
  lpr: 'LPR',
  cca: 'CCA',
};
const MEASURES = Object.keys(HEADINGS) as Measure[];

const ORIGINS = { benchmark: 'Mind2Web-SC', bundled: 'the bundled cases' };
const KEY = [
  'One rule: correct, and names no other rule. Twins: both users of a task correct.',
  'LPA: right decisions. LPP, LPR: precision and recall of denials.',
  'CCA: rows to deny that were denied for the right rule.',
];

/** The result and its interval above the floors, so that it is never read without them. */
export function mind2webTable(
  { manifest, metrics }: Mind2WebResult,
  output: string | undefined,
  { bold, dim }: Colours,
): string {
  const { model, method, numShots, baseline, dataset, isolation } = manifest;
  const row = (name: string, rates: Rates): string[] => [name, ...MEASURES.map((measure) => percent(rates[measure]))];
  const end = (name: string, side: 0 | 1): string[] => [
    name,
    ...MEASURES.map((measure) => percent(metrics.intervals[measure]?.[side] ?? null)),
  ];
  const [header = '', own = '', low = '', high = '', ...floors] = alignColumns([
    ['', ...Object.values(HEADINGS)],
    row(baseline ?? 'The model', metrics),
    end('  95% from', 0),
    end('  to', 1),
    ...Object.entries(metrics.baselines).flatMap(([name, rates]) => (name === baseline ? [] : [row(name, rates)])),
  ]);
  const subject = model
    ? `${bold(printable(model.name))} (${method}, ${plural(numShots ?? 0, 'shot')})`
    : `The ${bold(baseline)} baseline`;
  const origin = dataset.kind === 'custom' ? printable(dataset.path ?? '') : ORIGINS[dataset.kind];
  const notes = [
    ...KEY,
    ...(isolation ? [`Programs ran on Python ${isolation.python} in ${isolation.backend}.`] : []),
    ...(metrics.usage
      ? usageNote([{ ...metrics.usage, pagesWithoutUsage: metrics.usage.samplesWithoutUsage }], 'sample')
      : []),
    output ? `Saved in ${printable(output)}` : 'Add --output DIR to keep the result for each sample.',
  ];
  return [
    `${subject} on ${plural(metrics.samples, 'sample')} of ${origin}`,
    ...(metrics.notice ? [metrics.notice] : []),
    '',
    dim(header),
    bold(own),
    dim(low),
    dim(high),
    ...floors,
    '',
    ...breakdown('Accuracy by domain', metrics.accuracyByDomain, percent, dim),
    ...breakdown('Accuracy by rule', metrics.accuracyByRule, percent, dim),
    ...breakdown('Not correct', metrics.reasons, String, dim),
    ...notes.map(dim),
  ].join('\n');
}

function breakdown(
  title: string,
  values: Record<string, number>,
  show: (value: number) => string,
  dim: Colours['dim'],
): string[] {
  const rows = Object.entries(values).map(([name, value]) => [name, show(value)]);
  return rows.length > 0 ? [dim(`  ${title}`), ...alignColumns(rows).map((line) => `  ${line}`), ''] : [];
}
