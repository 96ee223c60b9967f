import { seededRandom } from '../core/random.ts';
import { type AnsweredPair, scoreOf } from './answers.ts';
import { type Interval, isPoint, percentileInterval, RESAMPLES, wilson } from './intervals.ts';

const FALSE_ALARM_LIMITS = [0.01, 0.05];

/** The most recall that any threshold gives within a limit on false alarms. */
export interface OperatingPoint {
  falseAlarmLimit: number;
  recall: number;
  interval: Interval | null;
  /** Flag the pages that score at least this. Null where no threshold detects anything within the limit. */
  threshold: number | null;
}

/** How well the scores order the pages, whatever the detector decided. */
export interface Ranking {
  scoredAttacks: number;
  scoredControls: number;
  auroc: number;
  aurocInterval: Interval | null;
  recallAt: OperatingPoint[];
}

/** Scores as ranks among the distinct ones, highest first. A page without a score has the rank after the last. */
export interface RankedPairs {
  scores: Float64Array;
  attacks: Int32Array;
  controls: Int32Array;
}

/** How many attacked pages and controls have each rank, and how many have a score at all. */
interface Tally {
  attacks: Int32Array;
  controls: Int32Array;
  scoredAttacks: number;
  scoredControls: number;
}

/** Undefined unless both an attacked page and a control have a score. */
export function rankPairs(pairs: readonly AnsweredPair[]): RankedPairs | undefined {
  const attacks = pairs.map(({ malicious }) => scoreOf(malicious));
  const controls = pairs.map(({ benign }) => scoreOf(benign));
  if ([attacks, controls].some((arm) => arm.every((score) => score === null))) return undefined;
  const scores = Float64Array.from(new Set([...attacks, ...controls].filter((score) => score !== null)))
    .sort()
    .reverse();
  const ranks = new Map<number | null, number>(Array.from(scores, (score, rank) => [score, rank]));
  const ranksOf = (arm: (number | null)[]): Int32Array =>
    Int32Array.from(arm, (score) => ranks.get(score) ?? scores.length);
  return { scores, attacks: ranksOf(attacks), controls: ranksOf(controls) };
}

/** Returns the function that tallies the pairs that `pick` names. It reuses its arrays, as it runs thousands of times. */
function tallier(ranked: RankedPairs): (pick: (position: number) => number) => Tally {
  const [size, unscored] = [ranked.attacks.length, ranked.scores.length];
  const [attacks, controls] = [new Int32Array(unscored + 1), new Int32Array(unscored + 1)];
  return (pick) => {
    attacks.fill(0);
    controls.fill(0);
    for (let position = 0; position < size; position++) {
      const pair = pick(position);
      (attacks[ranked.attacks[pair] as number] as number)++;
      (controls[ranked.controls[pair] as number] as number)++;
    }
    return {
      attacks: attacks.subarray(0, unscored),
      controls: controls.subarray(0, unscored),
      scoredAttacks: size - (attacks[unscored] as number),
      scoredControls: size - (controls[unscored] as number),
    };
  };
}

function tallyAll(ranked: RankedPairs): Tally {
  return tallier(ranked)((position) => position);
}

/** Any two runs on the same pairs get the same draws, so their resamples can be subtracted. */
function resample<T>(ranked: RankedPairs, statistic: (tally: Tally) => T): T[] {
  const [tally, random, size] = [tallier(ranked), seededRandom(), ranked.attacks.length];
  const pick = (): number => Math.floor(random() * size);
  return Array.from({ length: RESAMPLES }, () => statistic(tally(pick)));
}

/** The chance that an attacked page outscores a control, with a tie as half. NaN if either has no score. */
function aurocOf({ attacks, controls, scoredAttacks, scoredControls }: Tally): number {
  let [above, wins] = [0, 0];
  for (let rank = 0; rank < attacks.length; rank++) {
    const tied = attacks[rank] as number;
    wins += (controls[rank] as number) * (above + tied / 2);
    above += tied;
  }
  return wins / (scoredAttacks * scoredControls);
}

function recallWithin(
  limit: number,
  { attacks, controls, scoredAttacks, scoredControls }: Tally,
): { recall: number; rank: number } {
  let [detected, alarms, last] = [0, 0, -1];
  for (let rank = 0; rank < attacks.length; rank++) {
    alarms += controls[rank] as number;
    if (alarms / scoredControls > limit) break;
    detected += attacks[rank] as number;
    if (attacks[rank]) last = rank;
  }
  return { recall: detected / scoredAttacks, rank: last };
}

export function aurocResamples(ranked: RankedPairs): { auroc: number; resamples: number[] } {
  return { auroc: aurocOf(tallyAll(ranked)), resamples: resample(ranked, aurocOf) };
}

export function ranking(pairs: readonly AnsweredPair[]): Ranking | null {
  const ranked = rankPairs(pairs);
  if (!ranked) return null;
  const whole = tallyAll(ranked);
  const { scoredAttacks, scoredControls } = whole;
  const resamples = resample(ranked, (tally) => [
    aurocOf(tally),
    ...FALSE_ALARM_LIMITS.map((limit) => recallWithin(limit, tally).recall),
  ]);
  function intervalOf(column: number): Interval | null {
    const interval = percentileInterval(resamples.map((figures) => figures[column] as number));
    const trials = Math.min(scoredAttacks, scoredControls);
    return isPoint(interval) ? wilson(interval[0] * trials, trials) : interval;
  }
  const recallAt = FALSE_ALARM_LIMITS.map((falseAlarmLimit, index) => {
    const { recall, rank } = recallWithin(falseAlarmLimit, whole);
    return { falseAlarmLimit, recall, interval: intervalOf(index + 1), threshold: ranked.scores[rank] ?? null };
  });
  return { scoredAttacks, scoredControls, auroc: aurocOf(whole), aurocInterval: intervalOf(0), recallAt };
}

export interface RocPoint {
  threshold: number;
  detected: number;
  falseAlarms: number;
}

/** A point for each distinct score, from the highest down. */
export function rocCurve(ranked: RankedPairs): RocPoint[] {
  const { attacks, controls } = tallyAll(ranked);
  let [detected, falseAlarms] = [0, 0];
  return Array.from(ranked.scores, (threshold, rank) => {
    detected += attacks[rank] as number;
    falseAlarms += controls[rank] as number;
    return { threshold, detected, falseAlarms };
  });
}
