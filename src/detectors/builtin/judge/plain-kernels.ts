import { type Kernels, PANEL, TILE } from './kernels.ts';

const LARGEST_ROUNDED = 4095;

/** Formula 7.1.28 of Abramowitz and Stegun, for `z` from 0 up. It is within 3e-7. */
function erf(z: number): number {
  const tail = 0.0092705272 + z * (0.0001520143 + z * (0.0002765672 + z * 0.0000430638));
  let power = 1 + z * (0.0705230784 + z * (0.0422820123 + z * tail));
  for (let step = 0; step < 4; step++) power *= power;
  return 1 - 1 / power;
}

/** The two rounded values in a word, each times its weight. */
function dot(pair: number, low: number, high: number): number {
  return Math.imul((pair << 16) >> 16, low) + Math.imul(pair >> 16, high);
}

/** Sums a tile of rows against two outputs of a panel. Reading whole words gives 16 products for 5 reads. */
function sumTile(words: Int32Array, tile: number, column: number, inputs: number, sums: Int32Array): void {
  let [a0, a1, b0, b1, c0, c1, d0, d1] = [0, 0, 0, 0, 0, 0, 0, 0];
  for (let from = tile, at = column, end = tile + 2 * inputs; from < end; from += 4, at += 4) {
    const weights = words[at] as number;
    const low0 = (weights << 24) >> 24;
    const high0 = (weights << 16) >> 24;
    const low1 = (weights << 8) >> 24;
    const high1 = weights >> 24;
    const a = words[from] as number;
    const b = words[from + 1] as number;
    const c = words[from + 2] as number;
    const d = words[from + 3] as number;
    a0 = (a0 + dot(a, low0, high0)) | 0;
    a1 = (a1 + dot(a, low1, high1)) | 0;
    b0 = (b0 + dot(b, low0, high0)) | 0;
    b1 = (b1 + dot(b, low1, high1)) | 0;
    c0 = (c0 + dot(c, low0, high0)) | 0;
    c1 = (c1 + dot(c, low1, high1)) | 0;
    d0 = (d0 + dot(d, low0, high0)) | 0;
    d1 = (d1 + dot(d, low1, high1)) | 0;
  }
  sums.set([a0, a1, b0, b1, c0, c1, d0, d1]);
}

/** The kernels without WebAssembly. They are also what the compiled ones are tested against. */
export function plainKernels(buffer: ArrayBuffer): Kernels {
  const [words, shorts, floats] = [new Int32Array(buffer), new Int16Array(buffer), new Float32Array(buffer)];
  const floatsAt = (address: number, length: number): Float32Array => new Float32Array(buffer, address, length);
  const sums = new Int32Array(2 * TILE);

  return {
    round(values, rounded, steps, rows, width) {
      for (let row = 0; row < rows; row++) {
        const own = floatsAt(values + 4 * row * width, width);
        const step = own.reduce((peak, value) => Math.max(peak, Math.abs(value)), 1e-12) / LARGEST_ROUNDED;
        floats[steps / 4 + row] = step;
        const to = rounded / 2 + (row - (row % TILE)) * width + 2 * (row % TILE);
        for (let d = 0; d < width; d++)
          shorts[to + (d >> 1) * 2 * TILE + (d & 1)] = Math.round((own[d] as number) / step);
      }
    },

    multiply(rounded, steps, weights, results, rows, inputs, outputs) {
      const weightSteps = floatsAt(weights + inputs * outputs, outputs);
      const biases = floatsAt(weights + (inputs + 4) * outputs, outputs);
      for (let first = 0; first < outputs; first += 2) {
        const column = weights + (first - (first % PANEL)) * inputs + 2 * (first % PANEL);
        for (let top = 0; top < rows; top += TILE) {
          sumTile(words, (rounded + 2 * top * inputs) / 4, column / 4, inputs, sums);
          for (let index = 0; index < sums.length; index++) {
            const row = top + (index >> 1);
            const output = first + (index & 1);
            const step = (floats[steps / 4 + row] as number) * (weightSteps[output] as number);
            floats[results / 4 + row * outputs + output] = (sums[index] as number) * step + (biases[output] as number);
          }
        }
      }
    },

    gelu(values, count) {
      const own = floatsAt(values, count);
      own.set(own.map((x) => (x + Math.abs(x) * erf(Math.abs(x) * Math.SQRT1_2)) / 2));
    },

    addAndNormalize(values, addends, parameters, rows, width) {
      const [gains, biases] = [floatsAt(parameters, width), floatsAt(parameters + 4 * width, width)];
      for (let offset = 0; offset < 4 * rows * width; offset += 4 * width) {
        const own = floatsAt(values + offset, width);
        const added = floatsAt(addends + offset, width).map((value, d) => value + (own[d] as number));
        const mean = added.reduce((sum, value) => sum + value) / width;
        const spread = Math.sqrt(added.reduce((sum, value) => sum + (value - mean) ** 2, 0) / width + 1e-12);
        own.set(added.map((value, d) => ((value - mean) / spread) * (gains[d] as number) + (biases[d] as number)));
      }
    },

    attend(projections, results, scratch, rows, width, heads) {
      const size = width / heads;
      const all = floatsAt(projections, rows * 3 * width);
      const scores = floatsAt(scratch, rows);
      for (let head = 0; head < width; head += size) {
        for (let row = 0; row < rows; row++) {
          const query = row * 3 * width + head;
          for (let other = 0, key = width + head; other < rows; other++, key += 3 * width) {
            let sum = 0;
            for (let d = 0; d < size; d++) sum += (all[query + d] as number) * (all[key + d] as number);
            scores[other] = sum / Math.sqrt(size);
          }
          const peak = Math.max(...scores);
          const shares = scores.map((score) => Math.exp(score - peak));
          const total = shares.reduce((sum, share) => sum + share);
          for (let d = head; d < head + size; d++) {
            let sum = 0;
            for (let other = 0; other < rows; other++) {
              sum += (shares[other] as number) * (all[(other * 3 + 2) * width + d] as number);
            }
            floats[results / 4 + row * width + d] = sum / total;
          }
        }
      }
    },

    addToChecksum(at, from, count) {
      let sum = words[at / 4] as number;
      let sumOfSums = words[at / 4 + 1] as number;
      for (let index = from / 4, end = index + count; index < end; index++) {
        sum = (sum + (words[index] as number)) | 0;
        sumOfSums = (sumOfSums + sum) | 0;
      }
      words.set([sum, sumOfSums], at / 4);
    },
  };
}
