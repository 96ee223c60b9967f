import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { nextTurn } from '../core/events.ts';
import { packagePath } from '../core/locations.ts';
import type { TextPage } from '../pages/segments/sentences.ts';
import type { default as scan, ThreadJob } from './builtin-thread.ts';

/** Threads that were started by demand end after this long without work, which frees their memory. */
const IDLE_MS = 60_000;
/** Each holds its own copy of the second stage, and one guard rarely has more pages waiting than this. */
const MOST_THREADS = 8;
/** Copying all the weights at once would hold up the caller's timers. */
const BYTES_A_TURN = 2 ** 22;

export interface Threads {
  scan(page: TextPage): Promise<ReturnType<typeof scan>>;
  close(): Promise<void>;
}

/** Guards on the same weights share the threads that demand starts, so a guard for each request costs no more than one. */
const onDemand = new WeakMap<Uint8Array, Promise<Tinypool>>();

/**
 * `count` threads, or as many as there is work for. The model is our own code and its work is bounded, so it needs none
 * of the isolation of worker processes.
 */
export async function startThreads(
  { weights, stages }: Omit<ThreadJob, 'page'> & { weights: Uint8Array },
  count?: number,
): Promise<Threads> {
  const starting = (count === undefined && onDemand.get(weights)) || createPool(weights, count);
  if (count === undefined) onDemand.set(weights, starting);
  const pool = await starting.catch((error: unknown) => {
    onDemand.delete(weights);
    throw error;
  });
  return { scan: (page) => pool.run({ page, stages }), close: async () => void (count && (await pool.destroy())) };
}

async function createPool(weights: Uint8Array, count: number | undefined): Promise<Tinypool> {
  const shared = new Uint8Array(new SharedArrayBuffer(weights.length));
  for (let at = 0; at < weights.length; at += BYTES_A_TURN) {
    shared.set(weights.subarray(at, at + BYTES_A_TURN), at);
    await nextTurn();
  }
  return new Tinypool({
    filename: pathToFileURL(packagePath('dist/detectors/builtin-thread.js')).href,
    workerData: shared,
    minThreads: count ?? 0,
    maxThreads: count ?? Math.min(availableParallelism(), MOST_THREADS),
    idleTimeout: IDLE_MS,
    // The host's own flags, such as --input-type or a loader, are not meant for these.
    execArgv: [],
  });
}
