import type { Executor } from '../../runner/executor.ts';
import { findUserFunction } from '../../runner/user-function.ts';
import { type PoolOptions, WorkerPool } from '../../runner/worker-pool.ts';

/** Workers for one of our own programs, started when they are first needed. `loadHint` is for one that fails to load. */
export function lazyPool(
  program: string,
  options: PoolOptions,
  loadHint?: string,
): Executor & { ready(): Promise<void> } {
  let starting: Promise<WorkerPool> | undefined;
  const started = (): Promise<WorkerPool> => {
    starting ??= findUserFunction(program).then(
      (found) => new WorkerPool({ ...found, ...(loadHint && { loadHint }) }, options),
    );
    return starting;
  };
  return {
    ready: async () => void (await (await started()).loaded()),
    execute: async (call) => (await started()).execute(call),
    close: async () => (await starting?.catch(() => undefined))?.close(),
  };
}
