import { fastestWorkspace } from './judge/workspace.ts';

export const CHECKSUM_BYTES = 8;
/** The kernel reads only its own memory, so the file passes through a part of it that stays in the processor's cache. */
const WINDOW_BYTES = 2 ** 15;

/** Fletcher's two sums over 32-bit words, for a multiple of 16 bytes. SHA-256 takes many times as long. */
export function checksum(bytes: Uint8Array): Uint8Array {
  const { buffer, kernels } = fastestWorkspace(WINDOW_BYTES + CHECKSUM_BYTES);
  const memory = new Uint8Array(buffer);
  for (let at = 0; at < bytes.length; at += WINDOW_BYTES) {
    const part = bytes.subarray(at, at + WINDOW_BYTES);
    memory.set(part);
    kernels.addToChecksum(WINDOW_BYTES, 0, part.length / 4);
  }
  return memory.slice(WINDOW_BYTES, WINDOW_BYTES + CHECKSUM_BYTES);
}
