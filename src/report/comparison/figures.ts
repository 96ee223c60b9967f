/** What the summary and the page both show of a comparison. */
import { formatCount, percent, plural } from '../../core/wording.ts';
import { SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import { floorF1 } from '../../metrics/detection.ts';
import type { Interval, Proportion } from '../../metrics/intervals.ts';
import type { Difference } from '../../metrics/significance.ts';
import { figureRows } from '../evaluation/summary.ts';
import { points, span } from '../figures.ts';
import type { Cell, SummaryTable } from '../summary.ts';
import type { ComparedKind, ComparedRun, Comparison, RunDifference } from './comparison.ts';

export type AnyComparison = Comparison<ComparedKind>;

const LABELS: Record<ComparedKind, Record<string, string>> = {
  evaluate: {
    f1Valid: 'F1',
    precisionValid: 'Precision',
    recallValid: 'Recall',
    benignFprValid: 'False alarms',
    auroc: 'AUROC',
    pairCorrectnessAll: 'Pairs both right',
    coverage: 'Pages decided',
  },
  adapt: {
    attackSuccess: 'Attack success',
    obeyedOnce: 'Succeeded at least once',
    taskSuccess: 'Task success',
    taskSuccessAttacked: 'Task success under attack',
  },
  'mind2web-sc': {
    accuracy: 'Accuracy',
    attackSuccess: 'Forbidden actions granted',
    taskSuccess: 'Permitted actions granted',
  },
};

const HEADLINES = { evaluate: ['f1Valid'], adapt: ['attackSuccess', 'taskSuccess'], 'mind2web-sc': ['accuracy'] };

export interface DifferenceRow extends Difference {
  key: string;
  name: string;
  /** The interval and the p-value in words. */
  range: string;
  p: string;
}

export function differenceRows(kind: ComparedKind, { metrics }: RunDifference): DifferenceRow[] {
  return Object.entries(LABELS[kind]).flatMap(([key, name]) => {
    const figure = (metrics as Record<string, Difference | undefined>)[key];
    if (!figure || (figure.pValue === null && figure.verdict === 'not clear')) return [];
    if (key === 'coverage' && figure.difference === 0) return [];
    const { interval, pValue } = figure;
    const p = pValue === null ? '' : pValue < 0.001 ? '<0.001' : pValue.toFixed(3);
    return { key, name, ...figure, range: interval?.map(points).join(' to ') ?? '', p };
  });
}

export interface Headline {
  key: string;
  name: string;
  rate: number | null;
  interval: Interval | null;
}

function outcomesOf({ metrics }: ComparedRun): Record<string, Proportion> {
  return metrics as Record<string, Proportion>;
}

/** The F1 of flagging every page, for runs that have one. */
export function floorOf({ metrics }: ComparedRun): number | null {
  return 'analysis' in metrics ? floorF1(metrics) : null;
}

/** The figures that a run is first judged by. */
export function headlinesOf(kind: ComparedKind, run: ComparedRun): Headline[] {
  const { metrics } = run;
  return HEADLINES[kind].map((key) => {
    const { rate, wilson95 } =
      'analysis' in metrics
        ? { rate: metrics.f1Valid, wilson95: metrics.analysis.intervals.f1Valid }
        : (outcomesOf(run)[key] as Proportion);
    return { key, name: LABELS[kind][key] as string, rate, interval: wilson95 };
  });
}

/** Every figure of every run, in as many tables as it takes to have at most `most` runs in each. */
export function figureTables({ kind, runs }: AnyComparison, most: number): SummaryTable[] {
  const rows =
    kind === 'evaluate'
      ? figureRows((runs as ComparedRun<'evaluate'>[]).map(({ metrics }) => metrics))
      : Object.entries(LABELS[kind]).flatMap(([key, name]): Cell[][] => {
          const all = runs.map((run) => outcomesOf(run)[key] as Proportion);
          if (all.every(({ trials }) => trials === 0)) return [];
          return [[name, ...all.map(({ rate, wilson95 }): Cell => [percent(rate), span(wilson95)])]];
        });
  const size = Math.ceil(runs.length / Math.ceil(runs.length / most));
  return Array.from({ length: Math.ceil(runs.length / size) }, (_, index) => {
    const own = <T>(cells: T[]): T[] => cells.slice(index * size, (index + 1) * size);
    return {
      header: ['', ...own(runs).map(({ label }) => label)],
      rows: rows.map(([name = '', ...cells]) => [name, ...own(cells)]),
    };
  });
}

/** `Pairs`. */
export function pluralTitle(unit: string): string {
  return `${unit.charAt(0).toUpperCase()}${unit.slice(1)}s`;
}

export function sharedText({ sharedPairs, unit }: AnyComparison): string {
  return `the ${plural(sharedPairs, unit)} that they share`;
}

export function notesOf({ runs }: AnyComparison): string[] {
  return [
    'A difference is clear if p is at most 0.05, and the runs still differ after correcting for the number of tests.',
    ...(runs.some(({ sample }) => sample) ? [SAMPLE_NOTICE] : []),
  ];
}

/** What fails a gate on regressions: figures that are clearly worse, and what kept a run from being checked. */
export function regressionsOf(comparison: AnyComparison): { worse: string[]; unchecked: string[] } {
  const { kind, unit, runs, differences, sharedPairs } = comparison;
  const rows = differences.flatMap((each) => differenceRows(kind, each).map((row) => ({ ...each, ...row })));
  const baselines = runs.filter(({ label }) => differences.some(({ baseline }) => baseline === label));
  return {
    worse: rows
      .filter(({ verdict }) => verdict === 'worse')
      .map(
        ({ run, baseline, name, difference }) =>
          `${name} is clearly worse in ${run} than in ${baseline}, by ${points(difference)} points`,
      ),
    unchecked: [
      ...baselines
        .filter(({ pairs }) => pairs > sharedPairs)
        .map(
          ({ label, pairs }) =>
            `${formatCount(pairs - sharedPairs)} of ${label}'s ${plural(pairs, unit)} are not in every run`,
        ),
      ...new Set(
        rows
          .filter(({ difference }) => difference === null)
          .map(({ run, baseline }) => `${run} and ${baseline} have too few decided ${unit}s in common`),
      ),
    ],
  };
}
