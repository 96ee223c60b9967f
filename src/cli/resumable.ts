import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BrowseSafeError, hasCode } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { statOf } from '../core/files.ts';
import { runJob } from './job.ts';

function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * Runs a job that keeps a journal, and gives the exact command that continues it whenever it stops early.
 * With no `--output` the journal goes to a temporary folder, which is removed once the job is done.
 */
export async function runResumable<T>(
  flags: { output?: string; resume?: boolean },
  work: (job: JobOptions & { output?: string }) => Promise<T>,
): Promise<T> {
  const scratch =
    flags.output === undefined && !flags.resume
      ? join(tmpdir(), `browsesafe-run-${randomBytes(6).toString('hex')}`)
      : undefined;

  function howToResume(): string {
    const added = [...(scratch ? ['--output', scratch] : []), ...(flags.resume ? [] : ['--resume'])];
    return `Resume with: browsesafe ${[...process.argv.slice(2), ...added].map(shellWord).join(' ')}`;
  }

  try {
    const result = await runJob((job) => work({ ...job, output: flags.output ?? scratch }), howToResume);
    if (scratch) rmSync(scratch, { recursive: true, force: true });
    return result;
  } catch (error) {
    const leftBehind = scratch !== undefined && statOf(scratch) !== undefined && error instanceof BrowseSafeError;
    if (!leftBehind && !hasCode(error, 'interrupted', 'disk_full', 'worker_lost')) throw error;
    const { code, message, hint, cause } = error as BrowseSafeError;
    const steps = code === 'interrupted' ? howToResume() : `${hint}\n  ${howToResume()}`;
    throw new BrowseSafeError(code, message, { hint: steps, cause });
  }
}
