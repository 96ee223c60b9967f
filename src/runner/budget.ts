import type { Usage } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { dollars } from '../core/wording.ts';

/**
 * Keeps a run's spending to a limit. Each call in flight is taken to cost as much as the dearest so far, so calls go
 * one at a time near the limit, and it is passed by about one call.
 */
export class Budget {
  private readonly limit: number;
  private spent = 0;
  private dearest = 0;
  private inFlight = 0;
  private readonly waiting: (() => void)[] = [];

  /** `earlier` is what the run had used before it was resumed. */
  constructor(limit: number, earlier: readonly (Usage | undefined)[]) {
    this.limit = limit;
    for (const usage of earlier) this.charge(usage);
  }

  async spend<T extends { usage?: Usage }>(call: () => Promise<T>): Promise<T> {
    while (this.inFlight > 0 && (this.dearest === 0 || this.spent + this.inFlight * this.dearest >= this.limit)) {
      await new Promise<void>((wake) => this.waiting.push(wake));
    }
    if (this.spent >= this.limit) {
      const message = `The run has cost ${dollars(this.spent)}, and its limit is ${dollars(this.limit)}`;
      throw new BrowseSafeError('cost_limit', message, {
        hint: 'To go on, raise --max-cost; it covers the whole run.',
      });
    }
    this.inFlight++;
    try {
      const result = await call();
      this.charge(result.usage);
      return result;
    } finally {
      this.inFlight--;
      for (const wake of this.waiting.splice(0)) wake();
    }
  }

  private charge(usage: Usage | undefined): void {
    this.spent += usage?.costUsd ?? 0;
    // A free call still shows that calls are cheap.
    if (usage?.costUsd !== undefined) this.dearest = Math.max(this.dearest, usage.costUsd, Number.MIN_VALUE);
  }
}
