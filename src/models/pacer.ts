import { sleep, throwIfStopped } from '../core/events.ts';
import type { Outcome } from '../core/outcome.ts';
import type { Server } from './endpoint.ts';
import type { HttpAnswer } from './exchange.ts';
import { noCredit, readError } from './vendor-errors.ts';

/** How often one request may be turned away before that is its failure. */
const WAIT_LIMIT = 10;
/** A server that asks for a longer wait than this, or takes nothing for this long, has a quota that is used up. */
const LONGEST_WAIT_MS = 600_000;
const SHORTEST_WAIT_MS = 50;

type Post = () => Promise<Outcome<HttpAnswer>>;

export interface Paced {
  sent: Outcome<HttpAnswer>;
  /** Of the last attempt alone. */
  latencyMs: number;
  /** How often it was turned away first. */
  waits: number;
}

/**
 * Slows all of a client's requests when the server limits one: everyone waits out the pause, half as many go at once
 * afterwards, and each round of answers lets one more through.
 */
export class Pacer {
  private readonly server: Server;
  private readonly signal?: AbortSignal;
  private limit = Number.POSITIVE_INFINITY;
  private active = 0;
  private pausedUntil = 0;
  private limitedSince?: number;
  private readonly queue: (() => void)[] = [];

  /** `signal` stops requests that the server has not taken yet. */
  constructor(server: Server, signal?: AbortSignal) {
    this.server = server;
    this.signal = signal;
  }

  /** Posts when its turn comes, and again after each rate limit, since the server never took that request. */
  async send(post: Post): Promise<Paced> {
    for (let waits = 0; ; waits++) {
      await new Promise<void>((admit) => {
        this.queue[waits > 0 ? 'unshift' : 'push'](admit);
        this.admit();
      });
      try {
        while (this.pausedUntil > Date.now()) await sleep(this.pausedUntil - Date.now(), { signal: this.signal });
        throwIfStopped({ signal: this.signal });
        const startedAt = performance.now();
        const sent = await post();
        const isLimited = sent.status === 'ok' && this.adjustPace(sent.value, waits);
        if (!isLimited || waits >= WAIT_LIMIT) return { sent, latencyMs: performance.now() - startedAt, waits };
      } finally {
        this.active--;
        this.admit();
      }
    }
  }

  /** Sets the pace by an answer, and says whether it is a rate limit. */
  private adjustPace(answer: HttpAnswer, waits: number): boolean {
    if (readError(answer, this.server) !== 'rate_limit') {
      this.limitedSince = undefined;
      this.limit += 1 / this.limit;
      return false;
    }
    const now = Date.now();
    const wait = Math.max(answer.waitMs ?? Math.min(500 * 2 ** waits, 30_000), SHORTEST_WAIT_MS);
    this.limitedSince ??= now;
    if (now + wait - this.limitedSince > LONGEST_WAIT_MS) throw noCredit(this.server.url, answer.status);
    // Requests that were turned away together halve the limit only once.
    if (this.pausedUntil <= now) this.limit = Math.max(1, Math.min(this.limit, this.active) / 2);
    this.pausedUntil = Math.max(this.pausedUntil, now + wait);
    return true;
  }

  private admit(): void {
    while (this.queue.length > 0 && this.active + 1 <= this.limit) {
      this.active++;
      this.queue.shift()?.();
    }
  }
}
