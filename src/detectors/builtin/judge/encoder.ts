import type { JudgeLayout } from './layout.ts';
import { TokenStates } from './token-states.ts';

/** A BERT encoder. Its layers are copied once to the kernels' memory, and its embeddings stay in the file. */
export class Encoder {
  private readonly layout: JudgeLayout;
  private readonly memory: TokenStates;

  constructor(layout: JudgeLayout) {
    this.layout = layout;
    this.memory = new TokenStates(layout, layout.encoder, Math.max(3 * layout.width, layout.innerWidth));
  }

  /** The mean of the last layer over at most `MOST_POSITIONS` tokens, the start and end tokens among them. */
  encode(tokens: readonly number[]): Float32Array {
    const { memory } = this;
    const { width, heads, innerWidth, layers } = this.layout;
    const { states, changes, wide, scratch } = memory.at;
    const rows = tokens.length;

    memory.embed(tokens);
    for (const layer of layers) {
      memory.linear(states, layer.projections, wide, width, 3 * width);
      memory.kernels.attend(wide, changes, scratch, rows, width, heads);
      memory.linear(changes, layer.attended, changes, width, width);
      memory.kernels.addAndNormalize(states, changes, layer.attendedNorm, rows, width);
      memory.linear(states, layer.widen, wide, width, innerWidth);
      memory.kernels.gelu(wide, rows * innerWidth);
      memory.linear(wide, layer.narrow, changes, innerWidth, width);
      memory.kernels.addAndNormalize(states, changes, layer.outputNorm, rows, width);
    }

    const values = memory.floats(states, width);
    const mean = new Float32Array(width);
    for (let at = 0; at < values.length; at += width) {
      for (let d = 0; d < width; d++) (mean[d] as number) += (values[at + d] as number) / rows;
    }
    return mean;
  }
}
