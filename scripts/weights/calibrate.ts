/** Sets each detector's scale on the development half, whose sources are not trained on. */

import type { Calibration } from '../../src/detectors/builtin/calibration.ts';
import type { Gate } from '../../src/detectors/builtin/judge/gate.ts';
import type { Judge } from '../../src/detectors/builtin/judge/judge.ts';
import { CALIBRATION, scanWith } from '../../src/detectors/builtin/model.ts';
import { OUTPUT_BIAS, type Weights } from '../../src/detectors/builtin/network.ts';
import type { Stages } from '../../src/detectors/builtin/weights-file.ts';
import { readDocuments } from './work.ts';

/** The share of harmless documents that may reach the act threshold: 2%, less a margin for other sources. */
const FALSE_ALARMS = 0.01;

/** Chosen on the development half. */
const MIX: Calibration = {
  // With no gap between these two, every sentence that could raise an alarm is either judged or reported as unjudged.
  floor: -5.2,
  suspicious: -5.2,
  usualPassages: 3,
  neighbours: 1,
  passageTokens: 64,
  pageTokens: 8192,
  firstWeight: 1,
  secondWeight: 2.4,
  bias: 0,
  // At its most, this takes off less than lies between the two thresholds, so length cannot make a detection clean.
  lengthPenalty: 0.43,
  assumedSecond: -6,
};

const logitOf = (score: number): number => Math.log(score / (1 - score));

/** What to add to every log-odds. */
function shiftFor(stages: Stages): number {
  const scores = readDocuments('development').map((page) => scanWith(stages, page).score);
  const highestPassed = scores.sort((a, b) => b - a)[Math.floor(scores.length * FALSE_ALARMS)] as number;
  return logitOf(CALIBRATION.act) - logitOf(highestPassed) - 0.01;
}

/** For `builtin-fast`, which has no calibration but the first stage's own bias. */
export function calibrateFirst(first: Weights): Weights {
  const head = first.head.slice();
  (head[OUTPUT_BIAS] as number) += shiftFor(first);
  return { ...first, head };
}

/** The scale is set without the gate, which only saves time. */
export function calibrateBoth(first: Weights, judge: Judge, gate: Gate): Stages {
  const bias = shiftFor({ ...first, second: { judge, calibration: MIX } });
  return { ...first, second: { judge, gate, calibration: { ...MIX, bias } } };
}
