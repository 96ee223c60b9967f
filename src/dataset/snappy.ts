import { createRequire } from 'node:module';
import type { Compressors } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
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

/** Below this, a trip through the thread pool costs more than the work. */
const LARGE_PAGE = 64 * 1024;

/** For each chunk, its pages that are already decompressed, by their offset. */
const unpacked = new WeakMap<ArrayBufferLike, Map<number, Uint8Array>>();
/** Memory that was allocated here, and so is safe to free. */
const owned = new WeakSet<ArrayBufferLike>();

/**
 * Decompresses a chunk's large pages on the thread pool. hyparquet can only do it synchronously, and workers would sit
 * idle meanwhile. It finds the results through `CODECS`, and does any other page itself.
 */
export async function unpackAhead(chunk: ArrayBuffer): Promise<void> {
  if (!addon || chunk.byteLength < LARGE_PAGE) return;
  const pages = new Map<number, Uint8Array>();
  const reader = { view: new DataView(chunk), offset: 0 };
  while (reader.offset < chunk.byteLength - 1) {
    const { type, compressed_page_size: size } = parquetHeader(reader);
    const page = new Uint8Array(chunk, reader.offset, size);
    reader.offset += size;
    // A version 2 page begins with bytes that are not compressed.
    if (size < LARGE_PAGE || type === 'DATA_PAGE_V2') continue;
    // Without the copy the memory stays the addon's, and only a full collection gives it back.
    const bytes = (await addon.uncompress(page, { copyOutputData: true })) as Buffer;
    pages.set(page.byteOffset, bytes);
    if (bytes.length === bytes.buffer.byteLength) owned.add(bytes.buffer);
  }
  unpacked.set(chunk, pages);
}

function takeUnpacked(page: Uint8Array): Uint8Array | undefined {
  const pages = unpacked.get(page.buffer);
  const bytes = pages?.get(page.byteOffset);
  pages?.delete(page.byteOffset);
  return bytes;
}

const unpack = PARQUET_CODECS.SNAPPY as NonNullable<Compressors['SNAPPY']>;

export const CODECS: Compressors = {
  ...PARQUET_CODECS,
  SNAPPY: (input, length) => takeUnpacked(input) ?? unpack(input, length),
};

/** Frees the decompressed pages that these cells are parts of. No cell of their chunk may be used again. */
export function freeCells(cells: readonly (Buffer | null)[]): void {
  for (const cell of cells) if (cell && owned.delete(cell.buffer)) free(cell);
}
