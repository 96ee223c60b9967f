import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { BrowseSafeError } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { CALIBRATION_KEYS, type Calibration, calibrationProblem } from './calibration.ts';
import { CHECKSUM_BYTES, checksum } from './checksum.ts';
import { Gate, readGateLayout } from './judge/gate.ts';
import { Judge } from './judge/judge.ts';
import { aligned, readLayout } from './judge/layout.ts';
import { HEAD_SIZE, plainWeights, type Weights, WIDTH } from './network.ts';
import type { SecondStage } from './passages.ts';
import { simdWeights } from './simd-weights.ts';

/** What a weights file holds: the first stage, and from format 2 the second. */
export interface Stages extends Weights {
  second?: SecondStage | undefined;
}

const MAGIC = 'BSAFEWTS';
/** Weights mean nothing without the features and the networks that they were fitted to: a change to those raises it. */
const NEWEST_FORMAT = 3;
const HEADER_BYTES = 20;
const DIGEST_BYTES = 32;
/** Training gives nothing near this, and below it the first stage's sums stay finite. */
const LARGEST_WEIGHT = 1e6;

export const LARGEST_FILE = 30_000_000;
/** As many as fit in 5 MB. */
const MOST_FEATURES = 240_000;

/** All formats start alike. At `firstEnd`, format 1 has its digest. At `secondAt`, format 3 has a gate before the judge. */
function layout(features: number): Record<'keysAt' | 'vectorsAt' | 'firstEnd' | 'calibrationAt' | 'secondAt', number> {
  const keysAt = HEADER_BYTES + 4 * HEAD_SIZE;
  const firstEnd = keysAt + (4 + WIDTH) * features;
  const calibrationAt = aligned(firstEnd);
  const secondAt = aligned(calibrationAt + 8 * CALIBRATION_KEYS.length);
  return { keysAt, vectorsAt: keysAt + 4 * features, firstEnd, calibrationAt, secondAt };
}

/** How many features the first stage may have, beside this second stage's judge. */
export function roomForFeatures(second: SecondStage | undefined): number {
  const others = layout(0).secondAt + (second?.judge.layout.bytes.length ?? 0) + CHECKSUM_BYTES;
  return Math.min(MOST_FEATURES, Math.floor((LARGEST_FILE - aligned(others + 1)) / (4 + WIDTH)));
}

/** Writes the oldest format that holds the stages. Vectors are rounded, so measure what `decodeWeights` gives back. */
export function encodeWeights({ vocabulary: { keys }, vectors, head, second }: Stages): Uint8Array {
  const { keysAt, vectorsAt, firstEnd, calibrationAt, secondAt } = layout(keys.length);
  const judgeAt = secondAt + (second?.gate?.layout.bytes.length ?? 0);
  const step = Math.fround(vectors.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-6) / 127);
  const end = second ? judgeAt + second.judge.layout.bytes.length : firstEnd;
  const bytes = new Uint8Array(end + (second ? CHECKSUM_BYTES : DIGEST_BYTES));
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(MAGIC));
  view.setUint32(8, second ? (second.gate ? 3 : 2) : 1, true);
  view.setUint32(12, keys.length, true);
  view.setFloat32(16, step, true);
  new Float32Array(bytes.buffer, HEADER_BYTES, HEAD_SIZE).set(head);
  new Int32Array(bytes.buffer, keysAt, keys.length).set(keys);
  for (let index = 0; index < vectors.length; index++) {
    bytes[vectorsAt + index] = Math.round((vectors[index] as number) / step);
  }
  if (second) {
    const numbers = CALIBRATION_KEYS.map((key) => second.calibration[key]);
    new Float64Array(bytes.buffer, calibrationAt, numbers.length).set(numbers);
    bytes.set(second.gate?.layout.bytes ?? [], secondAt);
    bytes.set(second.judge.layout.bytes, judgeAt);
    bytes.set(checksum(bytes.subarray(0, end)), end);
  } else bytes.set(hexToBytes(sha256(bytes.subarray(0, end))), end);
  return bytes;
}

function readFirstStage({ buffer, byteOffset }: Uint8Array, features: number): Weights | undefined {
  const { keysAt, vectorsAt } = layout(features);
  const step = new DataView(buffer, byteOffset).getFloat32(16, true);
  const head = new Float32Array(buffer, byteOffset + HEADER_BYTES, HEAD_SIZE).slice();
  if (![step, ...head].every((value) => Math.abs(value) < LARGEST_WEIGHT)) return undefined;
  const keys = new Int32Array(buffer, byteOffset + keysAt, features);
  const stored = { keys, vectors: new Int8Array(buffer, byteOffset + vectorsAt, features * WIDTH), step, head };
  const weights = simdWeights(stored) ?? plainWeights(stored);
  return weights.vocabulary.isCrowded ? undefined : weights;
}

function readFormat1(bytes: Uint8Array, features: number): Stages | undefined {
  const { firstEnd } = layout(features);
  if (bytes.length !== firstEnd + DIGEST_BYTES) return undefined;
  if (sha256(bytes.subarray(0, firstEnd)) !== bytesToHex(bytes.subarray(firstEnd))) return undefined;
  return readFirstStage(bytes, features);
}

function readBothStages(bytes: Uint8Array, features: number, hasGate: boolean): Stages | undefined {
  const { calibrationAt, secondAt } = layout(features);
  const end = bytes.length - CHECKSUM_BYTES;
  const gate = hasGate ? readGateLayout(bytes.subarray(secondAt, end)) : undefined;
  const judge = readLayout(bytes.subarray(secondAt + (gate?.bytes.length ?? 0), end));
  if (!judge || (hasGate && gate?.inputs !== judge.width)) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (checksum(bytes.subarray(0, end)).some((byte, index) => byte !== bytes[end + index])) return undefined;
  const calibration = {} as Calibration;
  for (const [index, key] of CALIBRATION_KEYS.entries())
    calibration[key] = view.getFloat64(calibrationAt + 8 * index, true);
  const first = !calibrationProblem(calibration) && readFirstStage(bytes, features);
  return first
    ? { ...first, second: { judge: new Judge(judge), gate: gate && new Gate(gate, judge), calibration } }
    : undefined;
}

/** The result keeps views of `bytes`. */
export function decodeWeights(bytes: Uint8Array, name: string): Stages {
  function refuse(problem: string, hint: string): never {
    throw new BrowseSafeError('bad_weights', `${name} ${problem}`, { hint });
  }
  if (
    bytes.length < HEADER_BYTES ||
    bytes.length > LARGEST_FILE ||
    String.fromCharCode(...bytes.subarray(0, 8)) !== MAGIC
  ) {
    refuse('is not a weights file', 'Give a file that "browsesafe train" wrote. A Git LFS pointer is not one.');
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [format, features] = [view.getUint32(8, true), view.getUint32(12, true)];
  if (format < 1 || format > NEWEST_FORMAT) {
    const hint = 'Upgrade browsesafe-ts, or train it again with this release.';
    refuse(`has weights of format ${format}, and this release reads formats 1 to ${NEWEST_FORMAT}`, hint);
  }
  // A typed array cannot start at just any byte.
  const source = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  const stages =
    features <= MOST_FEATURES &&
    (format === 1 ? readFormat1(source, features) : readBothStages(source, features, format === 3));
  return stages || refuse('is damaged or incomplete', 'Copy it again in binary mode, or train it again.');
}
