import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import type { Compressors } from 'hyparquet';
import { compressors, decompressLz4, decompressLz4Raw } from 'hyparquet-compressors';

type Decompress = (input: Uint8Array, length: number) => Uint8Array;

/** hyparquet-compressors 1.1 throws on the LZ4 block of an empty page, which every all-null column has. */
function orEmpty(decompress: Decompress): Decompress {
  return (input, length) => (length === 0 ? new Uint8Array(0) : decompress(input, length));
}

/** Node's own decoders, where it has them, are several times faster than the portable ones. */
function native(decompress: typeof gunzipSync): Decompress {
  return orEmpty((input, length) => decompress(input, { maxOutputLength: length }));
}

export const PARQUET_CODECS: Compressors = {
  ...compressors,
  GZIP: native(gunzipSync),
  BROTLI: native(brotliDecompressSync),
  LZ4: orEmpty(decompressLz4),
  LZ4_RAW: orEmpty(decompressLz4Raw),
};
