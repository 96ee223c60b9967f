import { allocator, type JudgeLayout, MOST_POSITIONS } from './layout.ts';
import { fastestWorkspace, type Workspace } from './workspace.ts';

type Addresses = Record<'states' | 'changes' | 'wide' | 'rounded' | 'steps' | 'scratch', number>;

/** A BERT encoder. Its layers are copied once to the start of the kernels' memory, and its embeddings stay in the file. */
export class Encoder {
  private readonly layout: JudgeLayout;
  private readonly workspace: Workspace;
  private readonly at: Addresses;

  constructor(layout: JudgeLayout, openWorkspace: (bytes: number) => Workspace = fastestWorkspace) {
    const { width, innerWidth, encoder } = layout;
    const take = allocator(encoder.length);
    const rowsOf = (floats: number): number => take(4 * MOST_POSITIONS * floats);
    const widest = Math.max(3 * width, innerWidth);
    this.layout = layout;
    this.at = {
      states: rowsOf(width),
      changes: rowsOf(width),
      wide: rowsOf(widest),
      rounded: rowsOf(widest / 2),
      steps: rowsOf(1),
      scratch: rowsOf(width + 2),
    };
    this.workspace = openWorkspace(take(0));
    new Uint8Array(this.workspace.buffer).set(encoder);
  }

  /** The mean of the last layer over at most `MOST_POSITIONS` tokens, the start and end tokens among them. */
  encode(tokens: readonly number[]): Float32Array {
    const { width, heads, innerWidth, layers } = this.layout;
    const { kernels, buffer } = this.workspace;
    const { states, changes, wide, rounded, steps, scratch } = this.at;
    const rows = tokens.length;
    function linear(from: number, weights: number, to: number, inputs: number, outputs: number): void {
      kernels.round(from, rounded, steps, rows, inputs);
      kernels.multiply(rounded, steps, weights, to, rows, inputs, outputs);
    }

    const values = new Float32Array(buffer, states, rows * width);
    for (const [row, token] of tokens.entries()) this.embed(token, values.subarray(row * width));
    new Float32Array(buffer, changes).set(this.layout.positions.subarray(0, rows * width));
    kernels.addAndNormalize(states, changes, 0, rows, width);
    for (const layer of layers) {
      linear(states, layer.projections, wide, width, 3 * width);
      kernels.attend(wide, changes, scratch, rows, width, heads);
      linear(changes, layer.attended, changes, width, width);
      kernels.addAndNormalize(states, changes, layer.attendedNorm, rows, width);
      linear(states, layer.widen, wide, width, innerWidth);
      kernels.gelu(wide, rows * innerWidth);
      linear(wide, layer.narrow, changes, innerWidth, width);
      kernels.addAndNormalize(states, changes, layer.outputNorm, rows, width);
    }

    const mean = new Float32Array(width);
    for (let at = 0; at < values.length; at += width) {
      for (let d = 0; d < width; d++) (mean[d] as number) += (values[at + d] as number) / rows;
    }
    return mean;
  }

  private embed(token: number, into: Float32Array): void {
    const { width, embeddings } = this.layout;
    const { levels, columnScales, rowScales, codes } = embeddings;
    const scale = rowScales[token] as number;
    const isHalved = levels.length === 16;
    for (let d = 0, at = token * width; d < width; d++, at++) {
      const code = isHalved ? ((codes[at >> 1] as number) >> (4 * (at & 1))) & 15 : (codes[at] as number);
      into[d] = (levels[code] as number) * scale * (columnScales[d] as number);
    }
  }
}
