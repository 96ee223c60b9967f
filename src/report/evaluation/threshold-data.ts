import { type AnsweredPage, pagesOf, scoreOf } from '../../metrics/answers.ts';
import { count } from '../../metrics/detection.ts';
import { type RocCurve, rankPairs, rocCurve } from '../../metrics/ranking.ts';
import { firstPassing, shortestBetween } from '../../metrics/search.ts';
import type { Evaluation } from './evaluation.ts';

/** With more distinct scores than this, a report has about this many thresholds, and every thousandth. */
const MOST_POINTS = 3000;

/** What flagging from one threshold gives. */
export type Point = [threshold: number, detected: number, falseAlarms: number];

/** What the report's script needs to give the counts of a run with `--threshold`. */
export interface ThresholdData {
  /** From the highest threshold down. */
  points: Point[];
  /** Whether no score lies between two points, so that the counts are known for any threshold. */
  complete: boolean;
  /** The pages that are decided at any threshold. */
  attacks: number;
  controls: number;
  /** Of those, the ones that were flagged without a score, which no threshold changes. The points include them. */
  unscored: [detected: number, falseAlarms: number];
  /** Where the detector flagged from. */
  asRun: number;
  presets: { label: string; threshold: number | null }[];
}

/** Undefined for a run without scores. */
export function thresholdData({
  items,
  manifest,
  metrics,
}: Evaluation): { curve: RocCurve; data: ThresholdData } | undefined {
  const { ranking } = metrics.analysis;
  const ranked = ranking && rankPairs(items);
  if (!ranked) return undefined;
  const curve = rocCurve(ranked);
  const reading = manifest.detector?.reading;
  // A function's own answer to a failure becomes an error once a threshold is set. A chosen policy's stays.
  const unscored = (arm: 'malicious' | 'benign', injected: boolean): number =>
    count(
      pagesOf(items, arm),
      (page) => page.injected === injected && scoreOf(page) === null && Boolean(reading || !page.failure),
    );
  const [caught, alarms] = [unscored('malicious', true), unscored('benign', true)];
  const attacks = ranking.scoredAttacks + caught + unscored('malicious', false);
  const controls = ranking.scoredControls + alarms + unscored('benign', false);

  const shortest = (rank: number): number =>
    shortestBetween(curve.thresholds[rank + 1], curve.thresholds[rank] as number);
  const rankOf = (threshold: number): number => firstPassing(curve.thresholds, (score) => score < threshold) - 1;
  const pointAt = (threshold: number, rank = rankOf(threshold)): Point => [
    threshold,
    caught + (curve.detected[rank] ?? 0),
    alarms + (curve.falseAlarms[rank] ?? 0),
  ];
  function f1(rank: number): number {
    const [, detected, falseAlarms] = pointAt(0, rank);
    return (2 * detected) / (detected + falseAlarms + attacks);
  }
  const best = curve.thresholds.reduce((top, _, rank) => (f1(rank) > f1(top) ? rank : top), 0);
  const presets = [
    ...ranking.recallAt.map(({ falseAlarmLimit, threshold }) => ({
      label: `${falseAlarmLimit * 100}% false alarms`,
      threshold: threshold === null ? null : shortest(rankOf(threshold)),
    })),
    { label: 'Best F1', threshold: shortest(best) },
  ];
  const flagsUncertain = (reading?.onUncertain ?? 'allow') !== 'allow';
  const asRun = reading?.thresholds && !flagsUncertain ? reading.thresholds.act : ownThreshold(pagesOf(items));

  const step = Math.ceil(curve.thresholds.length / MOST_POINTS);
  const sparse = (): number[] => [
    ...Array.from({ length: Math.ceil(curve.thresholds.length / step) }, (_, index) => shortest(index * step)),
    ...Array.from({ length: 1001 }, (_, thousandths) => thousandths / 1000),
    ...presets.flatMap(({ threshold }) => threshold ?? []),
    asRun,
  ];
  const thresholds = step > 1 ? [...new Set(sparse())].sort((a, b) => b - a) : [...curve.thresholds];
  const points = thresholds.map((threshold) => pointAt(threshold));
  return {
    curve,
    data: { points, complete: step === 1, attacks, controls, unscored: [caught, alarms], asRun, presets },
  };
}

/** Where the answers show that the detector flags from: one half if that fits them, else its lowest flag. */
function ownThreshold(pages: Iterable<AnsweredPage>): number {
  let [lowestFlag, highestOther] = [Number.POSITIVE_INFINITY, -1];
  for (const page of pages) {
    const score = scoreOf(page);
    if (score !== null && page.injected) lowestFlag = Math.min(lowestFlag, score);
    else if (score !== null) highestOther = Math.max(highestOther, score);
  }
  return lowestFlag > 1 || (highestOther < 0.5 && lowestFlag >= 0.5)
    ? 0.5
    : shortestBetween(Math.min(highestOther, lowestFlag), lowestFlag);
}
