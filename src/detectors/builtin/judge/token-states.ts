import type { Kernels } from './kernels.ts';
import { allocator, type JudgeLayout, MOST_POSITIONS } from './layout.ts';
import { fastestWorkspace } from './workspace.ts';

/** Each has a row for every token. `states` and `changes` are as wide as an embedding. */
type Addresses = Record<'states' | 'changes' | 'wide' | 'scratch' | 'rounded' | 'steps', number>;

/** The kernels' memory for one network: a copy of its weights, then the rows of the passage that it is reading. */
export class TokenStates {
  readonly kernels: Kernels;
  readonly at: Addresses;
  private readonly buffer: ArrayBuffer;
  private readonly layout: JudgeLayout;
  private rows = 0;

  /** `weights` start with the embeddings' layer norm. No layer has more than `widest` inputs or outputs. */
  constructor(layout: JudgeLayout, weights: Uint8Array, widest: number) {
    const take = allocator(weights.length);
    const rowsOf = (floats: number): number => take(4 * MOST_POSITIONS * floats);
    this.layout = layout;
    this.at = {
      states: rowsOf(layout.width),
      changes: rowsOf(layout.width),
      wide: rowsOf(widest),
      scratch: rowsOf(layout.width + 2),
      rounded: rowsOf(widest / 2),
      steps: rowsOf(1),
    };
    ({ buffer: this.buffer, kernels: this.kernels } = fastestWorkspace(take(0)));
    new Uint8Array(this.buffer).set(weights);
  }

  /** The passage's rows at an address. */
  floats(address: number, width: number): Float32Array {
    return new Float32Array(this.buffer, address, this.rows * width);
  }

  /** Starts a passage of at most `MOST_POSITIONS` tokens, and puts their normalised embeddings in `states`. */
  embed(tokens: readonly number[]): void {
    const { width, positions, embeddings } = this.layout;
    const { levels, columnScales, rowScales, codes } = embeddings;
    const isHalved = levels.length === 16;
    this.rows = tokens.length;
    const states = this.floats(this.at.states, width);
    for (let row = 0, to = 0; row < tokens.length; row++) {
      const token = tokens[row] as number;
      const scale = rowScales[token] as number;
      for (let d = 0, at = token * width; d < width; d += 2, at += 2, to += 2) {
        const byte = codes[isHalved ? at >> 1 : at] as number;
        const even = levels[isHalved ? byte & 15 : byte] as number;
        const odd = levels[isHalved ? byte >> 4 : (codes[at + 1] as number)] as number;
        states[to] = even * scale * (columnScales[d] as number);
        states[to + 1] = odd * scale * (columnScales[d + 1] as number);
      }
    }
    this.floats(this.at.changes, width).set(positions.subarray(0, states.length));
    this.kernels.addAndNormalize(this.at.states, this.at.changes, 0, this.rows, width);
  }

  linear(from: number, weights: number, to: number, inputs: number, outputs: number): void {
    const { rounded, steps } = this.at;
    this.kernels.round(from, rounded, steps, this.rows, inputs);
    this.kernels.multiply(rounded, steps, weights, to, this.rows, inputs, outputs);
  }
}
