import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';

/** Small enough to stay in the processor's cache between the read and the hash. */
const BLOCK_SIZE = 256 * 1024;

export function hashFile(path: string, onRead?: (bytes: number) => void): string {
  const hash = createHash('sha256');
  const block = Buffer.allocUnsafeSlow(BLOCK_SIZE);
  const file = openSync(path, 'r');
  try {
    for (let count = readSync(file, block); count > 0; count = readSync(file, block)) {
      hash.update(block.subarray(0, count));
      onRead?.(count);
    }
  } finally {
    closeSync(file);
  }
  return hash.digest('hex');
}
