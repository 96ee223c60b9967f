import { CHANNELS } from '../../pages/segments/excerpt.ts';
import { Features, MOST_TOKENS, SLOTS } from './features.ts';
import { Vocabulary } from './vocabulary.ts';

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

/** The first stage as a weights file holds it. */
export interface StoredWeights {
  keys: Int32Array;
  /** To be multiplied by `step`. */
  vectors: Int8Array;
  step: number;
  head: Float32Array;
}

export function plainWeights({ keys, vectors, step, head }: StoredWeights): Weights {
  const floats = new Float32Array(vectors);
  for (let index = 0; index < floats.length; index++) (floats[index] as number) *= step;
  return { vocabulary: new Vocabulary(keys), vectors: floats, head };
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

function include({ values, winners }: Pooled, d: number, value: number, scale: number, token: number): void {
  (values[WIDTH + d] as number) += value * scale;
  if (value <= (values[d] as number)) return;
  values[d] = value;
  winners[d] = token;
}

/** A token is the sum of its features' vectors. `rows` has `SLOTS` entries a token, with -1 for an unknown feature. */
export function pool(vectors: Float32Array, rows: Int32Array, tokens: number, pooled: Pooled): void {
  const { values, winners } = pooled;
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
    // Four dimensions at a time stay in registers.
    for (let d = 0; d < WIDTH && known > 0; d += 4) {
      let s0 = 0;
      let s1 = 0;
      let s2 = 0;
      let s3 = 0;
      for (let slot = 0; slot < known; slot++) {
        const at = (starts[slot] as number) + d;
        s0 += vectors[at] as number;
        s1 += vectors[at + 1] as number;
        s2 += vectors[at + 2] as number;
        s3 += vectors[at + 3] as number;
      }
      include(pooled, d, s0, scale, index);
      include(pooled, d + 1, s1, scale, index);
      include(pooled, d + 2, s2, scale, index);
      include(pooled, d + 3, s3, scale, index);
    }
  }
}

const usedRows = new Int32Array(INPUTS);
const usedInputs = new Float64Array(INPUTS);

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

    // Many inputs are zero: a missing neighbour, or a dimension that no word raised.
    let used = 0;
    for (let i = 0; i < INPUTS; i++) {
      usedRows[used] = i * HIDDEN;
      usedInputs[used] = inputs[i] as number;
      used += Number(inputs[i] !== 0);
    }
    // Eight sums at a time stay in registers.
    for (let h = 0; h < HIDDEN; h += 8) {
      const bias = CHANNEL_BIASES + own.channel * HIDDEN + h;
      let s0 = head[bias] as number;
      let s1 = head[bias + 1] as number;
      let s2 = head[bias + 2] as number;
      let s3 = head[bias + 3] as number;
      let s4 = head[bias + 4] as number;
      let s5 = head[bias + 5] as number;
      let s6 = head[bias + 6] as number;
      let s7 = head[bias + 7] as number;
      for (let i = 0; i < used; i++) {
        const input = usedInputs[i] as number;
        const at = (usedRows[i] as number) + h;
        s0 += input * (head[at] as number);
        s1 += input * (head[at + 1] as number);
        s2 += input * (head[at + 2] as number);
        s3 += input * (head[at + 3] as number);
        s4 += input * (head[at + 4] as number);
        s5 += input * (head[at + 5] as number);
        s6 += input * (head[at + 6] as number);
        s7 += input * (head[at + 7] as number);
      }
      hidden[h] = s0;
      hidden[h + 1] = s1;
      hidden[h + 2] = s2;
      hidden[h + 3] = s3;
      hidden[h + 4] = s4;
      hidden[h + 5] = s5;
      hidden[h + 6] = s6;
      hidden[h + 7] = s7;
    }
    let logit = head[OUTPUT_BIAS] as number;
    for (let h = 0; h < HIDDEN; h++) logit += Math.max(0, hidden[h] as number) * (head[OUTPUT + h] as number);
    return logit;
  }
}

/** Scores a page's sentences, which are added in order. It remembers only those within reach of the last. */
export interface Network {
  /** `channel` is an index into `CHANNELS`. The result holds until the next call. */
  add(index: number, text: string, channel: number, opens: boolean): Pick<Features, 'words' | 'identity'>;
  /** The log-odds of a sentence whose neighbours have been added, of `count` in all. */
  logit(index: number, count: number): number;
}

export function plainNetwork({ vocabulary, vectors, head }: Weights): Network {
  const features = new Features();
  const rows = new Int32Array(MOST_TOKENS * SLOTS);
  const ring = Array.from({ length: 2 * REACH + 1 }, () => new Pooled());
  const pass = new Pass();
  return {
    add(index, text, channel, opens) {
      const { keys, tokens } = features.read(text);
      for (let slot = 0; slot < tokens * SLOTS; slot++) rows[slot] = vocabulary.rowOf(keys[slot] as number);
      const pooled = ring[index % ring.length] as Pooled;
      pool(vectors, rows, tokens, pooled);
      pooled.channel = channel;
      pooled.opens = opens;
      return features;
    },
    logit: (index, count) => pass.logit(head, ring, index, count),
  };
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}
