import { formatCount, listOf, percent, plural } from '../../core/wording.ts';
import { points } from '../figures.ts';
import type { Cell, Summary, SummaryTable } from '../summary.ts';
import { CHANGES, type ComparedRun, type RunDifference } from './comparison.ts';
import {
  type AnyComparison,
  differenceRows,
  figureTables,
  floorOf,
  notesOf,
  pluralTitle,
  sharedText,
} from './figures.ts';

/** As many as fit in 80 columns. */
const RUNS_A_TABLE = { evaluate: 3, adapt: 2, 'mind2web-sc': 2 };

function differenceTables({ kind, unit }: AnyComparison, difference: RunDifference): SummaryTable[] {
  const { run, baseline, changedPairs } = difference;
  const figures = differenceRows(kind, difference).map(({ name, range, p, verdict, ...row }): Cell[] => [
    name,
    [points(row.difference), range],
    p,
    verdict,
  ]);
  const changes = CHANGES.flatMap((wanted): Cell[][] => {
    const ids = changedPairs.filter(({ change }) => change === wanted).map(({ pairId }) => pairId);
    return ids.length > 0 ? [[`${wanted} in ${run}`, [formatCount(ids.length), `(${listOf(ids, 4)})`]]] : [];
  });
  return [
    { header: [`${run} minus ${baseline}`, 'points', 'p', ''], rows: figures },
    { header: [`${pluralTitle(unit)} that changed`, ''], rows: changes.length > 0 ? changes : [['none', '']] },
  ];
}

export function comparisonSummary(comparison: AnyComparison): Summary {
  const { kind, runs, differences, warnings } = comparison;
  const floor = floorOf(runs[0] as ComparedRun);
  const names = runs.map(({ label, folder, detector, view }) => [
    `${label}: ${detector}${view ? ` on ${view}` : ''}, in ${folder}`,
  ]);
  return {
    name: plural(runs.length, 'run'),
    subject: `on ${sharedText(comparison)}`,
    tables: [
      ...figureTables(comparison, RUNS_A_TABLE[kind]),
      { header: ['Runs'], rows: names },
      ...differences.flatMap((difference) => differenceTables(comparison, difference)),
    ],
    warnings,
    notes: [
      `Ranges are 95% intervals.${floor === null ? '' : ` Flagging every page scores F1 ${percent(floor)}.`}`,
      ...notesOf(comparison),
    ],
  };
}
