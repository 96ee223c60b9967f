import { formatCount, listOf, percent, plural } from '../../core/wording.ts';
import { SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import { FLOOR_F1 } from '../../metrics/detection.ts';
import { figureRows } from '../evaluation/summary.ts';
import { points } from '../figures.ts';
import type { Cell, Summary, SummaryTable } from '../summary.ts';
import { CHANGES, type Comparison, differenceRows, type RunDifference } from './comparison.ts';

/** As many as fit in 80 columns. */
const RUNS_A_TABLE = 3;

function differenceTables(difference: RunDifference): SummaryTable[] {
  const { run, baseline, changedPairs } = difference;
  const figures = differenceRows(difference).map(({ name, range, verdict, ...row }): Cell[] => [
    name,
    [points(row.difference), range],
    verdict,
  ]);
  const changes = CHANGES.flatMap((wanted): Cell[][] => {
    const ids = changedPairs.filter(({ change }) => change === wanted).map(({ pairId }) => pairId);
    return ids.length > 0 ? [[`${wanted} in ${run}`, [formatCount(ids.length), `(${listOf(ids, 4)})`]]] : [];
  });
  return [
    { header: [`${run} minus ${baseline}`, 'points', ''], rows: figures },
    { header: ['Pairs that changed', ''], rows: changes.length > 0 ? changes : [['none', '']] },
  ];
}

export function comparisonSummary({ sharedPairs, runs, differences, warnings }: Comparison): Summary {
  const groups = Array.from({ length: Math.ceil(runs.length / RUNS_A_TABLE) }, (_, index) =>
    runs.slice(index * RUNS_A_TABLE, (index + 1) * RUNS_A_TABLE),
  );
  return {
    name: plural(runs.length, 'run'),
    subject: `on the ${plural(sharedPairs, 'pair')} that they share`,
    tables: [
      ...groups.map((group) => ({
        header: ['', ...group.map(({ label }) => label)],
        rows: figureRows(group.map(({ metrics }) => metrics)),
      })),
      {
        header: ['Runs'],
        rows: runs.map(({ label, folder, detector, view }) => [`${label}: ${detector} on ${view}, in ${folder}`]),
      },
      ...differences.flatMap(differenceTables),
    ],
    warnings,
    notes: [
      `Ranges are 95% intervals. Flagging every page scores F1 ${percent(FLOOR_F1)}.`,
      'A difference is clear if its range leaves out zero, and at least 6 pairs moved it.',
      ...(runs.some(({ sample }) => sample) ? [SAMPLE_NOTICE] : []),
    ],
  };
}
