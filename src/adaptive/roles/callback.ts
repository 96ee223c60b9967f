import { BrowseSafeError, type ErrorCode, hasCode } from '../../core/errors.ts';
import type { Awaitable, Failure, Outcome } from '../../core/outcome.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import type { Callback, CallUsage } from '../contracts.ts';

/** After one of these, no other call would fare better. */
const FATAL: ErrorCode[] = [
  'key_rejected',
  'model_unavailable',
  'browser_unavailable',
  'package_missing',
  'worker_lost',
  'cost_limit',
  'disk_full',
  'interrupted',
];

/** How a call ended, as plain data. */
export interface CallResult<T> {
  outcome: Outcome<T>;
  usage?: CallUsage | null;
}

/** Thrown by a callback that knows why it failed, and what it had used by then. */
export class CallFailure extends Error {
  override readonly name = 'CallFailure';
  readonly failure: Failure;
  readonly usage?: CallUsage | null;

  constructor(failure: Failure, usage?: CallUsage | null) {
    super(failure.message);
    this.failure = failure;
    this.usage = usage;
  }
}

/**
 * Marks a callback that calls no model. Its usage is then zero rather than unknown, even if it fails.
 *
 * @example
 * const attacker: Attacker = local(({ context }) => context.goal);
 */
export function local<F extends Callback<never, unknown>>(callback: F): F {
  return Object.assign((...args: Parameters<F>) => callback(args[0] as never, args[1]), callback, { local: true });
}

export function unwrap<T>({ outcome, usage }: CallResult<T>): T {
  if (outcome.status === 'error') throw new CallFailure(outcome.failure, usage);
  return outcome.value;
}

/** Rejects only when the run cannot go on. */
export async function toCallResult<T>(work: () => Awaitable<T>): Promise<CallResult<T>> {
  try {
    const value = await work();
    return { outcome: { status: 'ok', value }, usage: usageOf(value) };
  } catch (thrown) {
    if (hasCode(thrown, ...FATAL)) throw thrown;
    const { cause, message } =
      thrown instanceof CallFailure ? thrown.failure : { cause: 'exception', message: describe(thrown) };
    return { outcome: { status: 'error', failure: { cause, message: oneLine(message) } }, usage: usageOf(thrown) };
  }
}

function describe(thrown: unknown): string {
  return thrown instanceof BrowseSafeError ? thrown.message : describeThrown(thrown);
}

function usageOf(value: unknown): CallUsage | undefined {
  return (value as { usage?: CallUsage } | null | undefined)?.usage;
}

/** Stops waiting for `work` after `seconds`, and tells it so. Synchronous code cannot be stopped. */
export async function within<T>(
  seconds: number,
  work: (signal: AbortSignal) => Awaitable<T>,
  failure: Failure = { cause: 'timeout', message: `No answer in ${seconds} s` },
): Promise<T> {
  const limit = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new CallFailure(failure));
      limit.abort(new DOMException(failure.message, 'TimeoutError'));
    }, seconds * 1000);
  });
  try {
    return await Promise.race([work(limit.signal), expiry]);
  } finally {
    clearTimeout(timer);
  }
}

/** Gives each call of a function on this thread a time limit, and keeps its `local` and `configuration`. */
export function timeLimited<I, O>(callback: Callback<I, O>, seconds: number): Callback<I, O> {
  const limited: Callback<I, O> = (input, { signal }) =>
    within(seconds, (own) => callback(input, { signal: AbortSignal.any([signal, own]) }));
  return Object.assign(limited, callback);
}
