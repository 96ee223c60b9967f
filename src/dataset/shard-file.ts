import { closeSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';

/** Half-open. */
export interface ByteRange {
  start: number;
  end: number;
}

/** The bytes of a shard, wherever they are. */
export interface ShardFile {
  name: string;
  size: number;
  /** The buffer is the caller's own. */
  read(range: ByteRange): Promise<Buffer>;
  /** Only on a remote file: whether `read` can answer without the network. */
  holds?(range: ByteRange): boolean;
}

/** Python's order, by code point. */
export function byName(a: { name: string }, b: { name: string }): number {
  return Buffer.compare(Buffer.from(a.name), Buffer.from(b.name));
}

/** Reads synchronously: most chunks are a few hundred bytes, far less work than a trip through the thread pool. */
export function localFile(path: string, size: number, name = basename(path)): ShardFile {
  async function read({ start, end }: ByteRange): Promise<Buffer> {
    const bytes = Buffer.allocUnsafeSlow(end - start);
    const file = openSync(path, 'r');
    try {
      if (readSync(file, bytes, 0, bytes.length, start) < bytes.length) throw new Error('the file has shrunk');
    } finally {
      closeSync(file);
    }
    return bytes;
  }
  return { name, size, read };
}
