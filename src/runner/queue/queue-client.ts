import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { resolve as absolute } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { JobType, Queue, QueueEvents } from 'bullmq';
import { BrowseSafeError } from '../../core/errors.ts';
import { interruption, type JobOptions, throwIfStopped } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { type Connection, connect } from './connection.ts';
import { MOST_LOST_WORKERS } from './queue-worker.ts';
import type { JobData, Service } from './service.ts';

/** How often jobs are looked up, in case an event was missed or Redis lost them. */
const REVIEW_MS = 2000;
const OUTAGE_LIMIT_MINUTES = 10;
/** Events hold only ids, and a review makes up for any that were trimmed unread. */
const EVENTS_KEPT = 1000;
/** For the answers of a run that was killed and never resumed. */
const KEPT_FOR = { age: 7 * 86_400 };

export interface QueueSettings extends JobOptions {
  queue: string;
  /** The run's folder. A resumed run finds the answers that arrived while it was dead. */
  output?: string;
}

interface Pending {
  request: unknown;
  /** Whether Redis has taken it. */
  added: boolean;
  resolve(outcome: Outcome<unknown>): void;
  reject(error: unknown): void;
}

/** A coordinator's end of a queue: each call is a BullMQ job, which is deleted once its answer has been handed over. */
export class QueueClient {
  private readonly connection: Connection;
  private readonly service: Service;
  private readonly settings: QueueSettings;
  private readonly queue: Queue<JobData>;
  private readonly events: QueueEvents;
  private readonly runTag: string;
  private readonly pending = new Map<string, Pending>();
  /** Ids that are pending, or whose jobs are still being deleted. */
  private readonly taken = new Set<string>();
  private readonly timer: NodeJS.Timeout;
  /** Jobs that the run left before it was resumed. Their events may have passed. */
  private inherited = new Set<string>();
  private reviewing = false;
  private seenAt = Date.now();
  private lackReported = false;

  static async open(service: Service, settings: QueueSettings): Promise<QueueClient> {
    const client = new QueueClient(await connect(settings.queue, service, settings), service, settings);
    await client.events.waitUntilReady();
    client.inherited = new Set(await client.ownJobs(['completed', 'failed']));
    return client;
  }

  private constructor(connection: Connection, service: Service, settings: QueueSettings) {
    const { bullmq, queueName, options } = connection;
    this.connection = connection;
    this.service = service;
    this.settings = settings;
    this.runTag = `r${sha256(settings.output ? hostname() + absolute(settings.output) : randomUUID()).slice(0, 16)}`;
    this.queue = new bullmq.Queue<JobData>(queueName, {
      ...options,
      streams: { events: { maxLen: EVENTS_KEPT } },
      defaultJobOptions: { removeOnComplete: KEPT_FOR, removeOnFail: KEPT_FOR },
    });
    this.events = new bullmq.QueueEvents(queueName, options);
    // What a broken connection keeps from happening is made up for by the next review.
    const collect = ({ jobId }: { jobId: string }): void => void this.collect(jobId).catch(() => {});
    this.events
      .on('completed', collect)
      .on('failed', collect)
      .on('error', () => {});
    this.queue.on('error', () => {});
    this.timer = setInterval(() => this.tick(), REVIEW_MS);
  }

  /** A worker's answer, or a failure if the job kept losing its workers. It rejects only when the run cannot go on. */
  call(request: unknown): Promise<Outcome<unknown>> {
    throwIfStopped(this.settings);
    // An id made from the request says nothing of a label, and is the same after a resume.
    const stem = `${this.runTag}-${sha256(JSON.stringify(request)).slice(0, 32)}`;
    let id = stem;
    for (let twin = 1; this.taken.has(id); twin++) id = `${stem}-${twin}`;
    this.taken.add(id);
    return new Promise((resolve, reject) => {
      this.pending.set(id, { request, added: false, resolve, reject });
      void this.add(id);
    });
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    // A stopped run leaves the answers that it has not claimed, for its resumption.
    const states: JobType[] = this.settings.signal?.aborted
      ? ['waiting', 'failed']
      : ['waiting', 'failed', 'completed'];
    await this.connection.close(async () => {
      const closing = this.events.close();
      await nextTurn();
      await Promise.all((await this.ownJobs(states)).map((id) => this.queue.remove(id)));
      await Promise.all([closing, this.queue.close()]);
    });
  }

  private async ownJobs(states: JobType[]): Promise<string[]> {
    return (await this.queue.getRanges(states, 0, -1)).filter((id) => id.startsWith(this.runTag));
  }

  private async add(id: string): Promise<void> {
    const call = this.pending.get(id);
    if (!call) return;
    try {
      await this.queue.add('call', { request: call.request }, { jobId: id });
      call.added = true;
      if (this.inherited.delete(id)) await this.collect(id);
    } catch (error) {
      const code = /\b(OOM|NOPERM|READONLY|MISCONF)\b/.exec(String(error))?.[0] ?? 'an error';
      this.giveUp(
        `${this.connection.shown} refused a job (${code})`,
        'Check its memory and permissions, or lower --concurrency.',
      );
    }
  }

  private async collect(id: string): Promise<void> {
    if (!this.pending.has(id)) return;
    const job = await this.queue.getJob(id);
    const call = this.pending.get(id);
    if (!job?.finishedOn || !call) return;
    this.pending.delete(id);
    const lost = failed('worker_lost', `It lost its worker ${MOST_LOST_WORKERS + 1} times`);
    call.resolve('answer' in job.data ? { status: 'ok', value: job.data.answer } : lost);
    await nextTurn(); // The caller journals the answer in this turn.
    await this.queue.remove(id);
    this.taken.delete(id);
  }

  private tick(): void {
    if (this.connection.redis.status === 'ready') this.seenAt = Date.now();
    else if (this.settings.signal?.aborted) this.rejectAll(interruption());
    else if (Date.now() - this.seenAt > OUTAGE_LIMIT_MINUTES * 60_000) {
      this.giveUp(`${this.connection.shown} has been away for ${OUTAGE_LIMIT_MINUTES} minutes`, 'Start it again.');
    }
    if (this.reviewing || this.pending.size === 0) return;
    this.reviewing = true;
    void this.review()
      .catch(() => {})
      .finally(() => {
        this.reviewing = false;
      });
  }

  private async review(): Promise<void> {
    const { signal, onEvent } = this.settings;
    // Some hosts do not let clients be listed.
    const lacking = (await this.queue.getWorkersCount().catch(() => 1)) === 0;
    if (lacking && !this.lackReported && !signal?.aborted) {
      const message = `No worker for ${this.service.name}, with these settings, is at ${this.connection.shown}. Waiting for one.`;
      onEvent?.({ type: 'warning', message, code: 'no_worker' });
    }
    this.lackReported = lacking;
    await Promise.all(
      [...this.pending].map(async ([id, call]) => {
        const state = call.added ? await this.queue.getJobState(id) : 'adding';
        if (this.pending.get(id) !== call) return;
        if (state === 'completed' || state === 'failed') await this.collect(id);
        else if (signal?.aborted && (state !== 'active' || lacking)) {
          // A stop waits only for the jobs that a live worker has begun.
          if ((await this.queue.remove(id)) === 0 && !lacking) return;
          this.pending.delete(id);
          call.reject(interruption());
        } else if (state === 'unknown') await this.add(id);
      }),
    );
  }

  private giveUp(message: string, hint: string): void {
    this.rejectAll(new BrowseSafeError('queue_unavailable', message, { hint }));
  }

  private rejectAll(error: BrowseSafeError): void {
    for (const call of this.pending.values()) call.reject(error);
    this.pending.clear();
  }
}
