import { closeSync, readSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { openUnnamedFile, writeAll } from '../core/descriptors.ts';
import { writeError } from '../core/files.ts';

const MEMORY_LIMIT = 32 * 2 ** 20;

/** Holds pages until they are wanted: in memory up to a limit, and past it in a temporary file that has no name. */
export class Spool {
  private readonly memoryLimit: number;
  private inMemory = 0;
  private file?: number;
  private fileSize = 0;

  constructor(memoryLimit = MEMORY_LIMIT) {
    this.memoryLimit = memoryLimit;
  }

  /** Returns the function that gives the bytes back, to be called once. */
  keep(bytes: Buffer): () => Buffer {
    const { length } = bytes;
    if (this.inMemory + length > this.memoryLimit) return this.recall(this.spill(bytes), length);
    this.inMemory += length;
    const copy = Buffer.from(bytes); // The original may be a window on a whole row group.
    return () => {
      this.inMemory -= length;
      return copy;
    };
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
  }

  private spill(bytes: Buffer): number {
    const position = this.fileSize;
    try {
      this.file ??= openUnnamedFile();
      writeAll(this.file, bytes, position);
    } catch (cause) {
      throw writeError(`a temporary file in ${tmpdir()}`, cause);
    }
    this.fileSize += bytes.length;
    return position;
  }

  private recall(position: number, length: number): () => Buffer {
    return () => {
      const bytes = Buffer.alloc(length);
      readSync(this.file as number, bytes, 0, length, position);
      return bytes;
    };
  }
}
