import { open } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { BrowseSafeError, systemCode } from '../core/errors.ts';
import { expandHome, statOf } from '../core/locations.ts';
import { readUserFile, unreadableFile } from '../core/text-file.ts';

/** A table's bytes, wherever they are. A range is half-open. */
export interface TableFile {
  name: string;
  size: number;
  read(range: { start: number; end: number }): Promise<Buffer>;
}

/** A path, or a file that is somewhere else, such as on the Hub. */
export type TableInput = string | TableFile;

const CHUNK_BYTES = 256 * 1024;
/** Each read of a remote file is a request. */
const READ_BYTES = 32 * CHUNK_BYTES;

export function extensionOf(name: string): string {
  return /\.(\w+)(\.gz)?$/.exec(name.toLowerCase())?.[1] ?? '';
}

export function isTableName(name: string): boolean {
  return /^([ct]sv|json|jsonl|ndjson|ya?ml|parquet)$/.test(extensionOf(name));
}

export function refusal(message: string, hint: string, cause?: unknown): BrowseSafeError {
  return new BrowseSafeError('file_unreadable', message, { hint, cause });
}

export function fileInMemory(name: string, bytes: Buffer): TableFile {
  return { name, size: bytes.length, read: async ({ start, end }) => bytes.subarray(start, end) };
}

/** A pipe can be read only once, so it is kept in memory. */
export async function toTableFile(input: TableInput, role: string): Promise<TableFile> {
  if (typeof input !== 'string') return input;
  const path = expandHome(input);
  const stats = statOf(path);
  if (!stats?.isFile()) return fileInMemory(input, await readUserFile(input, role));
  return {
    name: input,
    size: stats.size,
    read: ({ start, end }) =>
      readRange(path, start, end).catch((cause: unknown) => {
        throw unreadableFile(input, role, cause);
      }),
  };
}

async function readRange(path: string, start: number, end: number): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(end - start), 0, end - start, start);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

async function* storedChunks(file: TableFile): AsyncGenerator<Buffer> {
  // The first read is short, since most callers want only the head.
  for (let start = 0, length = CHUNK_BYTES; start < file.size; start += length, length = READ_BYTES) {
    const bytes = await file.read({ start, end: Math.min(start + length, file.size) });
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
  }
}

/** The file's bytes in order, unpacked if it is gzip. */
export async function* byteChunks(file: TableFile): AsyncGenerator<Buffer> {
  const head = file.size < 2 ? undefined : await file.read({ start: 0, end: Math.min(CHUNK_BYTES, file.size) });
  if (head?.[0] !== 0x1f || head[1] !== 0x8b) return yield* storedChunks(file);
  try {
    yield* pipeline(Readable.from(storedChunks(file)), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } catch (cause) {
    if (!systemCode(cause)?.startsWith('Z_')) throw cause;
    throw refusal(`${file.name} is a gzip file that is damaged or cut short`, 'Download or compress it again.', cause);
  }
}
