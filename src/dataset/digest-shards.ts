import { once } from 'node:events';
import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import pMap from 'p-map';
import { type JobOptions, throwIfStopped } from '../core/events.ts';
import { readCachedJson, writeWhole } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { cacheFolder, packagePath } from '../core/locations.ts';
import { hashFile } from './hash-file.ts';
import type { ShardDigest } from './origin.ts';

/** Below this, hashing a file is quicker than starting a thread for it, and not worth remembering. */
const LARGE_FILE = 16 * 2 ** 20;
const THREAD_LIMIT = 4;
const PROGRESS_INTERVAL_MS = 100;
/** File times are coarse, so a file changed this recently could change again and keep them. */
const SETTLING_MS = 2000;

interface LocalShard {
  name: string;
  path: string;
  bytes: number;
}

/** The SHA-256 of each shard. Large ones are hashed in parallel, and remembered until they change. */
export async function digestShards(shards: readonly LocalShard[], job: JobOptions): Promise<ShardDigest[]> {
  const counter = new BigInt64Array(new SharedArrayBuffer(8));
  const total = shards.reduce((sum, { bytes }) => sum + bytes, 0);
  const report = (done: number): void =>
    job.onEvent?.({ type: 'progress', stage: 'Hashing', done, total, unit: 'bytes' });
  const ticker = setInterval(() => report(Number(Atomics.load(counter, 0))), PROGRESS_INTERVAL_MS);
  const threads = new HashThreads(counter, job);

  async function digest({ name, path, bytes }: LocalShard): Promise<ShardDigest> {
    await nextTurn();
    throwIfStopped(job);
    if (bytes >= LARGE_FILE) return { name, sha256: await hashLargeFile(path, counter, threads), bytes };
    Atomics.add(counter, 0, BigInt(bytes));
    return { name, sha256: hashFile(path), bytes };
  }
  try {
    return await pMap(shards, digest, { concurrency: Math.min(THREAD_LIMIT, availableParallelism()) });
  } finally {
    clearInterval(ticker);
    report(total);
    threads.close();
  }
}

/** Starting a thread costs half as much as hashing a shard, so each serves many. */
class HashThreads {
  private readonly counter: BigInt64Array;
  private readonly job: JobOptions;
  private readonly idle: Worker[] = [];
  private isClosed = false;

  constructor(counter: BigInt64Array, job: JobOptions) {
    this.counter = counter;
    this.job = job;
  }

  async hash(path: string): Promise<string> {
    const thread =
      this.idle.pop() ??
      new Worker(packagePath('dist/dataset/hash-thread.js'), { workerData: this.counter, execArgv: [] });
    thread.postMessage(path);
    try {
      const [hash] = await once(thread, 'message', { signal: this.job.signal });
      return hash;
    } finally {
      this.idle.push(thread);
      if (this.isClosed) this.close();
    }
  }

  /** A thread that is still at work ends when its file does, or when the job stops. */
  close(): void {
    this.isClosed = true;
    for (const thread of this.idle.splice(0)) void thread.terminate();
  }
}

async function hashLargeFile(path: string, counter: BigInt64Array, threads: HashThreads): Promise<string> {
  const { size, ino, mtimeNs, ctimeNs, ctimeMs } = statSync(path, { bigint: true });
  const state = [size, ino, mtimeNs, ctimeNs].join();
  const settled = Date.now() - Number(ctimeMs) > SETTLING_MS;
  const note = join(cacheFolder(), 'v1', 'digests', `${sha256(resolve(path))}.json`);
  const known = (await readCachedJson(note)) as { state?: string; hash?: string } | null | undefined;
  if (known?.state === state && known.hash) {
    Atomics.add(counter, 0, size);
    return known.hash;
  }

  const hash = await threads.hash(path);
  // A cache that cannot be written only costs the next run some time.
  if (settled) await writeWhole(note, JSON.stringify({ state, hash })).catch(() => {});
  return hash;
}
