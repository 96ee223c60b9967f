import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { packagePath } from '../core/locations.ts';
import type { TextPage } from '../pages/segments/sentences.ts';
import type { default as scan, ThreadData } from './builtin-thread.ts';

/** Threads that were started by demand end after this long without work, which frees their memory. */
const IDLE_MS = 60_000;
/** Each holds its own copy of the second stage, and one guard rarely has more pages waiting than this. */
const MOST_THREADS = 8;

export interface Threads {
  scan(page: TextPage): Promise<ReturnType<typeof scan>>;
  close(): Promise<void>;
}

/** The model is our own code and its work is bounded, so it needs none of the isolation of worker processes. */
export function startThreads({ weights, stages }: ThreadData, count?: number): Threads {
  const shared = new Uint8Array(new SharedArrayBuffer(weights.length));
  shared.set(weights);
  const pool = new Tinypool({
    filename: pathToFileURL(packagePath('dist/detectors/builtin-thread.js')).href,
    workerData: { weights: shared, stages },
    minThreads: count ?? 0,
    maxThreads: count ?? Math.min(availableParallelism(), MOST_THREADS),
    // The next page is at hand when one is done.
    concurrentTasksPerWorker: 2,
    idleTimeout: IDLE_MS,
    // The host's own flags, such as --input-type or a loader, are not meant for these.
    execArgv: [],
  });
  return { scan: (page) => pool.run(page), close: () => pool.destroy() };
}
