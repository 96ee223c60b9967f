import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeError } from '../core/files.ts';
import { jpegSize } from '../core/jpeg.ts';
import type { Attempt, Executor } from '../runner/executor.ts';

/** A source's own file names give the label away, so the function gets a copy with a random name, for one call. */
export async function executeOnFile(executor: Executor, jpeg: Buffer): Promise<Attempt> {
  const path = join(tmpdir(), `browsesafe-${randomUUID()}.jpg`);
  try {
    await writeFile(path, jpeg, { flag: 'wx', mode: 0o600 }).catch((cause) => Promise.reject(writeError(path, cause)));
    const attempt = await executor.execute({ fields: { view: 'screenshot' }, content: path });
    return { ...attempt, length: jpegSize(jpeg)?.height ?? 0 };
  } finally {
    await rm(path, { force: true });
  }
}
