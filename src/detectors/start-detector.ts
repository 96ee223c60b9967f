import type { Detector } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { interruption, type JobOptions } from '../core/events.ts';
import { sha256 } from '../core/json.ts';
import { type Executor, inPlace } from '../runner/executor.ts';
import { findUserFunction } from '../runner/user-function.ts';
import { WorkerPool } from '../runner/worker-pool.ts';
import { PREDICTION_FIELDS } from './read-prediction.ts';

/** A function, which runs on this thread, or `'MODULE:FUNCTION'` in JavaScript or Python, which runs in workers. */
export type DetectorChoice = Detector | string;

/** What is known of the detector that gave a result. */
export interface DetectorRecord {
  name: string;
  /** Of its module's file, or of a function's own source text. What it imports or closes over is not covered. */
  sha256: string | null;
}

export interface StartedDetector {
  executor: Executor;
  /** Resolves once it can take calls. Loading goes on meanwhile, so other checks need not wait for it. */
  ready(): Promise<DetectorRecord>;
}

export async function startDetector(
  choice: DetectorChoice,
  { workers, timeout }: { workers?: number; timeout: number },
  { signal, onEvent }: JobOptions,
): Promise<StartedDetector> {
  if (typeof choice === 'string') {
    const target = await findUserFunction(choice);
    const pool = new WorkerPool(target, { workers: workers ?? 1, timeout, resultFields: PREDICTION_FIELDS, onEvent });
    const ready = (): Promise<DetectorRecord> =>
      new Promise((resolve, reject) => {
        if (signal?.aborted) reject(interruption());
        signal?.addEventListener('abort', () => reject(interruption()), { once: true });
        pool.loaded().then((hash) => resolve({ name: target.label, sha256: hash }), reject);
      });
    return { executor: pool, ready };
  }
  if (typeof choice !== 'function') {
    throw new BrowseSafeError(
      'bad_option',
      `The detector is ${choice === null ? 'null' : typeof choice}, not a function`,
      {
        hint: 'Pass a function from a page to a prediction, or "MODULE:FUNCTION".',
      },
    );
  }
  if ((workers ?? 1) > 1) {
    throw new BrowseSafeError('bad_option', 'A function cannot be handed to workers', {
      hint: 'Export it from a module, and pass "MODULE:FUNCTION".',
    });
  }
  const record = { name: choice.name || 'anonymous', sha256: sha256(String(choice)) };
  return { executor: inPlace(choice, timeout), ready: async () => record };
}
