/** Whether two runs on the same items differ by more than chance. */
import { type Interval, Z } from './intervals.ts';

const LEVEL = 0.05;
/** Five changes in one direction happen by chance one time in sixteen, so a test on fewer can find nothing. */
const FEWEST_CHANGES = 6;
/** A figure is not compared if fewer of its items than this have a result in both runs. */
export const LEAST_DECIDED = 0.5;

/** A run's figure minus its baseline's. */
export interface Difference {
  difference: number | null;
  /** 95%, paired. */
  interval: Interval | null;
  /** Two-sided, and not corrected for the number of tests. */
  pValue: number | null;
  /** Whether the verdict is `better` or `worse`. */
  clear: boolean;
  verdict: 'better' | 'worse' | 'not clear' | 'too few decided';
}

export interface Test extends Pick<Difference, 'difference' | 'interval' | 'pValue'> {
  /** How many items moved the figure. It is 0 for a figure that follows from the others. */
  changes: number;
  lowerIsBetter?: boolean;
  /** Items without a result could account for the difference. */
  tooFewDecided?: boolean;
}

export const NOT_COMPARED: Test = { difference: null, interval: null, pValue: null, changes: 0, tooFewDecided: true };

/** The exact two-sided sign test. On yes-or-no results it is McNemar's exact test. */
export function signTest(up: number, down: number): number {
  const changes = up + down;
  let [tail, logChance] = [0, -changes * Math.LN2];
  for (let fewer = 0; fewer <= Math.min(up, down); fewer++) {
    tail += Math.exp(logChance);
    logChance += Math.log((changes - fewer) / (fewer + 1));
  }
  return Math.min(1, 2 * tail);
}

/** Agresti and Min's interval for a mean of differences from -1 to 1. It has a width even where all items agree. */
export function meanInterval(items: number, sum: number, sumOfSquares: number): Interval {
  const mean = sum / (items + 2);
  const half = Z * Math.sqrt(((sumOfSquares + 1) / (items + 2) - mean ** 2) / (items + 2));
  return [Math.max(-1, mean - half), Math.min(1, mean + half)];
}

/** An item's result, from 0 to 1, or null for none. One that is `unsure` might be another had nothing failed. */
export interface Result {
  value: number | null;
  unsure?: boolean;
  /** Shared by items that tend to err together, and so count as one piece of evidence. */
  group?: string;
}

/** The difference in the mean, over the items that have a result in both runs. */
export function meanTest(baseline: readonly Result[], run: readonly Result[]): Test {
  const range = ({ value, unsure }: Result): Interval => (value === null || unsure ? [0, 1] : [value, value]);
  const groups = new Map<string | number, { items: number; change: number }>();
  let [decided, sum, least, most] = [0, 0, 0, 0];
  baseline.forEach((was, index) => {
    const now = run[index] as Result;
    if (was.value === null && now.value === null) return;
    least += range(now)[0] - range(was)[1];
    most += range(now)[1] - range(was)[0];
    if (was.value === null || now.value === null) return;
    const change = now.value - was.value;
    [decided, sum] = [decided + 1, sum + change];
    const group = groups.get(was.group ?? index) ?? { items: 0, change: 0 };
    groups.set(was.group ?? index, { items: group.items + 1, change: group.change + change });
  });
  if (decided === 0 || decided < LEAST_DECIDED * baseline.length) return NOT_COMPARED;
  const mean = sum / decided;
  let [spread, up, down] = [0, 0, 0];
  for (const { items, change } of groups.values()) {
    spread += (change - items * mean) ** 2;
    [up, down] = [up + Number(change > 0), down + Number(change < 0)];
  }
  return {
    difference: mean,
    interval: meanInterval(decided, sum, spread + sum * mean),
    // Many small changes one way say nothing for a mean that a few large ones took the other way.
    pValue: sum * (up - down) > 0 ? signTest(up, down) : 1,
    changes: up + down,
    tooFewDecided: least <= 0 && most >= 0,
  };
}

/**
 * The verdicts on the tests of every run in a comparison. A run must first differ in some figure at 5% divided by the
 * number of tests that could find anything; then each of its figures is judged at 5%. So runs that differ only by
 * chance get any clear verdict at most 5% of the time, however many figures and runs there are.
 */
export function toVerdicts(runs: readonly Record<string, Test>[]): Record<string, Difference>[] {
  const isCounted = ({ changes }: Test): boolean => changes >= FEWEST_CHANGES;
  const counted = runs.flatMap((tests) => Object.values(tests)).filter(isCounted).length;
  return runs.map((tests) => {
    const differs = Object.values(tests).some((test) => isCounted(test) && (test.pValue ?? 1) <= LEVEL / counted);
    return Object.fromEntries(Object.entries(tests).map(([name, test]) => [name, toDifference(test, differs)]));
  });
}

function toDifference(
  { difference, interval, pValue, lowerIsBetter, tooFewDecided }: Test,
  differs: boolean,
): Difference {
  const figures = { difference, interval, pValue };
  const significant = differs && (pValue ?? 1) <= LEVEL;
  const [low, high] = interval ?? [0, 0];
  if (tooFewDecided && (difference === null || significant || low > 0 || high < 0)) {
    return { ...figures, clear: false, verdict: 'too few decided' };
  }
  if (!significant || !difference) return { ...figures, clear: false, verdict: 'not clear' };
  return { ...figures, clear: true, verdict: difference > 0 === Boolean(lowerIsBetter) ? 'worse' : 'better' };
}
