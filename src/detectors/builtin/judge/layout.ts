/** Every part starts at a multiple of this, which suits typed arrays and SIMD loads. */
const ALIGNMENT = 16;
/** The most tokens that the encoder reads at once. */
export const MOST_POSITIONS = 128;
/** The first tokens are the start, padding, the end and an unknown character. */
export const SPECIAL_TOKENS = 4;

const HEADER_BYTES = 32;
const MOST_LAYERS = 12;
const MOST_WIDTH = 1024;
/** Any more, and a sum of rounded products could overflow 32 bits. */
const MOST_INNER_WIDTH = 4096;

export interface Pieces {
  /** Token `i` is the UTF-16 units from `starts[i]` to `starts[i + 1]`. Tokens are sorted by their units. */
  starts: Uint32Array;
  units: Uint16Array;
  logProbabilities: Float32Array;
}

/** A number of a token's vector is `levels[code] * rowScales[token] * columnScales[column]`. */
export interface Embeddings {
  levels: Float32Array;
  columnScales: Float32Array;
  rowScales: Float32Array;
  /** With 16 levels, two to a byte, the low bits first. */
  codes: Uint8Array;
}

/** Where each part of a layer starts in `JudgeLayout.encoder`. */
export type Layer = Record<'projections' | 'attended' | 'attendedNorm' | 'widen' | 'narrow' | 'outputNorm', number>;

/** Views of the second stage's part of a weights file, which scripts/weights/export_judge.py writes. */
export interface JudgeLayout {
  bytes: Uint8Array;
  width: number;
  heads: number;
  innerWidth: number;
  /** The last unit's weights, then its bias. */
  unit: Float32Array;
  pieces: Pieces;
  positions: Float32Array;
  embeddings: Embeddings;
  /** The embeddings' layer norm, then the layers, just as the kernels read them. */
  encoder: Uint8Array;
  layers: Layer[];
}

export function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}

/** Returns a function that gives each part, of so many bytes, the next free address. */
export function allocator(start: number): (bytes: number) => number {
  let next = start;
  return (bytes) => {
    const address = next;
    next += aligned(bytes);
    return address;
  };
}

/** A layer norm is its gains and its biases. */
export function normBytes(width: number): number {
  return 2 * 4 * width;
}

/** A linear layer is a byte for each weight, then a step and a bias for each output. */
export function linearBytes(inputs: number, outputs: number): number {
  return (inputs + 2 * 4) * outputs;
}

/** Copies nothing. `bytes` must start at a multiple of 4. Gives `undefined` if they are not a second stage. */
export function readLayout(bytes: Uint8Array): JudgeLayout | undefined {
  const { buffer, byteOffset } = bytes;
  if (bytes.length < HEADER_BYTES) return undefined;
  const header = new Uint32Array(buffer, byteOffset, HEADER_BYTES / 4);
  const [depth = 0, width = 0, heads = 0, innerWidth = 0, positions = 0, bits = 0, tokens = 0, units = 0] = header;
  const fits = (size: number, most: number): boolean => size > 0 && size <= most && size % 16 === 0;
  const sane = fits(width, MOST_WIDTH) && fits(width / heads, width) && fits(innerWidth, MOST_INNER_WIDTH);
  if (!sane || depth > MOST_LAYERS || positions !== MOST_POSITIONS) return undefined;
  if ((bits !== 4 && bits !== 8) || tokens < SPECIAL_TOKENS) return undefined;

  const take = allocator(byteOffset + HEADER_BYTES);
  /** Views are made once the sizes are known to add up. */
  function part<T>(
    kind: { new (from: ArrayBufferLike, at: number, length: number): T; BYTES_PER_ELEMENT: number },
    length: number,
  ): () => T {
    const at = take(length * kind.BYTES_PER_ELEMENT);
    return () => new kind(buffer, at, length);
  }
  const unit = part<Float32Array>(Float32Array, width + 1);
  const starts = part<Uint32Array>(Uint32Array, tokens + 1);
  const texts = part<Uint16Array>(Uint16Array, units);
  const logProbabilities = part<Float32Array>(Float32Array, tokens);
  const places = part<Float32Array>(Float32Array, positions * width);
  const levels = part<Float32Array>(Float32Array, 2 ** bits);
  const columnScales = part<Float32Array>(Float32Array, width);
  const rowScales = part<Float32Array>(Float32Array, tokens);
  const codes = part<Uint8Array>(Uint8Array, (tokens * width * bits) / 8);
  const encoder = bytes.subarray(take(0) - byteOffset);

  const place = allocator(0);
  const norm = (): number => place(normBytes(width));
  const linear = (inputs: number, outputs: number): number => place(linearBytes(inputs, outputs));
  norm();
  const layers = Array.from({ length: depth }, () => ({
    projections: linear(width, 3 * width),
    attended: linear(width, width),
    attendedNorm: norm(),
    widen: linear(width, innerWidth),
    narrow: linear(innerWidth, width),
    outputNorm: norm(),
  }));
  if (place(0) !== encoder.length) return undefined;
  return {
    bytes,
    width,
    heads,
    innerWidth,
    unit: unit(),
    pieces: { starts: starts(), units: texts(), logProbabilities: logProbabilities() },
    positions: places(),
    embeddings: { levels: levels(), columnScales: columnScales(), rowScales: rowScales(), codes: codes() },
    encoder,
    layers,
  };
}
