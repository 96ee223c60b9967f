import { randomUUID } from 'node:crypto';
import { openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A temporary file that is deleted as soon as it is open, so no gated page outlives the process. */
export function openUnnamedFile(): number {
  const path = join(tmpdir(), `browsesafe-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  rmSync(path);
  return file;
}

/** One write may take only some of the bytes. Without `position`, they go to the end of a file or down a pipe. */
export function writeAll(file: number, bytes: Buffer, position?: number): void {
  for (let sent = 0; sent < bytes.length; ) {
    sent += writeSync(file, bytes, sent, bytes.length - sent, position === undefined ? null : position + sent);
  }
}
