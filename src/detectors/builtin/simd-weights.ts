import { startKernels, textWriter } from '../../core/webassembly.ts';
import { COMPILED_KERNELS } from './compiled-kernels.ts';
import { describeUnit } from './features.ts';
import { HEAD_SIZE, type Network, type StoredWeights, type Weights, WIDTH } from './network.ts';
import { LONGEST_RUN, tableLength, Vocabulary } from './vocabulary.ts';

/** What scripts/kernels/first-stage.as exports. Arrays are byte addresses. */
interface Kernels {
  /** Fills the vocabulary's table, and tells whether the keys are crowded. */
  fillTable(keys: number, count: number, tableLength: number, longestRun: number): number;
  /** Turns signed bytes into floats. They may stand in the last quarter of the floats' place. */
  expand(bytes: number, floats: number, count: number, step: number): void;
  /** `Network.add`, for the `length` units of text in memory. It leaves the identity and twice the words as its result. */
  add(index: number, length: number, channel: number, opens: boolean): void;
  logit: Network['logit'];
}

/** Where the kernels keep each part. The table is followed by two rows that they use, then the vectors. */
const AT = { result: 0x600, text: 0x2800, head: 0x3900, table: 0x46000 };
/** Several times the longest sentence. */
const MOST_UNITS = 2048;

const opened = new WeakMap<Float32Array, Weights & { network: Network }>();

/** Weights whose arrays lie in the kernels' memory, so that `simdNetworkOf` can run them. Undefined without WebAssembly. */
export function simdWeights(stored: StoredWeights): Weights | undefined {
  const { keys, step } = stored;
  const [length, count] = [tableLength(keys.length), stored.vectors.length];
  const vectorsAt = AT.table + 4 * (length + 2 * WIDTH);
  const started = startKernels<Kernels>(COMPILED_KERNELS, vectorsAt + 4 * count, { describeUnit });
  if (!started) return undefined;
  const { buffer, kernels } = started;

  new Int32Array(buffer, vectorsAt).set(keys);
  const isCrowded = kernels.fillTable(vectorsAt, keys.length, length, LONGEST_RUN) !== 0;
  new Int8Array(buffer, vectorsAt + 3 * count).set(stored.vectors);
  kernels.expand(vectorsAt + 3 * count, vectorsAt, count, step);
  const weights = {
    vocabulary: new Vocabulary(keys, { table: new Int32Array(buffer, AT.table, length), isCrowded }),
    vectors: new Float32Array(buffer, vectorsAt, count),
    head: new Float32Array(buffer, AT.head, HEAD_SIZE),
  };
  weights.head.set(stored.head);

  const write = textWriter(buffer, AT.text, MOST_UNITS);
  const result = new Int32Array(buffer, AT.result, 2);
  const network: Network = {
    add(index, text, channel, opens) {
      kernels.add(index, write(text), channel, opens);
      return { identity: result[0] as number, words: (result[1] as number) / 2 };
    },
    logit: kernels.logit,
  };
  opened.set(weights.vectors, { ...weights, network });
  return weights;
}

/** Undefined unless all three parts are those that `simdWeights` gave. Weights that are being trained are not. */
export function simdNetworkOf({ vocabulary, vectors, head }: Weights): Network | undefined {
  const known = opened.get(vectors);
  return known?.head === head && known.vocabulary === vocabulary ? known.network : undefined;
}
