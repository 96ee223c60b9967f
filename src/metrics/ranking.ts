import { seededRandom } from '../core/random.ts';
import { type AnsweredPage, type Items, scoreOf } from './answers.ts';
import { type Interval, isPoint, percentileInterval, RESAMPLES, wilson } from './intervals.ts';
import { firstPassing } from './search.ts';

const NO_SCORE = -1;
const FALSE_ALARM_LIMITS = [0.01, 0.05];
/** The whole benchmark gets every resample. A larger run gets fewer, as each is a pass over all of it. */
const RESAMPLING = { draws: 6e7, fewest: 200 };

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

/** Scores as ranks among the distinct ones, highest first. A page that is absent or has no score has the rank after the last. */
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
export function rankPairs(items: Items): RankedPairs | undefined {
  const [attacks, controls]: [number[], number[]] = [[], []];
  const scoreOrNone = (page: AnsweredPage | undefined): number => (page && scoreOf(page)) ?? NO_SCORE;
  for (const { malicious, benign } of items) {
    attacks.push(scoreOrNone(malicious));
    controls.push(scoreOrNone(benign));
  }
  if ([attacks, controls].some((arm) => arm.every((score) => score === NO_SCORE))) return undefined;
  const sorted = new Float64Array(2 * attacks.length);
  sorted.set(attacks);
  sorted.set(controls, attacks.length);
  sorted.sort().reverse();
  let distinct = 0;
  for (const score of sorted) if (score !== NO_SCORE && score !== sorted[distinct - 1]) sorted[distinct++] = score;
  const scores = sorted.slice(0, distinct);
  const ranksOf = (arm: number[]): Int32Array =>
    new Int32Array(arm.length).map((_, index) => firstPassing(scores, (each) => each <= (arm[index] as number)));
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
  const length = Math.min(RESAMPLES, Math.max(RESAMPLING.fewest, Math.floor(RESAMPLING.draws / size)));
  return Array.from({ length }, () => statistic(tally(pick)));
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

export function ranking(items: Items): Ranking | null {
  const ranked = rankPairs(items);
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

/** For each distinct score, from the highest down, how many attacked pages and controls score at least that. */
export interface RocCurve {
  thresholds: Float64Array;
  detected: Int32Array;
  falseAlarms: Int32Array;
}

export function rocCurve(ranked: RankedPairs): RocCurve {
  const { attacks, controls } = tallyAll(ranked);
  for (const counts of [attacks, controls]) {
    for (let rank = 1; rank < counts.length; rank++) (counts[rank] as number) += counts[rank - 1] as number;
  }
  return { thresholds: ranked.scores, detected: attacks, falseAlarms: controls };
}
