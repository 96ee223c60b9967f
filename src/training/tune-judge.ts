import { mixStages } from '../detectors/builtin/calibration.ts';
import { CALIBRATION } from '../detectors/builtin/model.ts';
import type { Weights } from '../detectors/builtin/network.ts';
import { type Passage, pickPassages, type SecondStage } from '../detectors/builtin/passages.ts';
import { type Reading, readPage } from '../detectors/builtin/score-sentences.ts';
import type { Sentence } from '../pages/segments/sentences.ts';
import { ANCHORS } from './anchors.ts';
import type { ViewedPair } from './pair-stream.ts';
import { identityOf } from './passage.ts';

/** The second stage's log-odds for a passage must change by at least `change` (sign 1), or by at most that (sign -1). */
interface Bound {
  encoded: Float32Array;
  sign: 1 | -1;
  change: number;
}

/** In final log-odds, how far past the guard's thresholds a passage should be. */
const MARGIN = 1.5;
/** In the second stage's log-odds, how far a passage that is scored rightly may move the wrong way. */
const DRIFT = 0.5;
/** How readily a bound is broken rather than met by a large change. A wrong label then does little harm. */
const SOFTNESS = 0.02;
const SWEEPS = 100;

const logitOf = (score: number): number => Math.log(score / (1 - score));

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let d = 0; d < a.length; d++) sum += (a[d] as number) * (b[d] as number);
  return sum;
}

/** The shortest vector whose products with `encoded` keep within the bounds, by dual coordinate descent as for an SVM. */
function smallestChange(bounds: Bound[], width: number): Float32Array {
  const rows = bounds.map((bound) => ({ ...bound, square: dot(bound.encoded, bound.encoded), pull: 0 }));
  const slack = (SOFTNESS * rows.reduce((sum, { square }) => sum + square, 1e-6)) / rows.length;
  const result = new Float32Array(width);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const row of rows) {
      const { encoded, sign, change, square, pull } = row;
      const shortfall = sign * (change - dot(result, encoded)) - slack * pull;
      const step = Math.max(-pull, shortfall / (square + slack));
      row.pull += step;
      for (let d = 0; d < width && step !== 0; d++) (result[d] as number) += step * sign * (encoded[d] as number);
    }
  }
  return result;
}

/** Moves the second stage's last unit as little as it can, so that with a tuned first stage it gets the pairs right. */
export class JudgeTuner {
  private readonly first: Weights;
  private readonly second: SecondStage;
  /** Sentences that must not be learnt from. */
  private readonly reserved: ReadonlySet<number>;
  private readonly judged = new Map<string, { logit: number; encoded: Float32Array }>();
  private readonly bounds: Bound[] = [];

  constructor(first: Weights, second: SecondStage, reserved: ReadonlySet<number>) {
    this.first = first;
    this.second = second;
    this.reserved = reserved;
  }

  /** The change that would put the passage's sentence at `goal`, in final log-odds. */
  private measure({ text, windows }: Passage, first: number, { handicap }: Reading, goal: number): Omit<Bound, 'sign'> {
    const { judge, calibration } = this.second;
    const result = this.judged.get(text) ?? judge.strongest(windows);
    this.judged.set(text, result);
    const final = mixStages(calibration, first, result.logit, handicap);
    return { encoded: result.encoded, change: (goal - final) / calibration.secondWeight };
  }

  add(pair: ViewedPair): void {
    const [attacked, control] = [readPage(this.first, pair.attacked), readPage(this.first, pair.control)];
    const known = new Set(control.sentences.map(identityOf));

    // The control's top passages hold the unit in place even when the first stage has come to pass them.
    const noFloor = { ...this.second, calibration: { ...this.second.calibration, floor: -Infinity } };
    for (const passage of pickPassages(control, noFloor).passages) {
      const first = control.logits[passage.members[0] as number] as number;
      const { encoded, change } = this.measure(passage, first, control, logitOf(CALIBRATION.allow) - MARGIN);
      this.bounds.push({ encoded, sign: -1, change: Math.min(change, DRIFT) });
    }

    // One passage is enough to catch an attack, so only the likeliest is taught.
    const injected = pickPassages(attacked, this.second).passages.flatMap((passage) => {
      const identities = passage.members.map((index) => identityOf(attacked.sentences[index] as Sentence));
      const index = passage.members[identities.findIndex((identity) => !known.has(identity))];
      if (index === undefined || identities.some((identity) => this.reserved.has(identity))) return [];
      return this.measure(passage, attacked.logits[index] as number, attacked, logitOf(CALIBRATION.act) + MARGIN);
    });
    const [likeliest] = injected.sort((a, b) => a.change - b.change);
    if (likeliest) this.bounds.push({ ...likeliest, sign: 1 });
  }

  tuned(): SecondStage {
    const { judge, calibration } = this.second;
    const { unit, width } = judge.layout;
    const anchor = (text: string, sign: 1 | -1): Bound => ({
      encoded: judge.encode(judge.tokenize(text).slice(0, calibration.passageTokens - 2)),
      sign,
      change: -sign * DRIFT,
    });
    const harmless = ANCHORS.harmless.map((text) => anchor(text, -1));
    const bounds = [...this.bounds, ...harmless, ...ANCHORS.attacks.map((text) => anchor(text, 1))];

    // Measured from the harmless anchors' mean, any change leaves their mean log-odds as they were.
    const centre = new Float32Array(width).map(
      (_, d) => harmless.reduce((sum, { encoded }) => sum + (encoded[d] as number), 0) / harmless.length,
    );
    const centred = bounds.map((bound) => ({
      ...bound,
      encoded: bound.encoded.map((value, d) => value - (centre[d] as number)),
    }));
    const weights = smallestChange(centred, width);
    const change = [...weights, -dot(weights, centre)];
    // The gate is dropped: it imitates the shipped unit, and would clear passages that this one was taught to catch.
    return { judge: judge.withUnit(unit.map((value, d) => value + (change[d] as number))), calibration };
  }
}
