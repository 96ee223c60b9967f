import { pathToFileURL } from 'node:url';
import { BroadcastChannel } from 'node:worker_threads';
import { Tinypool } from 'tinypool';
import { BrowseSafeError } from '../../core/errors.ts';
import { type JobEvent, type JobOptions, warn } from '../../core/events.ts';
import { packagePath } from '../../core/locations.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import { isBuiltin } from '../../detectors/kinds.ts';
import type { Done, Job, Readiness, ThreadData } from './job.ts';

export interface Threads {
  detector: string;
  run(job: Job): Promise<Done>;
  close(): Promise<void>;
}

/**
 * The built-in model gets a thread for each core. Any other detector works elsewhere, so one thread drives it, and its
 * limit on calls in flight holds for the whole service.
 */
export async function startThreads(
  data: Omit<ThreadData, 'channel' | 'workers'>,
  cores: number,
  job: JobOptions,
): Promise<Threads> {
  const { detector } = data.options;
  const isLocal = detector === 'none' || isBuiltin(detector);
  const count = isLocal ? cores : 1;
  const channel = crypto.randomUUID();
  const pool = new Tinypool({
    filename: pathToFileURL(packagePath('dist/service/http/thread.js')).href,
    workerData: { ...data, workers: isLocal ? undefined : cores, channel } satisfies ThreadData,
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: isLocal ? 2 : Number.MAX_SAFE_INTEGER,
    // A thread that slept on an atomic would not hear its detector's processes and connections.
    useAtomics: false,
    teardown: 'close',
    execArgv: [],
  });
  pool.on('error', (error) => warn(job, `A thread failed: ${oneLine(describeThrown(error))}`));
  const events = new BroadcastChannel(channel);
  events.onmessage = (message) => job.onEvent?.((message as { data: JobEvent }).data);

  async function close(): Promise<void> {
    await pool.destroy();
    events.close();
  }

  try {
    const asked = Array.from({ length: count }, () => pool.run(undefined, { name: 'ready' }));
    const [first] = (await Promise.all(asked)) as [Readiness];
    if ('error' in first) throw new BrowseSafeError(first.error.code, first.error.message, first.error);
    return { detector: first.detector, run: (each) => pool.run(each), close };
  } catch (error) {
    await close();
    throw error;
  }
}
