import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from 'bullmq';
import pLimit from 'p-limit';
import { z } from 'zod';
import { interruption, type JobOptions } from '../../core/events.ts';
import { jobSchema } from '../../core/options.ts';
import { callShape } from '../run-options.ts';
import { connect } from './connection.ts';
import type { JobData, Service } from './service.ts';

/** A lost worker's jobs move on within 14 s, and a live one may block its thread for 8 s without being taken for lost. */
const LEASE = { lockDuration: 10_000, lockRenewTime: 2000, stalledInterval: 2000 };
/** How often one job may lose its worker and still be sent again. */
export const MOST_LOST_WORKERS = 3;
const RETRY_MS = 500;

export interface WorkerOptions extends JobOptions {
  /** The address of a Redis or Valkey server, such as `redis://127.0.0.1:6379`. */
  queue: string;
  /** Calls in flight on this worker. Default: 8, or one a process if that is more. */
  concurrency?: number;
  /** Processes that each load a `'MODULE:FUNCTION'`. Default: 1. */
  workers?: number;
  /** Timeout per call, in seconds. Default: 300. */
  timeout?: number;
}

export const workerSchema = jobSchema.extend({ queue: z.string().min(1), ...callShape });

/**
 * Answers a service's jobs until the signal fires, then finishes those in hand, and returns how many it answered.
 * If `answer` rejects, as with a bad key, no job would fare better here: that one goes back, and this rejects too.
 */
export async function serveQueue(
  service: Service,
  answer: (request: unknown) => Promise<unknown>,
  { queue, concurrency, signal, onEvent }: { queue: string; concurrency: number } & JobOptions,
): Promise<{ answered: number }> {
  const connection = await connect(queue, service, { onEvent });
  const { Worker, WaitingError } = connection.bullmq;
  const errors: unknown[] = [];
  const inTurn = pLimit(concurrency);
  let closing: Promise<void> | undefined;
  let answered = 0;
  let stop = (): void => {};

  async function work(job: Job<JobData>, token?: string): Promise<void> {
    // Its last worker was lost between answering and saying so.
    if ('answer' in job.data) return;
    const { request } = job.data;
    let data: JobData;
    try {
      data = { answer: await inTurn(() => (closing ? Promise.reject(interruption()) : answer(request))) };
    } catch (error) {
      if (!closing) errors.push(error);
      stop();
      await job.moveToWait(token);
      throw new WaitingError();
    }
    await job.updateData(data);
    answered++;
  }

  const options = {
    ...connection.options,
    ...LEASE,
    // Some jobs are held in readiness, so that no call waits for a trip to Redis.
    concurrency: concurrency + Math.floor(concurrency / 2),
    maxStalledCount: MOST_LOST_WORKERS,
    runRetryDelay: RETRY_MS,
  };
  const worker = new Worker<JobData>(connection.queueName, work, options);
  worker.on('error', () => {}); // It reconnects, and a job that it could not finish is sent again.
  onEvent?.({ type: 'output', text: `Serving ${service.name} at ${connection.shown}, ${concurrency} at a time.\n` });

  await new Promise<void>((stopped) => {
    stop = () => {
      closing ??= worker.close().catch(() => {});
      stopped();
    };
    signal?.addEventListener('abort', stop, { once: true });
    if (signal?.aborted) stop();
  });
  // With Redis away, an answer could not be delivered anyway.
  for (let done = false; !done && connection.redis.status === 'ready'; ) {
    done = await Promise.race([closing?.then(() => true) ?? true, sleep(RETRY_MS, false)]);
  }
  await connection.close(async () => closing);
  if (errors.length > 0) throw errors[0];
  return { answered };
}
