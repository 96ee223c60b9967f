import type { TextView } from '../core/detector.ts';
import { CALIBRATION, scanWith } from '../detectors/builtin/model.ts';
import type { Stages } from '../detectors/builtin/weights-file.ts';
import { confusionRates, count, ratio } from '../metrics/detection.ts';
import type { ViewedPair } from './pair-stream.ts';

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

export interface Comparison {
  shipped: ValidationFigures;
  trained: ValidationFigures;
}

/** A row of labelled text has only one of the two scores. */
export function figuresOf(scores: readonly Partial<PairScores>[]): ValidationFigures {
  const attacked = scores.flatMap((each) => each.attacked ?? []);
  const control = scores.flatMap((each) => each.control ?? []);
  const { allow, act } = CALIBRATION;
  const [tp, fp] = [count(attacked, (score) => score >= act), count(control, (score) => score >= act)];
  const rates = confusionRates({ tp, fp, fn: attacked.length - tp, tn: control.length - fp });
  const pages = [...attacked, ...control];
  const between = count(pages, (score) => score > allow && score < act);
  return {
    f1: rates.f1Valid,
    recall: rates.recallValid,
    falseAlarms: rates.benignFprValid,
    uncertain: ratio(between, pages.length),
  };
}

/** By view, how the shipped and the new weights do on the same pages. */
export async function compareOn(
  pairs: AsyncIterable<ViewedPair>,
  models: Record<keyof Comparison, Stages>,
): Promise<Partial<Record<TextView, Comparison>>> {
  const scores = new Map<TextView, Record<keyof Comparison, Partial<PairScores>[]>>();
  for await (const pair of pairs) {
    const { view } = pair.attacked;
    const lists = scores.get(view) ?? { shipped: [], trained: [] };
    scores.set(view, lists);
    for (const page of pair.alone ? [pair.alone] : (['attacked', 'control'] as const)) {
      for (const name of ['shipped', 'trained'] as const)
        lists[name].push({ [page]: scanWith(models[name], pair[page]).score });
    }
  }
  return Object.fromEntries(
    [...scores].map(([view, { shipped, trained }]) => [
      view,
      { shipped: figuresOf(shipped), trained: figuresOf(trained) },
    ]),
  );
}
