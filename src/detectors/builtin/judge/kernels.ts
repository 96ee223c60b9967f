/** `multiply` takes this many rows at a time, and this many outputs. */
export const TILE = 4;
export const PANEL = 8;

/** The second stage's arithmetic. Arrays are byte addresses in one buffer, and hold floats, a row a token, unless noted. */
export interface Kernels {
  /** Rounds each row to 16-bit integers within ±4095, in the order that `multiply` reads, and stores the row's step. */
  round(values: number, rounded: number, steps: number, rows: number, width: number): void;
  /** A linear layer on rounded rows. It writes whole tiles, so up to three rows past the last are overwritten. */
  multiply(
    rounded: number,
    steps: number,
    weights: number,
    results: number,
    rows: number,
    inputs: number,
    outputs: number,
  ): void;
  gelu(values: number, count: number): void;
  /** Adds `addends` to `values`, then applies a layer norm. `parameters` are its gains, then its biases. */
  addAndNormalize(values: number, addends: number, parameters: number, rows: number, width: number): void;
  /** Self-attention. Each row of `projections` is a token's query, key and value. */
  attend(projections: number, results: number, scratch: number, rows: number, width: number, heads: number): void;
  /** Adds `count` 32-bit words, a multiple of 4, to the sum at `sums`, and each new sum to the word after it. */
  addToChecksum(sums: number, words: number, count: number): void;
}
