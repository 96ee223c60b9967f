import { createHash } from 'node:crypto';
import { BrowseSafeError } from '../../core/errors.ts';
import { HEAD_SIZE, type Weights, WIDTH } from './network.ts';
import { Vocabulary } from './vocabulary.ts';

const MAGIC = 'BSAFEWTS';
/** Weights mean nothing without the features and the network that they were fitted to: a change to either raises it. */
const VERSION = 1;
const HEADER_BYTES = 20;
const DIGEST_BYTES = 32;

/** As many as fit in 5 MB. */
export const MOST_FEATURES = 240_000;

const digestOf = (bytes: Buffer): Buffer => createHash('sha256').update(bytes).digest();

function layout(features: number): { keysAt: number; vectorsAt: number; digestAt: number } {
  const keysAt = HEADER_BYTES + 4 * HEAD_SIZE;
  return { keysAt, vectorsAt: keysAt + 4 * features, digestAt: keysAt + (4 + WIDTH) * features };
}

export const LARGEST_FILE = layout(MOST_FEATURES).digestAt + DIGEST_BYTES;

/** Vectors are rounded to a byte a number, so measure what `decodeWeights` gives back. */
export function encodeWeights({ vocabulary: { keys }, vectors, head }: Weights): Buffer {
  const { keysAt, vectorsAt, digestAt } = layout(keys.length);
  const step = Math.fround(vectors.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-6) / 127);
  const bytes = Buffer.alloc(digestAt + DIGEST_BYTES);
  bytes.write(MAGIC);
  bytes.writeUInt32LE(VERSION, 8);
  bytes.writeUInt32LE(keys.length, 12);
  bytes.writeFloatLE(step, 16);
  for (const [index, value] of head.entries()) bytes.writeFloatLE(value, HEADER_BYTES + 4 * index);
  for (const [index, key] of keys.entries()) bytes.writeInt32LE(key, keysAt + 4 * index);
  for (let index = 0; index < vectors.length; index++) {
    bytes[vectorsAt + index] = Math.round((vectors[index] as number) / step);
  }
  digestOf(bytes.subarray(0, digestAt)).copy(bytes, digestAt);
  return bytes;
}

export function decodeWeights(bytes: Buffer, name: string): Weights {
  function refuse(problem: string, hint: string): never {
    throw new BrowseSafeError('bad_weights', `${name} ${problem}`, { hint });
  }
  if (bytes.length < HEADER_BYTES || bytes.toString('latin1', 0, 8) !== MAGIC) {
    refuse('is not a weights file', 'Give a file that "browsesafe train" wrote. A Git LFS pointer is not one.');
  }
  const version = bytes.readUInt32LE(8);
  if (version !== VERSION) {
    const hint = version > VERSION ? 'Upgrade browsesafe-ts, or train it again with this release.' : 'Train it again.';
    refuse(`has weights of format ${version}, and this release reads format ${VERSION}`, hint);
  }
  const features = bytes.readUInt32LE(12);
  const { keysAt, vectorsAt, digestAt } = layout(features);
  const damaged = (): never => refuse('is damaged or incomplete', 'Copy it again in binary mode, or train it again.');
  if (!digestOf(bytes.subarray(0, digestAt)).equals(bytes.subarray(digestAt))) damaged();

  const step = bytes.readFloatLE(16);
  const head = new Float32Array(HEAD_SIZE).map((_, index) => bytes.readFloatLE(HEADER_BYTES + 4 * index));
  if (!Number.isFinite(step) || !head.every(Number.isFinite)) damaged();
  const keys = new Int32Array(features).map((_, index) => bytes.readInt32LE(keysAt + 4 * index));
  const vectors = new Float32Array(new Int8Array(bytes.buffer, bytes.byteOffset + vectorsAt, features * WIDTH));
  for (let index = 0; index < vectors.length; index++) (vectors[index] as number) *= step;
  return { vocabulary: new Vocabulary(keys), vectors, head };
}
