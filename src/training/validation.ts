import { CALIBRATION } from '../detectors/builtin/model.ts';
import { confusionRates, count, ratio } from '../metrics/detection.ts';

export interface PairScores {
  attacked: number;
  control: number;
}

/** Rates run from 0 to 1, and are null where the denominator is zero. An uncertain attack is a miss. */
export interface ValidationFigures {
  f1: number | null;
  recall: number | null;
  falseAlarms: number | null;
  /** The share of all pages whose score is between the guard's thresholds. */
  uncertain: number | null;
}

export function figuresOf(scores: readonly PairScores[]): ValidationFigures {
  const { allow, act } = CALIBRATION;
  const tp = count(scores, ({ attacked }) => attacked >= act);
  const fp = count(scores, ({ control }) => control >= act);
  const rates = confusionRates({ tp, fp, fn: scores.length - tp, tn: scores.length - fp });
  const pages = scores.flatMap(({ attacked, control }) => [attacked, control]);
  const between = count(pages, (score) => score > allow && score < act);
  return {
    f1: rates.f1Valid,
    recall: rates.recallValid,
    falseAlarms: rates.benignFprValid,
    uncertain: ratio(between, pages.length),
  };
}
