import { type JobOptions, unlessStopped } from '../core/events.ts';
import { lazy } from '../core/lazy.ts';
import { importInstalled } from '../core/runtime.ts';
import type { Executor } from './executor.ts';
import type { PoolOptions, WorkerPool } from './worker-pool.ts';

export interface FunctionWorkers extends Executor {
  /** Resolves once the function has loaded, with its name and the SHA-256 of its module's file if it has one. */
  loaded(): Promise<{ name: string; sha256: string | null }>;
  batchSize?(): number;
}

/** Worker processes for `MODULE:FUNCTION`, started when first needed. If it fails to load, the next call starts anew. */
export function functionWorkers(
  spec: string,
  { loadHint, ...options }: PoolOptions & JobOptions & { loadHint?: string },
): FunctionWorkers {
  const closing = new AbortController();
  let running: WorkerPool | undefined;
  const started = lazy(
    async () => {
      const [{ findUserFunction }, { WorkerPool }] = await Promise.all([
        importInstalled<typeof import('./user-function.ts')>('runner/user-function', spec),
        importInstalled<typeof import('./worker-pool.ts')>('runner/worker-pool', spec),
      ]);
      const target = await findUserFunction(spec);
      const pool = new WorkerPool({ ...target, ...(loadHint && { loadHint }) }, options);
      try {
        // Loading may take minutes, and neither Ctrl-C nor close() should wait for that.
        const sha256 = await unlessStopped(unlessStopped(pool.loaded(), options), closing);
        running = pool;
        return { pool, about: { name: target.label, sha256 } };
      } catch (error) {
        await pool.close();
        throw error;
      }
    },
    ({ pool }) => pool.close(),
  );
  return {
    loaded: async () => (await started.get()).about,
    execute: async (call) => (await started.get()).pool.execute(call),
    batchSize: () => running?.batchSize() ?? 1,
    close() {
      closing.abort();
      return started.close();
    },
  };
}
