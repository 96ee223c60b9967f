import { createRequire } from 'node:module';
import type { Compressors } from 'hyparquet';
import { free } from '../core/free.ts';
import { PARQUET_CODECS } from '../tables/codecs.ts';

/** The addon is twice as fast as WebAssembly, which serves where it has no build. */
const addon = ((): typeof import('snappy') | undefined => {
  try {
    return createRequire(import.meta.url)('snappy');
  } catch {
    return undefined;
  }
})();
const inWebAssembly = PARQUET_CODECS.SNAPPY as NonNullable<Compressors['SNAPPY']>;

/** Below this, neither the addon nor freeing is worth its call. */
export const LARGE_PAGE = 64 * 1024;

/** Memory that was allocated here, and so is safe to free. */
const owned = new WeakSet<ArrayBufferLike>();

function decompress(page: Uint8Array, length: number): Uint8Array {
  if (!addon || length < LARGE_PAGE) return inWebAssembly(page, length);
  // Without the copy the memory stays the addon's, and only a full collection gives it back.
  const bytes = addon.uncompressSync(page, { copyOutputData: true }) as Buffer;
  if (bytes.length === bytes.buffer.byteLength) owned.add(bytes.buffer);
  return bytes;
}

export const CODECS: Compressors = { ...PARQUET_CODECS, SNAPPY: decompress };

/** Frees the decompressed pages that these cells are parts of. No cell of their chunk may be used again. */
export function freeCells(cells: readonly (Buffer | null)[]): void {
  for (const cell of cells) if (cell && owned.delete(cell.buffer)) free(cell);
}
