import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BrowseSafeError, hasCode } from '../../core/errors.ts';
import type { JobEvent, JobOptions } from '../../core/events.ts';
import { note } from '../display/terminal.ts';
import { commandLine, workerLine } from './command-line.ts';
import { runJob } from './job.ts';

/**
 * Runs a job that keeps a journal, and gives the exact command that continues it whenever it stops early.
 * With no `--output` the journal goes to a temporary folder, which is removed only once `show` has printed the result.
 */
export async function runResumable<T>(
  flags: { output?: string; resume?: boolean; retryErrors?: boolean },
  work: (job: JobOptions & { output?: string }) => Promise<T>,
  show: (result: T) => Promise<void>,
): Promise<T> {
  const scratch =
    flags.output === undefined && !flags.resume
      ? join(tmpdir(), `browsesafe-run-${randomBytes(6).toString('hex')}`)
      : undefined;

  function howToResume(...more: string[]): string {
    const added = [...(scratch ? ['--output', scratch] : []), ...(flags.resume ? [] : ['--resume']), ...more];
    return `Resume with: ${commandLine([...process.argv.slice(2), ...added])}`;
  }

  /** Whether the run got as far as its pages, and so has something to resume. */
  let asked = false;
  function watched({ signal, onEvent }: JobOptions): Promise<T> {
    const watch = (event: JobEvent): void => {
      asked ||= event.type === 'progress' && event.stage === 'Asking';
      if (event.type === 'warning' && event.code === 'no_worker')
        note('warning', event.message, `Start: ${workerLine(flags)}`);
      else onEvent?.(event);
    };
    return work({ signal, onEvent: watch, output: flags.output ?? scratch });
  }

  try {
    const result = await runJob(watched, howToResume);
    asked = true;
    await show(result);
    if (scratch) rmSync(scratch, { recursive: true, force: true });
    return result;
  } catch (error) {
    if (!(asked && error instanceof BrowseSafeError) && !hasCode(error, 'interrupted', 'disk_full')) throw error;
    const { code, message, hint, cause } = error as BrowseSafeError;
    const resume = code === 'no_decision' && !flags.retryErrors ? howToResume('--retry-errors') : howToResume();
    const steps = code === 'interrupted' ? resume : `${hint}\n  ${resume}`;
    throw new BrowseSafeError(code, message, { hint: steps, cause });
  }
}
