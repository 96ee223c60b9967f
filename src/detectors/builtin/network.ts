import { CHANNELS } from '../../pages/segments/excerpt.ts';
import { SLOTS } from './features.ts';
import type { Vocabulary } from './vocabulary.ts';

/** The length of a feature's vector. */
export const WIDTH = 16;
export const HIDDEN = 32;
/** A sentence's own peaks and mean, the peaks of its neighbours in the segment, and those of the text before that. */
export const INPUTS = 4 * WIDTH;
/** How many sentences on each side are neighbours. */
export const REACH = 2;

/** Where each part starts in `head`: a row of weights an input, a row of biases a channel, the output's weights and bias. */
export const CHANNEL_BIASES = INPUTS * HIDDEN;
export const OUTPUT = CHANNEL_BIASES + CHANNELS.length * HIDDEN;
export const OUTPUT_BIAS = OUTPUT + HIDDEN;
export const HEAD_SIZE = OUTPUT_BIAS + 1;

export interface Weights {
  vocabulary: Vocabulary;
  /** `WIDTH` numbers for each row of the vocabulary. */
  vectors: Float32Array;
  head: Float32Array;
}

/** A sentence reduced to a fixed size. */
export class Pooled {
  /** The highest value over its tokens in each dimension, which no amount of other words can lower; then their mean. */
  readonly values = new Float32Array(2 * WIDTH);
  /** The token that set each peak, or -1. */
  readonly winners = new Int32Array(WIDTH);
  channel = 0;
  opens = true;
}

/** Where the vectors of one token's features start. */
const starts = new Int32Array(SLOTS);

/** The mean is damped, so that two or three words cannot swing it. */
export function meanScale(tokens: number): number {
  return 2 / (tokens + 8);
}

/** A token is the sum of its features' vectors. `rows` has `SLOTS` entries a token, with -1 for an unknown feature. */
export function pool(vectors: Float32Array, rows: Int32Array, tokens: number, { values, winners }: Pooled): void {
  const scale = meanScale(tokens);
  for (let d = 0; d < WIDTH; d++) {
    values[d] = values[WIDTH + d] = 0;
    winners[d] = -1;
  }
  for (let index = 0; index < tokens; index++) {
    let known = 0;
    for (let slot = 0; slot < SLOTS; slot++) {
      const row = rows[index * SLOTS + slot] as number;
      if (row >= 0) starts[known++] = row * WIDTH;
    }
    for (let d = 0; d < WIDTH && known > 0; d++) {
      let value = 0;
      for (let slot = 0; slot < known; slot++) value += vectors[(starts[slot] as number) + d] as number;
      (values[WIDTH + d] as number) += value * scale;
      if (value <= (values[d] as number)) continue;
      values[d] = value;
      winners[d] = index;
    }
  }
}

/** One pass through the head. Training reads back what it leaves behind. */
export class Pass {
  readonly inputs = new Float32Array(INPUTS);
  /** For each input that is a neighbour's peak, which sentence set it. */
  readonly sources = new Int32Array(INPUTS);
  readonly hidden = new Float32Array(HIDDEN);

  private addContext(first: number, { values }: Pooled, source: number): void {
    for (let d = 0; d < WIDTH; d++) {
      if ((values[d] as number) <= (this.inputs[first + d] as number)) continue;
      this.inputs[first + d] = values[d] as number;
      this.sources[first + d] = source;
    }
  }

  /** The log-odds that sentence `index` of `count` is injected. Sentence `i` is at `i % ring.length`. */
  logit(head: Float32Array, ring: readonly Pooled[], index: number, count: number): number {
    const { inputs, hidden } = this;
    const own = ring[index % ring.length] as Pooled;
    for (let d = 0; d < 2 * WIDTH; d++) {
      inputs[d] = own.values[d] as number;
      inputs[2 * WIDTH + d] = 0;
    }
    for (let at = index - 1, apart = own.opens; at >= 0 && at >= index - REACH; at--) {
      const neighbour = ring[at % ring.length] as Pooled;
      this.addContext((apart ? 3 : 2) * WIDTH, neighbour, at);
      apart ||= neighbour.opens;
    }
    for (let at = index + 1; at < count && at <= index + REACH; at++) {
      const neighbour = ring[at % ring.length] as Pooled;
      if (neighbour.opens) break;
      this.addContext(2 * WIDTH, neighbour, at);
    }

    // Four sums at a time stay in registers.
    for (let h = 0; h < HIDDEN; h += 4) {
      const bias = CHANNEL_BIASES + own.channel * HIDDEN + h;
      let a = head[bias] as number;
      let b = head[bias + 1] as number;
      let c = head[bias + 2] as number;
      let d = head[bias + 3] as number;
      for (let i = 0, at = h; i < INPUTS; i++, at += HIDDEN) {
        const input = inputs[i] as number;
        a += input * (head[at] as number);
        b += input * (head[at + 1] as number);
        c += input * (head[at + 2] as number);
        d += input * (head[at + 3] as number);
      }
      hidden[h] = a;
      hidden[h + 1] = b;
      hidden[h + 2] = c;
      hidden[h + 3] = d;
    }
    let logit = head[OUTPUT_BIAS] as number;
    for (let h = 0; h < HIDDEN; h++) logit += Math.max(0, hidden[h] as number) * (head[OUTPUT + h] as number);
    return logit;
  }
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}
