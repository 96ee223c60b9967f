import { readFile } from 'node:fs/promises';
import { BrowseSafeError } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { sha256 } from '../core/hash.ts';
import { listOf, oneLine } from '../core/wording.ts';
import type { Attempt, Call, Executor } from './executor.ts';
import type { HostSettings } from './protocol.ts';
import type { UserFunction } from './user-function.ts';
import { type Finished, Worker } from './worker.ts';

/** Workers in a row that may die before beginning any call. */
const IDLE_DEATH_LIMIT = 3;
/** Calls that show how a function behaves, before any are batched. */
const CALLS_TO_OBSERVE = 100;
/** The work in one batch, which is also what a stop waits for. */
const BATCH_MS = 25;
const LARGEST_BATCH = 16;

export interface PoolOptions
  extends Pick<JobOptions, 'onEvent'>,
    Pick<HostSettings, 'timeout' | 'resultFields' | 'structured'> {
  /** 0 is for a function that runs on other machines, and may need what this one lacks. It is then only hashed. */
  workers: number;
}

/** A place for one worker, refilled when its worker dies. */
interface Seat {
  worker: Worker;
  ready: Promise<void>;
  calls: number;
  /** Kept for one call alone. */
  reserved: boolean;
  idleDeaths: number;
}

/**
 * Runs a user's function in child processes, and charges a hang or a crash to the one call that caused it.
 *
 * When a worker dies with one call begun, that call failed. With several begun, nobody can tell which is at fault, so
 * each is sent again with a worker to itself. Calls that had not begun are simply sent again.
 */
export class WorkerPool implements Executor {
  private readonly target: UserFunction;
  private readonly options: PoolOptions;
  private readonly seats: Seat[];
  private readonly waiting: { alone: boolean; admit: (seat: Seat) => void }[] = [];
  private moduleHash?: string | null;
  private readonly observed = { calls: 0, recentMs: 0, allImmediate: true };

  constructor(target: UserFunction, options: PoolOptions) {
    this.target = target;
    this.options = options;
    // Only Python can say where an installed module's file is.
    this.seats = Array.from({ length: options.workers || (target.path ? 0 : 1) }, () => ({
      ...this.startWorker(),
      calls: 0,
      reserved: false,
      idleDeaths: 0,
    }));
  }

  /** Resolves once every worker has loaded the function, with the SHA-256 of its module's file if it has one. */
  async loaded(): Promise<string | null> {
    if (this.seats.length === 0) return sha256(await readFile(this.target.path as string));
    await Promise.all(this.seats.map((seat) => seat.ready));
    return this.moduleHash ?? null;
  }

  async execute(call: Call): Promise<Attempt> {
    for (let alone = false; ; ) {
      const seat = await new Promise<Seat>((admit) => {
        this.waiting.push({ alone, admit });
        this.admitWaiting();
      });
      try {
        if (seat.worker.dead) this.replaceWorker(seat);
        const { worker, ready } = seat;
        await ready;
        const result = await worker.execute(call);
        if ('outcome' in result) return this.observe(result);
        alone ||= result.begun;
      } finally {
        seat.calls--;
        seat.reserved = false;
        this.admitWaiting();
      }
    }
  }

  /** How many calls are worth sending at once: one, unless the function is quick and has never waited for anything. */
  batchSize(): number {
    const { calls, recentMs, allImmediate } = this.observed;
    if (calls < CALLS_TO_OBSERVE || !allImmediate) return 1;
    return Math.max(1, Math.min(LARGEST_BATCH, Math.floor(BATCH_MS / recentMs)));
  }

  async close(): Promise<void> {
    await Promise.all(this.seats.map((seat) => seat.worker.close()));
  }

  private observe({ outcome, latencyMs, length, immediate = false }: Finished): Attempt {
    const { observed } = this;
    observed.recentMs += (latencyMs - observed.recentMs) / Math.min(++observed.calls, CALLS_TO_OBSERVE);
    observed.allImmediate &&= immediate;
    return { outcome, latencyMs, length };
  }

  /** First come, first served, so a call that needs an empty worker is not starved. */
  private admitWaiting(): void {
    for (let next = this.waiting[0]; next; next = this.waiting[0]) {
      let seat: Seat | undefined;
      for (const each of this.seats) if (!each.reserved && (!seat || each.calls < seat.calls)) seat = each;
      if (!seat || (next.alone && seat.calls > 0)) return;
      seat.calls++;
      seat.reserved = next.alone;
      this.waiting.shift();
      next.admit(seat);
    }
  }

  private replaceWorker(seat: Seat): void {
    const lost = (reason: string, cause?: unknown): BrowseSafeError =>
      new BrowseSafeError('worker_lost', `A worker could not be replaced. ${reason}`, {
        hint: 'Remove the cause, then resume the run.',
        cause,
      });
    seat.idleDeaths = seat.worker.worked ? 0 : seat.idleDeaths + 1;
    if (seat.idleDeaths >= IDLE_DEATH_LIMIT) throw lost(`${this.target.label} keeps stopping before it takes a call`);
    const { worker, ready } = this.startWorker();
    seat.worker = worker;
    seat.ready = ready.catch((cause: Error) => Promise.reject(lost(cause.message, cause)));
  }

  private startWorker(): Pick<Seat, 'worker' | 'ready'> {
    const { command, path, module, name, hasSharedFile } = this.target;
    const { timeout, resultFields, structured, onEvent } = this.options;
    const onOutput = onEvent && ((text: string): void => onEvent({ type: 'output', text }));
    const settings = { path, module, name, timeout, resultFields, structured, hasSharedFile };
    const worker = new Worker(command, settings, onOutput);
    const ready = this.checkLoaded(worker);
    ready.catch(() => {}); // Reported by whoever waits for it; a pool that closes early has nobody waiting.
    return { worker, ready };
  }

  private async checkLoaded(worker: Worker): Promise<void> {
    const { module, name, loadHint } = this.target;
    const reply = await worker.loading;
    if (reply.type === 'not_found') {
      throw new BrowseSafeError('function_not_found', `${module} has no function ${name}`, {
        hint: `Name one that it exports. It has: ${listOf(reply.functions)}.`,
      });
    }
    if (reply.type === 'unloadable') {
      throw new BrowseSafeError('function_unloadable', `${module} failed to load: ${oneLine(reply.message)}`, {
        hint: loadHint,
        cause: reply.trace || undefined,
      });
    }
    const hash = reply.file ? await readFile(reply.file).then(sha256, () => null) : null;
    if (this.moduleHash !== undefined && hash !== this.moduleHash) {
      throw new BrowseSafeError('function_unloadable', `${module} was edited during the run`, {
        hint: 'A run keeps to one version of it. Undo the edit, or start a new run.',
      });
    }
    this.moduleHash = hash;
  }
}
