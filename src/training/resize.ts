import { type Weights, WIDTH } from '../detectors/builtin/network.ts';
import { Vocabulary } from '../detectors/builtin/vocabulary.ts';
import type { Example } from './passage.ts';

/** Features are counted in this many shared cells, so that counting takes the same memory for any amount of text. */
const CELLS = 2 ** 25;
const MOST_NEW_FEATURES = 1_000_000;

/** Collects the features that `base` lacks and that occur at least `fewest` times. */
export class NewFeatures {
  private readonly base: Weights;
  private readonly fewest: number;
  private readonly counts = new Uint8ClampedArray(CELLS);
  private readonly added = new Set<number>();

  constructor(base: Weights, fewest: number) {
    this.base = base;
    this.fewest = fewest;
  }

  count({ keys }: Example): void {
    const { counts, added } = this;
    for (const key of keys) {
      if (key === 0 || ++(counts[key & (CELLS - 1)] as number) < this.fewest) continue;
      if (added.size < MOST_NEW_FEATURES && this.base.vocabulary.rowOf(key) < 0) added.add(key);
    }
  }

  /** A copy of the base, with a zero vector for each of them. */
  weights(): Weights {
    const { base } = this;
    const keys = Int32Array.from([...base.vocabulary.keys, ...this.added]);
    const vectors = new Float32Array(keys.length * WIDTH);
    vectors.set(base.vectors);
    return { vocabulary: new Vocabulary(keys), vectors, head: base.head.slice() };
  }
}

/** Keeps the `most` features with the longest vectors. Those of the rest are near zero, which is what unknown means. */
export function pruned({ vocabulary, vectors, head }: Weights, most: number): Weights {
  const vectorOf = (row: number): Float32Array => vectors.subarray(row * WIDTH, (row + 1) * WIDTH);
  const lengths = Array.from(vocabulary.keys, (_, row) => vectorOf(row).reduce((sum, value) => sum + value * value, 0));
  const rows = [...lengths.keys()]
    .filter((row) => lengths[row] !== 0)
    .sort((a, b) => (lengths[b] as number) - (lengths[a] as number))
    .slice(0, most);
  const kept = new Float32Array(rows.length * WIDTH);
  for (const [index, row] of rows.entries()) kept.set(vectorOf(row), index * WIDTH);
  return {
    vocabulary: new Vocabulary(Int32Array.from(rows, (row) => vocabulary.keys[row] as number)),
    vectors: kept,
    head,
  };
}
