import { inspect } from 'node:util';
import { CommanderError } from 'commander';
import { BrowseSafeError, type ErrorCode } from '../core/errors.ts';
import { describeThrown, oneLine, withoutSecrets } from '../core/wording.ts';
import { note, printNote } from './display/terminal.ts';

export const EXIT = { done: 0, answerIsNo: 1, badInput: 2, couldNotRun: 3, interrupted: 130 } as const;

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Every other code is about the user's input. */
const EXITS: Partial<Record<ErrorCode, number>> = {
  hub_unavailable: EXIT.couldNotRun,
  key_rejected: EXIT.couldNotRun,
  model_unavailable: EXIT.couldNotRun,
  browser_unavailable: EXIT.couldNotRun,
  sandbox_unavailable: EXIT.couldNotRun,
  check_failed: EXIT.couldNotRun,
  server_unavailable: EXIT.couldNotRun,
  queue_unavailable: EXIT.couldNotRun,
  cost_limit: EXIT.couldNotRun,
  worker_lost: EXIT.couldNotRun,
  disk_full: EXIT.couldNotRun,
  no_decision: EXIT.couldNotRun,
  interrupted: EXIT.interrupted,
};

/** Prints the cause and the next step, and returns the exit code. */
export function reportError(error: unknown, debug: boolean): number {
  if (error instanceof CommanderError) return EXIT.badInput; // It has printed its own message.
  const known = error instanceof BrowseSafeError ? error : undefined;
  const message = known?.message ?? `Unexpected failure: ${oneLine(describeThrown(error))}`;
  note(known?.code === 'interrupted' ? 'stopped' : 'error', message, known?.hint ?? 'Add --debug to see where.');
  if (debug) printNote(`${withoutSecrets(trace(error))}\n`);
  return known ? (EXITS[known.code] ?? EXIT.badInput) : EXIT.couldNotRun;
}

/** Stacks alone: an error's other properties may hold a request's headers or a server's words. */
function trace(error: unknown): string {
  if (!(error instanceof Error)) return typeof error === 'string' ? error : inspect(error, { depth: 0 });
  return `${error.stack}${error.cause ? `\nCaused by: ${trace(error.cause)}` : ''}`;
}
