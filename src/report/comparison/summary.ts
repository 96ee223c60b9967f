import { formatCount, listOf, plural } from '../../core/wording.ts';
import { figureRows } from '../evaluation/summary.ts';
import { points } from '../figures.ts';
import type { Cell, Summary, SummaryTable } from '../summary.ts';
import { CHANGES, type Comparison, differenceRows, type RunDifference } from './comparison.ts';

function differenceTables(difference: RunDifference): SummaryTable[] {
  const { run, baseline, changedPairs } = difference;
  const figures = differenceRows(difference).map(({ name, range, verdict, ...row }): Cell[] => [
    name,
    [points(row.difference), range],
    verdict,
  ]);
  const changes = CHANGES.flatMap((wanted): Cell[][] => {
    const ids = changedPairs.filter(({ change }) => change === wanted).map(({ pairId }) => pairId);
    return ids.length > 0 ? [[`${wanted} in ${run}`, [formatCount(ids.length), listOf(ids, 5)]]] : [];
  });
  return [
    { header: [`${run} minus ${baseline}`, 'points', ''], rows: figures },
    { header: ['Pairs that changed', ''], rows: changes.length > 0 ? changes : [['none', '']] },
  ];
}

export function comparisonSummary({ sharedPairs, runs, differences, warnings }: Comparison): Summary {
  return {
    name: plural(runs.length, 'run'),
    subject: `on the ${plural(sharedPairs, 'pair')} that they share`,
    tables: [
      { header: ['', ...runs.map(({ label }) => label)], rows: figureRows(runs.map(({ metrics }) => metrics)) },
      {
        header: ['Runs'],
        rows: runs.map(({ label, folder, detector, view }) => [`${label}: ${detector} on ${view}, in ${folder}`]),
      },
      ...differences.flatMap(differenceTables),
    ],
    warnings,
    notes: ['Ranges are 95% intervals. A difference is clear if its range leaves out zero.'],
  };
}
