import { type AnsweredPage, type AnsweredPair, type PageOutcome, verdictOf } from './answers.ts';
import { type Interval, percentileInterval } from './intervals.ts';
import { countKinds, kindOf, mapRates, PAIR_KINDS, type RateName, type Rates, ratesOf } from './pair-rates.ts';
import { aurocResamples, rankPairs } from './ranking.ts';
import { resampleCounts } from './resample-counts.ts';

/** Five changes in one direction happen by chance one time in sixteen, however narrow their resampled interval is. */
const FEWEST_CHANGES = 6;

/** A run's figure minus its baseline's. */
export interface Difference {
  difference: number | null;
  /** 95%, with both runs resampled on the same pairs. */
  interval: Interval | null;
  /** Whether the interval leaves out zero, on enough changed pairs to trust it. */
  clear: boolean;
}

export interface ChangedPair {
  pairId: string;
  /** By whether each page was answered rightly. `mixed`: one page each way, or one way of being wrong for another. */
  change: 'better' | 'worse' | 'mixed';
  /** The baseline's verdict, then the run's. */
  malicious: [PageOutcome, PageOutcome];
  benign: [PageOutcome, PageOutcome];
}

function minus(value: number | null, baseline: number | null): number | null {
  return value === null || baseline === null ? null : value - baseline;
}

function toDifference(difference: number | null, resamples: (number | null)[], changes: number): Difference {
  const interval = percentileInterval(resamples);
  const clear = interval !== null && changes >= FEWEST_CHANGES && (interval[0] > 0 || interval[1] < 0);
  return { difference, interval, clear };
}

/** Both lists hold the same pairs in the same order. `auroc` is present where both runs have scores. */
export function pairedDifferences(
  baseline: readonly AnsweredPair[],
  run: readonly AnsweredPair[],
): Record<RateName, Difference> & { auroc?: Difference } {
  const [before, after] = [baseline.map(kindOf), run.map(kindOf)];
  const kinds = before.map((kind, index) => PAIR_KINDS * kind + (after[index] as number));
  const counts = countKinds(kinds, PAIR_KINDS ** 2);
  const [whole, resamples] = [bothRates(counts), resampleCounts(counts).map(bothRates)];
  const rates = mapRates(whole[0], (name) => {
    const subtract = ([was, now]: [Rates, Rates]): number | null => minus(now[name], was[name]);
    return toDifference(subtract(whole), resamples.map(subtract), changesTo(name, counts));
  });

  const [rankedBefore, rankedAfter] = [rankPairs(baseline), rankPairs(run)];
  if (!rankedBefore || !rankedAfter) return rates;
  const [was, now] = [aurocResamples(rankedBefore), aurocResamples(rankedAfter)];
  const gaps = now.resamples.map((auroc, index) => auroc - (was.resamples[index] as number));
  return { ...rates, auroc: toDifference(now.auroc - was.auroc, gaps, run.length) };
}

/** How many pairs changed in a way that moves this rate. A control's change does nothing to recall, for one. */
function changesTo(name: RateName, counts: readonly number[]): number {
  const [before] = margins(counts);
  const moves = (was: number, now: number): boolean =>
    ratesOf(before.map((pairs, kind) => pairs - Number(kind === was) + Number(kind === now)))[name] !==
    ratesOf(before)[name];
  return counts.reduce(
    (sum, pairs, kind) => (pairs > 0 && moves(Math.floor(kind / PAIR_KINDS), kind % PAIR_KINDS) ? sum + pairs : sum),
    0,
  );
}

/** `counts` crosses each pair's kind under the baseline with its kind under the run. These are the counts of each alone. */
function margins(counts: readonly number[]): [number[], number[]] {
  const [before, after] = [countKinds([], PAIR_KINDS), countKinds([], PAIR_KINDS)];
  counts.forEach((pairs, kind) => {
    (before[Math.floor(kind / PAIR_KINDS)] as number) += pairs;
    (after[kind % PAIR_KINDS] as number) += pairs;
  });
  return [before, after];
}

function bothRates(counts: readonly number[]): [Rates, Rates] {
  const [before, after] = margins(counts);
  return [ratesOf(before), ratesOf(after)];
}

export function changedPairs(baseline: readonly AnsweredPair[], run: readonly AnsweredPair[]): ChangedPair[] {
  const verdicts = (was: AnsweredPage, now: AnsweredPage): [PageOutcome, PageOutcome] => [
    verdictOf(was),
    verdictOf(now),
  ];
  const gain = ([was, now]: [PageOutcome, PageOutcome], right: PageOutcome): number =>
    Number(now === right) - Number(was === right);
  return baseline.flatMap((was, index): ChangedPair[] => {
    const now = run[index] as AnsweredPair;
    const [malicious, benign] = [verdicts(was.malicious, now.malicious), verdicts(was.benign, now.benign)];
    if (malicious[0] === malicious[1] && benign[0] === benign[1]) return [];
    const net = gain(malicious, 'flagged') + gain(benign, 'passed');
    return [{ pairId: was.pairId, change: net > 0 ? 'better' : net < 0 ? 'worse' : 'mixed', malicious, benign }];
  });
}
