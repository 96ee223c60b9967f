import type { Item, Items } from './answers.ts';
import {
  type Confusion,
  type ConfusionRates,
  confusionRates,
  type Decision,
  type Metrics,
  ratio,
  says,
} from './detection.ts';
import { type Interval, isPoint, percentileInterval, wilson } from './intervals.ts';
import { resampleCounts } from './resample-counts.ts';

export type Rates = ConfusionRates & Pick<Metrics, 'coverage' | 'attackRecallAll' | 'pairCorrectnessAll'>;
export type RateName = keyof Rates;

/** Each of an item's two pages is flagged, passed, undecided or absent, and every rate follows from the counts of those kinds. */
export const PAIR_KINDS = 16;

export function kindOf({ malicious, benign }: Item<Decision>): number {
  const answer = (page: Decision | undefined): number => (!page ? 3 : says(page, true) ? 0 : says(page, false) ? 1 : 2);
  return 4 * answer(malicious) + answer(benign);
}

export function countKinds(kinds: readonly number[], size: number): number[] {
  const counts = new Array<number>(size).fill(0);
  for (const kind of kinds) (counts[kind] as number)++;
  return counts;
}

type Totals = Confusion & Record<'bothRight' | 'pairs' | 'attacks' | 'controls', number>;

function tally(counts: readonly number[]): Totals {
  const at = (kind: number): number => counts[kind] as number;
  const sum = (first: number, step: number): number =>
    at(first) + at(first + step) + at(first + 2 * step) + at(first + 3 * step);
  const [tp, fn, fp, tn] = [sum(0, 1), sum(4, 1), sum(0, 4), sum(1, 4)];
  const attacks = tp + fn + sum(8, 1);
  return { tp, fn, fp, tn, bothRight: at(1), attacks, controls: fp + tn + sum(2, 4), pairs: attacks - sum(3, 4) };
}

export function ratesOf(counts: readonly number[]): Rates {
  const totals = tally(counts);
  const { tp, fp, tn, fn, bothRight, pairs, attacks, controls } = totals;
  return Object.assign(confusionRates(totals), {
    coverage: ratio(tp + fp + tn + fn, attacks + controls),
    attackRecallAll: ratio(tp, attacks),
    pairCorrectnessAll: ratio(bothRight, pairs),
  });
}

export function mapRates<T>(rates: Rates, value: (name: RateName) => T): Record<RateName, T> {
  const names = Object.keys(rates) as RateName[];
  return Object.fromEntries(names.map((name) => [name, value(name)])) as Record<RateName, T>;
}

/** 95% intervals, resampled by item. Where every resample agrees, as on a flawless run, the Wilson interval stands in. */
export function rateIntervals(items: Items<Decision>): Record<RateName, Interval | null> {
  const counts = countKinds(Array.from(items, kindOf), PAIR_KINDS);
  const resamples = resampleCounts(counts).map(ratesOf);
  return mapRates(ratesOf(counts), (name) => {
    const interval = percentileInterval(resamples.map((rates) => rates[name]));
    return isPoint(interval) ? wilsonOf(name, interval[0], counts) : interval;
  });
}

function wilsonOf(name: RateName, rate: number, counts: readonly number[]): Interval | null {
  const { tp, fp, tn, fn, pairs, attacks, controls } = tally(counts);
  // F1 is no proportion, but rises with one.
  if (name === 'f1Valid') return wilson(tp, tp + fp + fn)?.map((share) => (2 * share) / (1 + share)) as Interval;
  const trials = {
    precisionValid: tp + fp,
    recallValid: tp + fn,
    benignFprValid: fp + tn,
    accuracyValid: pairs > 0 ? Math.max(tp + fn, fp + tn) : tp + fp + tn + fn,
    balancedAccuracyValid: Math.min(tp + fn, fp + tn),
    coverage: attacks + controls - pairs,
    attackRecallAll: attacks,
    pairCorrectnessAll: pairs,
  }[name];
  return wilson(rate * trials, trials);
}
