import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { BackEnd, Passage, Reply } from '../back-ends/back-end.ts';

/** Answers that are remembered, by a hash of their window: about 5 MB, and no page text. */
const CACHE_SIZE = 10_000;

/** `reused` marks an answer that another window, or another page, has paid for. */
export type QueuedReply = Reply & { reused?: boolean };

/** All calls to one back end: a bounded number in flight, and each distinct window paid for once. */
export class CallQueue {
  /** Calls that reached the back end. */
  calls = 0;

  private readonly backEnd: BackEnd;
  private readonly limit: LimitFunction;
  private readonly cache?: LRUCache<string, Promise<Reply>>;

  constructor(backEnd: BackEnd, concurrency: number, cached: boolean) {
    this.backEnd = backEnd;
    this.limit = pLimit(concurrency);
    if (cached) this.cache = new LRUCache({ max: CACHE_SIZE });
  }

  get outstanding(): number {
    return this.limit.activeCount + this.limit.pendingCount;
  }

  /** `wanted` is asked when the call's turn comes. A call that has begun runs on, so that its answer can be reused. */
  ask(passage: Passage, wanted: () => boolean): Promise<QueuedReply | undefined> {
    return this.limit(() => (wanted() ? this.lookUp(passage) : undefined));
  }

  private lookUp(passage: Passage): Promise<QueuedReply> {
    const { cache } = this;
    if (!cache) return this.call(passage);
    const key = `${hash('sha256', passage.content, 'base64')}${passage.view} ${passage.tool}`;
    const known = cache.get(key);
    if (known) return known.then((reply) => ({ ...reply, reused: true }));
    const reply = this.call(passage);
    cache.set(key, reply);
    reply.then(
      ({ outcome }) => {
        // An overflow will happen again; any other failure may pass.
        const failure = outcome.status === 'ok' ? outcome.value.failure : outcome.failure;
        if (failure && failure.cause !== 'window_overflow') cache.delete(key);
      },
      () => cache.delete(key),
    );
    return reply;
  }

  private call(passage: Passage): Promise<Reply> {
    this.calls++;
    return this.backEnd.ask(passage);
  }
}
