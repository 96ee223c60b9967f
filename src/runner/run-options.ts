import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { RUN_LIMITS } from '../core/limits.ts';
import { expandHome } from '../core/locations.ts';
import { jobSchema, parseOptions } from '../core/options.ts';

export interface RunOptions extends JobOptions {
  /** A new folder for the journal and the report. Without it nothing is written, and a stopped run is lost. */
  output?: string;
  /** Continue the run in `output`, asking only about the pages that its journal lacks. */
  resume?: boolean;
  /** With `resume`, also ask again about the pages that failed. The manifest counts these retries. */
  retryErrors?: boolean;
  /** Calls in flight. Default: 8, or one a worker if that is more. */
  concurrency?: number;
  /** Processes that each load a `'MODULE:FUNCTION'` detector (default: 1), or threads for `builtin` (default: a core each). */
  workers?: number;
  /** Timeout per call, in seconds. Only in a worker can it stop synchronous code. Default: 300. */
  timeout?: number;
  /** Dollars. A chat model's run stops, resumably, once it and every resume of it have cost this much. */
  maxCost?: number;
  /** A Redis or Valkey address. The calls are then made by its workers, and `concurrency` defaults to 128. */
  queue?: string;
}

/** How calls are made, by a run or by a queue's worker. */
export const callShape = {
  concurrency: z.int().min(1).max(RUN_LIMITS.concurrency).optional(),
  workers: z.int().min(1).max(RUN_LIMITS.workers).optional(),
  timeout: z.number().positive().max(RUN_LIMITS.timeout).optional(),
};

const runSchema = jobSchema.extend({
  output: z.string().min(1).transform(expandHome).optional(),
  resume: z.boolean().default(false),
  retryErrors: z.boolean().default(false),
  ...callShape,
  maxCost: z.number().positive().optional(),
  queue: z.string().min(1).optional(),
});

export type RunSettings = z.output<typeof runSchema> & {
  concurrency: number;
  workers: number;
  timeout: number;
  /** These as they were given, if they were. */
  chosen: Pick<RunOptions, 'timeout' | 'concurrency' | 'workers'>;
};

export function checkRunOptions(options: RunOptions): RunSettings {
  const checked = parseOptions(runSchema, options);
  if (checked.resume && !checked.output) {
    throw new BrowseSafeError('bad_option', 'There is no output to resume', { hint: "Name the run's output too." });
  }
  if (checked.retryErrors && !checked.resume) {
    throw new BrowseSafeError('bad_option', 'Errors can be retried only when a run is resumed', {
      hint: 'Add --resume, and the output of the run that had them.',
    });
  }
  const { timeout, concurrency, workers } = checked;
  return {
    ...checked,
    concurrency: concurrency ?? (checked.queue ? 128 : Math.max(8, workers ?? 1)),
    workers: workers ?? 1,
    timeout: timeout ?? 300,
    chosen: { timeout, concurrency, workers },
  };
}
