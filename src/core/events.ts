import { setMaxListeners } from 'node:events';
import { BrowseSafeError } from './errors.ts';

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

/** Runs `work` with a signal that also fires if `work` fails, so that its first failure stops whatever else it began. */
export async function withScope<T>(job: JobOptions, work: (job: JobOptions) => Promise<T>): Promise<T> {
  const scope = new AbortController();
  const signal = job.signal ? AbortSignal.any([job.signal, scope.signal]) : scope.signal;
  setMaxListeners(0, signal); // Every request that is waiting listens to it.
  try {
    return await work({ signal, onEvent: job.onEvent });
  } catch (error) {
    scope.abort();
    throw job.signal?.aborted && !(error instanceof BrowseSafeError) ? interruption() : error;
  }
}
