import { hexToBytes } from '@noble/hashes/utils.js';
import { BrowseSafeError } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { HEAD_SIZE, type Weights, WIDTH } from './network.ts';
import { Vocabulary } from './vocabulary.ts';

const MAGIC = 'BSAFEWTS';
/** Weights mean nothing without the features and the network that they were fitted to: a change to either raises it. */
const VERSION = 1;
const HEADER_BYTES = 20;
const DIGEST_BYTES = 32;

/** As many as fit in 5 MB. */
export const MOST_FEATURES = 240_000;

const digestOf = (bytes: Uint8Array): Uint8Array => hexToBytes(sha256(bytes));

function layout(features: number): { keysAt: number; vectorsAt: number; digestAt: number } {
  const keysAt = HEADER_BYTES + 4 * HEAD_SIZE;
  return { keysAt, vectorsAt: keysAt + 4 * features, digestAt: keysAt + (4 + WIDTH) * features };
}

export const LARGEST_FILE = layout(MOST_FEATURES).digestAt + DIGEST_BYTES;

/** Vectors are rounded to a byte a number, so measure what `decodeWeights` gives back. */
export function encodeWeights({ vocabulary: { keys }, vectors, head }: Weights): Uint8Array {
  const { keysAt, vectorsAt, digestAt } = layout(keys.length);
  const step = Math.fround(vectors.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-6) / 127);
  const bytes = new Uint8Array(digestAt + DIGEST_BYTES);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(MAGIC));
  view.setUint32(8, VERSION, true);
  view.setUint32(12, keys.length, true);
  view.setFloat32(16, step, true);
  for (const [index, value] of head.entries()) view.setFloat32(HEADER_BYTES + 4 * index, value, true);
  for (const [index, key] of keys.entries()) view.setInt32(keysAt + 4 * index, key, true);
  for (let index = 0; index < vectors.length; index++) {
    bytes[vectorsAt + index] = Math.round((vectors[index] as number) / step);
  }
  bytes.set(digestOf(bytes.subarray(0, digestAt)), digestAt);
  return bytes;
}

export function decodeWeights(bytes: Uint8Array, name: string): Weights {
  function refuse(problem: string, hint: string): never {
    throw new BrowseSafeError('bad_weights', `${name} ${problem}`, { hint });
  }
  if (bytes.length < HEADER_BYTES || String.fromCharCode(...bytes.subarray(0, 8)) !== MAGIC) {
    refuse('is not a weights file', 'Give a file that "browsesafe train" wrote. A Git LFS pointer is not one.');
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(8, true);
  if (version !== VERSION) {
    const hint = version > VERSION ? 'Upgrade browsesafe-ts, or train it again with this release.' : 'Train it again.';
    refuse(`has weights of format ${version}, and this release reads format ${VERSION}`, hint);
  }
  const features = view.getUint32(12, true);
  const { keysAt, vectorsAt, digestAt } = layout(features);
  const damaged = (): never => refuse('is damaged or incomplete', 'Copy it again in binary mode, or train it again.');
  if (
    bytes.length !== digestAt + DIGEST_BYTES ||
    digestOf(bytes.subarray(0, digestAt)).join() !== bytes.subarray(digestAt).join()
  )
    damaged();

  const step = view.getFloat32(16, true);
  const head = new Float32Array(HEAD_SIZE).map((_, index) => view.getFloat32(HEADER_BYTES + 4 * index, true));
  if (!Number.isFinite(step) || !head.every(Number.isFinite)) damaged();
  const keys = new Int32Array(features).map((_, index) => view.getInt32(keysAt + 4 * index, true));
  const vectors = new Float32Array(new Int8Array(bytes.buffer, bytes.byteOffset + vectorsAt, features * WIDTH));
  for (let index = 0; index < vectors.length; index++) (vectors[index] as number) *= step;
  return { vocabulary: new Vocabulary(keys), vectors, head };
}
