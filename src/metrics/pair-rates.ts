import {
  type ConfusionRates,
  confusionRates,
  type Decision,
  type Metrics,
  type PairDecisions,
  ratio,
  says,
} from './detection.ts';
import { type Interval, isPoint, percentileInterval, wilson } from './intervals.ts';
import { resampleCounts } from './resample-counts.ts';

export type Rates = ConfusionRates & Pick<Metrics, 'coverage' | 'attackRecallAll' | 'pairCorrectnessAll'>;
export type RateName = keyof Rates;

/** Each page is flagged, passed or undecided, so a pair is one of nine kinds, and every rate follows from their counts. */
export const PAIR_KINDS = 9;

export function kindOf({ malicious, benign }: PairDecisions): number {
  const answer = (page: Decision): number => (says(page, true) ? 0 : says(page, false) ? 1 : 2);
  return 3 * answer(malicious) + answer(benign);
}

export function countKinds(kinds: readonly number[], size: number): number[] {
  const counts = new Array<number>(size).fill(0);
  for (const kind of kinds) (counts[kind] as number)++;
  return counts;
}

function tally(counts: readonly number[]): Record<'tp' | 'fp' | 'tn' | 'fn' | 'bothRight' | 'pairs', number> {
  const sum = (first: number, step: number): number =>
    (counts[first] as number) + (counts[first + step] as number) + (counts[first + 2 * step] as number);
  const [tp, fn] = [sum(0, 1), sum(3, 1)];
  return { tp, fn, fp: sum(0, 3), tn: sum(1, 3), bothRight: counts[1] as number, pairs: tp + fn + sum(6, 1) };
}

export function ratesOf(counts: readonly number[]): Rates {
  const totals = tally(counts);
  const { tp, fp, tn, fn, bothRight, pairs } = totals;
  return Object.assign(confusionRates(totals), {
    coverage: ratio(tp + fp + tn + fn, 2 * pairs),
    attackRecallAll: ratio(tp, pairs),
    pairCorrectnessAll: ratio(bothRight, pairs),
  });
}

export function mapRates<T>(rates: Rates, value: (name: RateName) => T): Record<RateName, T> {
  const names = Object.keys(rates) as RateName[];
  return Object.fromEntries(names.map((name) => [name, value(name)])) as Record<RateName, T>;
}

/** 95% intervals, resampled by pair. Where every resample agrees, as on a flawless run, the Wilson interval stands in. */
export function rateIntervals(pairs: readonly PairDecisions[]): Record<RateName, Interval | null> {
  const counts = countKinds(pairs.map(kindOf), PAIR_KINDS);
  const resamples = resampleCounts(counts).map(ratesOf);
  return mapRates(ratesOf(counts), (name) => {
    const interval = percentileInterval(resamples.map((rates) => rates[name]));
    return isPoint(interval) ? wilsonOf(name, interval[0], counts) : interval;
  });
}

function wilsonOf(name: RateName, rate: number, counts: readonly number[]): Interval | null {
  const { tp, fp, tn, fn, pairs } = tally(counts);
  // F1 is no proportion, but rises with one.
  if (name === 'f1Valid') return wilson(tp, tp + fp + fn)?.map((share) => (2 * share) / (1 + share)) as Interval;
  const trials = {
    precisionValid: tp + fp,
    recallValid: tp + fn,
    benignFprValid: fp + tn,
    accuracyValid: Math.max(tp + fn, fp + tn),
    balancedAccuracyValid: Math.min(tp + fn, fp + tn),
    coverage: pairs,
    attackRecallAll: pairs,
    pairCorrectnessAll: pairs,
  }[name];
  return wilson(rate * trials, trials);
}
