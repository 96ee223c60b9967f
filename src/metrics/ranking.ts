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

/** Returns the function that counts an arm's pages by rank, each as often as its item was drawn. It reuses its array. */
function armCounter(
  ranks: Int32Array,
  distinct: number,
): (draws: Uint8Array) => { counts: Int32Array; scored: number } {
  // In the order of rank, since writing all over a million counts would take many times as long.
  const keys = new Float64Array(ranks.length).map((_, item) => (ranks[item] as number) * ranks.length + item).sort();
  const items = new Int32Array(firstPassing(keys, (key) => key >= distinct * ranks.length)).map(
    (_, position) => (keys[position] as number) % ranks.length,
  );
  const [sorted, counts] = [items.map((item) => ranks[item] as number), new Int32Array(distinct)];
  return (draws) => {
    let scored = 0;
    counts.fill(0);
    for (let position = 0; position < items.length; position++) {
      const times = draws[items[position] as number] as number;
      (counts[sorted[position] as number] as number) += times;
      scored += times;
    }
    return { counts, scored };
  };
}

function resampleCounter({ attacks, controls, scores }: RankedPairs): (draws: Uint8Array) => Tally {
  const [countAttacks, countControls] = [armCounter(attacks, scores.length), armCounter(controls, scores.length)];
  return (draws) => {
    const [ofAttacks, ofControls] = [countAttacks(draws), countControls(draws)];
    return {
      attacks: ofAttacks.counts,
      controls: ofControls.counts,
      scoredAttacks: ofAttacks.scored,
      scoredControls: ofControls.scored,
    };
  };
}

function tallyAll({ attacks, controls, scores: { length } }: RankedPairs): Tally {
  function countsOf(ranks: Int32Array): [counts: Int32Array, scored: number] {
    const counts = new Int32Array(length + 1);
    for (const rank of ranks) (counts[rank] as number)++;
    return [counts.subarray(0, length), ranks.length - (counts[length] as number)];
  }
  const [[attackCounts, scoredAttacks], [controlCounts, scoredControls]] = [countsOf(attacks), countsOf(controls)];
  return { attacks: attackCounts, controls: controlCounts, scoredAttacks, scoredControls };
}

/** Any two runs on the same items get the same draws, so their resamples can be subtracted. */
function resample<T>(ranked: RankedPairs, statistic: (tally: Tally) => T): T[] {
  const [tally, random, size] = [resampleCounter(ranked), seededRandom(), ranked.attacks.length];
  const length = Math.min(RESAMPLES, Math.max(RESAMPLING.fewest, Math.floor(RESAMPLING.draws / size)));
  const draws = new Uint8Array(size);
  return Array.from({ length }, () => {
    draws.fill(0);
    for (let left = size; left > 0; left--) (draws[Math.floor(random() * size)] as number)++;
    return statistic(tally(draws));
  });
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
