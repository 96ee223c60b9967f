import { allocator, type JudgeLayout, linearBytes, normBytes } from './layout.ts';
import { TokenStates } from './token-states.ts';
import { END, START } from './tokenizer.ts';

const HEADER_BYTES = 16;
const MOST_CONVOLUTIONS = 8;

/** Views of the gate's part of a weights file, which scripts/weights/gate.py writes. */
export interface GateLayout {
  bytes: Uint8Array;
  /** How many numbers each token has as it comes in, and inside the gate. */
  inputs: number;
  width: number;
  /** How far above the estimate the second stage's log-odds are allowed to be. */
  margin: number;
  /** The last unit's weights for the peaks, then for the means, then its bias. */
  unit: Float32Array;
  /** The embeddings' layer norm, then the layers, just as the kernels read them. */
  weights: Uint8Array;
  /** Where each layer starts in `weights`. */
  narrow: number;
  convolutions: number[];
}

/** Reads the gate that `bytes` start with. Copies nothing. Gives `undefined` if there is none. */
export function readGateLayout(bytes: Uint8Array): GateLayout | undefined {
  const { buffer, byteOffset } = bytes;
  if (bytes.length < HEADER_BYTES) return undefined;
  const [inputs = 0, width = 0, depth = 0] = new Uint32Array(buffer, byteOffset, 3);
  const margin = new DataView(buffer, byteOffset).getFloat32(12, true);
  if (width === 0 || width > inputs || width % 16 !== 0 || depth > MOST_CONVOLUTIONS || !(margin >= 0))
    return undefined;

  const place = allocator(normBytes(inputs));
  const narrow = place(linearBytes(inputs, width));
  const convolutions = Array.from({ length: depth }, () => place(linearBytes(width, 3 * width)));
  const take = allocator(HEADER_BYTES);
  const [unitAt, weightsAt, end] = [take(4 * (2 * width + 1)), take(place(0)), take(0)];
  if (end > bytes.length) return undefined;
  return {
    bytes: bytes.subarray(0, end),
    inputs,
    width,
    margin,
    unit: new Float32Array(buffer, byteOffset + unitAt, 2 * width + 1),
    weights: bytes.subarray(weightsAt, end),
    narrow,
    convolutions,
  };
}

/** Sums, for each token, its own third of `thirds` and a third from the tokens `reach` before and after it. */
function sumTaps(thirds: Float32Array, sums: Float32Array, width: number, reach: number): void {
  const rows = sums.length / width;
  const distance = 3 * width * reach;
  for (let row = 0, to = 0; row < rows; row++) {
    const [hasBefore, hasAfter] = [row >= reach, row + reach < rows];
    for (let at = (3 * row + 1) * width, end = at + width; at < end; at++) {
      const before = hasBefore ? (thirds[at - distance - width] as number) : 0;
      const after = hasAfter ? (thirds[at + distance + width] as number) : 0;
      sums[to++] = before + (thirds[at] as number) + after;
    }
  }
}

/**
 * A small convolutional network over the second stage's embeddings, distilled from it. It estimates that stage's
 * log-odds in about a hundredth of the time, so that plainly harmless passages need not be judged.
 */
export class Gate {
  readonly layout: GateLayout;
  private readonly judge: JudgeLayout;
  private memory: TokenStates | undefined;

  constructor(layout: GateLayout, judge: JudgeLayout) {
    this.layout = layout;
    this.judge = judge;
  }

  /** The start and end tokens are added here. */
  estimate(tokens: readonly number[]): number {
    const { width, unit, weights, narrow, convolutions } = this.layout;
    this.memory ??= new TokenStates(this.judge, weights, Math.max(3 * width, this.judge.width));
    const { memory } = this;
    const { states, changes, wide } = memory.at;

    memory.embed([START, ...tokens, END]);
    memory.linear(states, narrow, states, this.judge.width, width);
    const [values, sums] = [memory.floats(states, width), memory.floats(changes, width)];
    for (const [index, convolution] of convolutions.entries()) {
      memory.linear(states, convolution, wide, width, 3 * width);
      sumTaps(memory.floats(wide, 3 * width), sums, width, index + 1);
      memory.kernels.gelu(changes, sums.length);
      for (let at = 0; at < values.length; at++) (values[at] as number) += sums[at] as number;
    }

    let logit = unit[2 * width] as number;
    for (let d = 0; d < width; d++) {
      let peak = -Infinity;
      let sum = 0;
      for (let at = d; at < values.length; at += width) {
        peak = Math.max(peak, values[at] as number);
        sum += values[at] as number;
      }
      logit += peak * (unit[d] as number) + (sum / (tokens.length + 2)) * (unit[width + d] as number);
    }
    return logit;
  }
}
