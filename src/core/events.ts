import { BrowseSafeError } from './errors.ts';
import { nodeModule } from './runtime.ts';

/** What a job has to say while it works. The library prints none of it. */
export type JobEvent =
  | {
      type: 'progress';
      stage: string;
      done: number;
      total: number;
      unit: 'bytes' | 'pages' | 'pairs' | 'samples' | 'trials';
    }
  | { type: 'warning'; message: string; code?: 'no_worker' }
  /** Text that a detector's own process printed. */
  | { type: 'output'; text: string };

export interface JobOptions {
  /** Stops the job. Calls in flight finish and are journalled first. */
  signal?: AbortSignal;
  onEvent?: (event: JobEvent) => void;
}

export function warn({ onEvent }: JobOptions, message: string): void {
  onEvent?.({ type: 'warning', message });
}

export function throwIfStopped({ signal }: JobOptions): void {
  if (signal?.aborted) throw interruption();
}

export function interruption(): BrowseSafeError {
  return new BrowseSafeError('interrupted', 'Interrupted', { hint: 'Resume the run to finish it.' });
}

/** Stops waiting for `work` when the job is stopped. */
export function unlessStopped<T>(work: Promise<T>, { signal }: JobOptions): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(interruption());
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop, { once: true });
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', stop));
  });
}

/** Rejects early if the job is stopped. */
export function sleep(ms: number, job: JobOptions = {}): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  const waiting = new Promise<void>((wake) => {
    timer = setTimeout(wake, ms);
  });
  return unlessStopped(waiting, job).finally(() => clearTimeout(timer));
}

/** Lets timers and finished requests go first. */
export function nextTurn(): Promise<void> {
  return new Promise((resume) => (globalThis.setImmediate ?? setTimeout)(resume));
}

/** Runs `work` with a signal that also fires if `work` fails, so that its first failure stops whatever else it began. */
export async function withScope<T>(job: JobOptions, work: (job: JobOptions) => Promise<T>): Promise<T> {
  const scope = new AbortController();
  const signal = job.signal ? AbortSignal.any([job.signal, scope.signal]) : scope.signal;
  nodeModule?.('node:events').setMaxListeners(0, signal); // Every request that is waiting listens to it.
  try {
    return await work({ signal, onEvent: job.onEvent });
  } catch (error) {
    scope.abort();
    throw job.signal?.aborted && !(error instanceof BrowseSafeError) ? interruption() : error;
  }
}
