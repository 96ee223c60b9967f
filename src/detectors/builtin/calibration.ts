import { MOST_POSITIONS } from './judge/layout.ts';

/** How the two stages work together. A weights file holds it, since it is fitted with them. */
export interface Calibration {
  /** A sentence with lower first-stage log-odds is never judged. */
  floor: number;
  /** A sentence with these first-stage log-odds or higher is either judged or reported as unjudged. */
  suspicious: number;
  /** Sentences between the two are judged until a page has had this many passages. */
  usualPassages: number;
  /** How many sentences on each side may join a passage. */
  neighbours: number;
  /** The most tokens that the second stage reads at once, and on one page. Start and end tokens count. */
  passageTokens: number;
  pageTokens: number;
  firstWeight: number;
  secondWeight: number;
  bias: number;
  /** Multiplies the first stage's handicap for a long page. */
  lengthPenalty: number;
  /** Stands in for the second stage's log-odds where it was not asked. */
  assumedSecond: number;
}

type Range = [least: number, most: number, kind?: 'whole number'];

const LOG_ODDS: Range = [-1000, 1000];
const RANGES: Record<keyof Calibration, Range> = {
  floor: LOG_ODDS,
  suspicious: LOG_ODDS,
  usualPassages: [0, 1000, 'whole number'],
  neighbours: [0, 4, 'whole number'],
  passageTokens: [16, MOST_POSITIONS, 'whole number'],
  pageTokens: [MOST_POSITIONS, 16_384, 'whole number'],
  firstWeight: [0, 100],
  secondWeight: [0.001, 100],
  bias: LOG_ODDS,
  lengthPenalty: [0, 100],
  assumedSecond: LOG_ODDS,
};

/** In the order in which a weights file stores them. */
export const CALIBRATION_KEYS = Object.keys(RANGES) as (keyof Calibration)[];

/** What is wrong with these numbers, if anything. */
export function calibrationProblem(calibration: Calibration): string | undefined {
  for (const key of CALIBRATION_KEYS) {
    const [value, [least, most, kind]] = [calibration[key], RANGES[key]];
    if (value >= least && value <= most && (!kind || Number.isInteger(value))) continue;
    return `${key} must be a ${kind ?? 'number'} from ${least} to ${most}`;
  }
  return calibration.floor > calibration.suspicious ? 'floor must not be above suspicious' : undefined;
}

/** The final log-odds of a sentence. */
export function mixStages(calibration: Calibration, first: number, second: number, handicap: number): number {
  const { firstWeight, secondWeight, bias, lengthPenalty } = calibration;
  return firstWeight * first + secondWeight * second + bias - lengthPenalty * handicap;
}
