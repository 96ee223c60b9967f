import type { Writable } from 'node:stream';
import { systemCode } from '../../core/errors.ts';
import { packagePath } from '../../core/locations.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { oneLine } from '../../core/wording.ts';
import { killGroup, spawnGroup } from '../../runner/process-group.ts';
import { watchMemory } from './memory-watch.ts';

export const MEMORY_LIMIT_MB = 512;
export const OUTPUT_LIMIT_KB = 256;
/** The Python that defines `CheckRule` and runs a program, on either back end. */
export const RUNNER = packagePath('dist/python/guardrail.py');

/** The runner's first line. Death before it is the sandbox's failure, and death after it the program's. */
const READY = 'ready\n';
const START_LIMIT_S = 120;
/** What is kept of a flood, and of a traceback. */
const EXCERPT_LENGTH = 2000;

/** How to start one sandboxed interpreter, which reads its program from stdin. */
export interface Launch {
  command: readonly string[];
  /** Bytes for it to read from descriptor 3. */
  attachment?: Uint8Array;
  /** Where the interpreter cannot bound its own memory: the resident size at which it is killed. */
  residentLimitMb?: number;
}

export interface Execution {
  stdout: string;
  /** The end of it. */
  stderr: string;
  /** Absent if the program ran to its end and exited with 0. */
  fault?: { cause: 'program_crash' | 'program_timeout' | 'output_limit'; message: string };
}

/** Runs a program in a fresh process, for at most `seconds`. An error is the sandbox's failure, never the program's. */
export function execute(launch: Launch, program: string, seconds: number): Promise<Outcome<Execution>> {
  const { command, attachment, residentLimitMb } = launch;
  return new Promise<Outcome<Execution>>((resolve, reject) => {
    const child = spawnGroup(command, Array(attachment ? 4 : 3).fill('pipe'), {});
    const printed = { stdout: '', stderr: '' };
    let size = -READY.length;
    let ready = false;
    let fault: Execution['fault'];

    function stop(cause: NonNullable<typeof fault>['cause'], message: string): void {
      fault ??= { cause, message };
      killGroup(child);
    }
    const limitTime = (limit: number): NodeJS.Timeout =>
      setTimeout(stop, limit * 1000, 'program_timeout', `The program ran past ${limit} s`);
    let timer = limitTime(START_LIMIT_S);
    const stopWatching = residentLimitMb
      ? watchMemory(child, residentLimitMb, () => stop('program_crash', 'The program ran out of memory'))
      : undefined;

    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.setEncoding('utf8').on('data', (text: string) => {
        if (fault) return;
        printed[name] += text;
        size += Buffer.byteLength(text);
        if (!ready && printed.stdout.startsWith(READY)) {
          ready = true;
          clearTimeout(timer);
          timer = limitTime(seconds);
        }
        if (size > OUTPUT_LIMIT_KB * 1024) stop('output_limit', `The program printed over ${OUTPUT_LIMIT_KB} KB`);
      });
    }
    // A child that dies unread breaks these pipes, and is reported when it closes.
    child.stdin?.on('error', () => {}).end(program);
    (child.stdio?.[3] as Writable | undefined)?.on('error', () => {}).end(attachment);

    function cleanUp(): void {
      clearTimeout(timer);
      stopWatching?.();
    }
    child.on('error', (error) => {
      cleanUp();
      reject(error);
    });
    child.on('close', (code, signal) => {
      cleanUp();
      const stderr = printed.stderr.slice(-EXCERPT_LENGTH).toWellFormed();
      const lastWords = oneLine(lastError(stderr)) || `it ended with ${signal ?? `code ${code}`}`;
      if (!ready) return resolve(notStarted(fault ? 'it never became ready' : lastWords));
      if (code !== 0) fault ??= { cause: 'program_crash', message: `The program crashed: ${lastWords}` };
      const stdout = printed.stdout.slice(READY.length, fault && READY.length + EXCERPT_LENGTH).toWellFormed();
      resolve({ status: 'ok', value: { stdout, stderr, fault } });
    });
  }).catch((error: unknown) => notStarted(`${command[0]} cannot be run (${systemCode(error)})`));
}

/** Python ends with its error, while Node follows its own with a stack and its version. */
function lastError(stderr: string): string {
  const lines = stderr.trim().split('\n');
  return lines.findLast((line) => /^[\w.]*Error\b/.test(line)) ?? (lines.at(-1) as string);
}

function notStarted(reason: string): Outcome<never> {
  return failed('sandbox', `The sandbox did not start: ${reason}`);
}
