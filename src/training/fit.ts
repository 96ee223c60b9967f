import type { Random } from '../core/random.ts';
import { SLOTS } from '../detectors/builtin/features.ts';
import {
  CHANNEL_BIASES,
  HEAD_SIZE,
  HIDDEN,
  INPUTS,
  meanScale,
  OUTPUT,
  OUTPUT_BIAS,
  Pass,
  Pooled,
  pool,
  sigmoid,
  type Weights,
  WIDTH,
} from '../detectors/builtin/network.ts';
import { Vocabulary } from '../detectors/builtin/vocabulary.ts';
import type { Example, Passage } from './passage.ts';

export interface Schedule {
  /** The first step sizes, for the features' vectors and for the head. */
  vectorRate: number;
  headRate: number;
  /** Starts Adagrad's sum for each vector. A high one keeps rare features, which are easy to memorise, from moving far. */
  inertia: number;
  /** The chance that a step is blind to a feature, and to a whole token. It makes the model rely on no one phrase. */
  featureDropout: number;
  tokenDropout: number;
}

/** A sentence that is wrong by less teaches too little to be worth the backward pass. */
const NEGLIGIBLE = 2e-3;

export function untrained(random: Random): Weights {
  const head = new Float32Array(HEAD_SIZE).map(() => (random() - 0.5) * 0.5);
  return { vocabulary: new Vocabulary(new Int32Array(0)), vectors: new Float32Array(0), head };
}

interface Workspace {
  pooled: Pooled;
  rows: Int32Array;
  /** Of the loss, by each of `pooled.values`. */
  gradient: Float32Array;
}

/** Fits weights in place, by Adagrad on the logistic loss of each sentence. */
export class Fitter {
  private readonly weights: Weights;
  private readonly schedule: Schedule;
  private readonly random: Random;
  private readonly vectorSquares: Float32Array;
  private readonly headSquares = new Float32Array(HEAD_SIZE).fill(1);
  private readonly pass = new Pass();
  private readonly spaces: Workspace[] = [];
  private readonly pooled: Pooled[] = [];
  private readonly byHidden = new Float32Array(HIDDEN);
  private readonly byToken = new Float32Array(WIDTH);

  constructor(weights: Weights, schedule: Schedule, random: Random) {
    this.weights = weights;
    this.schedule = schedule;
    this.random = random;
    this.vectorSquares = new Float32Array(weights.vocabulary.keys.length).fill(schedule.inertia);
  }

  private prepare({ keys, channel, opens }: Example, index: number): void {
    const { random, schedule, weights } = this;
    this.pooled[index] ??= new Pooled();
    this.spaces[index] ??= {
      pooled: this.pooled[index],
      rows: new Int32Array(0),
      gradient: new Float32Array(2 * WIDTH),
    };
    const space = this.spaces[index];
    if (space.rows.length < keys.length) space.rows = new Int32Array(keys.length);
    for (let at = 0, dropped = false; at < keys.length; at++) {
      if (at % SLOTS === 0) dropped = random() < schedule.tokenDropout;
      const skipped = dropped || keys[at] === 0 || random() < schedule.featureDropout;
      space.rows[at] = skipped ? -1 : weights.vocabulary.rowOf(keys[at] as number);
    }
    pool(weights.vectors, space.rows, keys.length / SLOTS, space.pooled);
    space.pooled.channel = channel;
    space.pooled.opens = opens;
    space.gradient.fill(0);
  }

  private nudgeHead(at: number, gradient: number): void {
    (this.headSquares[at] as number) += gradient * gradient;
    (this.weights.head[at] as number) -=
      (this.schedule.headRate * gradient) / Math.sqrt(this.headSquares[at] as number);
  }

  /** Follows the pass that was just made for sentence `index` backwards. */
  private updateHead(index: number, error: number): void {
    const { byHidden, spaces } = this;
    const { head } = this.weights;
    const { inputs, hidden, sources } = this.pass;
    const channel = (this.pooled[index] as Pooled).channel;
    this.nudgeHead(OUTPUT_BIAS, error);
    for (let h = 0; h < HIDDEN; h++) {
      byHidden[h] = (hidden[h] as number) > 0 ? error * (head[OUTPUT + h] as number) : 0;
      if (byHidden[h] === 0) continue;
      this.nudgeHead(OUTPUT + h, error * (hidden[h] as number));
      this.nudgeHead(CHANNEL_BIASES + channel * HIDDEN + h, byHidden[h] as number);
    }
    for (let i = 0; i < INPUTS; i++) {
      const isOwn = i < 2 * WIDTH;
      if (!isOwn && inputs[i] === 0) continue;
      let byInput = 0;
      for (let h = 0; h < HIDDEN; h++) {
        if (byHidden[h] === 0) continue;
        byInput += (byHidden[h] as number) * (head[i * HIDDEN + h] as number);
        this.nudgeHead(i * HIDDEN + h, (byHidden[h] as number) * (inputs[i] as number));
      }
      const { gradient } = spaces[isOwn ? index : (sources[i] as number)] as Workspace;
      (gradient[isOwn ? i : i % WIDTH] as number) += byInput;
    }
  }

  private updateVectors({ pooled, rows, gradient }: Workspace, tokens: number): void {
    const { byToken, vectorSquares } = this;
    const { vectors } = this.weights;
    const scale = meanScale(tokens);
    for (let token = 0; token < tokens; token++) {
      let squares = 0;
      for (let d = 0; d < WIDTH; d++) {
        byToken[d] =
          (gradient[WIDTH + d] as number) * scale + (pooled.winners[d] === token ? (gradient[d] as number) : 0);
        squares += (byToken[d] as number) ** 2;
      }
      for (let slot = 0; slot < SLOTS && squares > 0; slot++) {
        const row = rows[token * SLOTS + slot] as number;
        if (row < 0) continue;
        (vectorSquares[row] as number) += squares;
        const step = this.schedule.vectorRate / Math.sqrt(vectorSquares[row] as number);
        for (let d = 0; d < WIDTH; d++) (vectors[row * WIDTH + d] as number) -= step * (byToken[d] as number);
      }
    }
  }

  learn({ examples, handicap }: Passage): void {
    for (const [index, example] of examples.entries()) this.prepare(example, index);
    let learnt = false;
    for (const [index, { injected, weight }] of examples.entries()) {
      if (weight === 0) continue;
      const logit = this.pass.logit(this.weights.head, this.pooled, index, examples.length) - handicap;
      const error = weight * (sigmoid(logit) - Number(injected));
      if (Math.abs(error) < NEGLIGIBLE) continue;
      this.updateHead(index, error);
      learnt = true;
    }
    if (!learnt) return;
    for (const [index, { keys }] of examples.entries()) {
      this.updateVectors(this.spaces[index] as Workspace, keys.length / SLOTS);
    }
  }
}
