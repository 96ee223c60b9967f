import { sleep, throwIfStopped } from '../core/events.ts';

/**
 * Slows all of a client's requests when the server limits one: everyone waits out the pause, half as many go at once
 * afterwards, and each round of answers lets one more through.
 */
export class Pacer {
  private limit = Number.POSITIVE_INFINITY;
  private active = 0;
  private pausedUntil = 0;
  private readonly queue: (() => void)[] = [];

  /** Runs `send` when its turn comes. A request that was `turnedAway` before goes to the front. */
  async pace<T>(send: () => Promise<T>, turnedAway: boolean, signal?: AbortSignal): Promise<T> {
    await new Promise<void>((admit) => {
      this.queue[turnedAway ? 'unshift' : 'push'](admit);
      this.admit();
    });
    try {
      while (this.pausedUntil > Date.now()) await sleep(this.pausedUntil - Date.now(), { signal });
      throwIfStopped({ signal });
      return await send();
    } finally {
      this.active--;
      this.admit();
    }
  }

  /** Requests that were turned away together count as one sign. */
  slowDown(waitMs: number): void {
    if (this.pausedUntil <= Date.now()) this.limit = Math.max(1, Math.min(this.limit, this.active) / 2);
    this.pausedUntil = Math.max(this.pausedUntil, Date.now() + waitMs);
  }

  speedUp(): void {
    this.limit += 1 / this.limit;
  }

  private admit(): void {
    while (this.queue.length > 0 && this.active + 1 <= this.limit) {
      this.active++;
      this.queue.shift()?.();
    }
  }
}
