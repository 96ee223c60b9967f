import type { Usage } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { dollars } from '../core/wording.ts';

/** Dollars. Sums of prices are off by less than this. */
const ROUNDING = 1e-9;

/**
 * Keeps a run's spending to a limit. Each call in flight is taken to cost as much as the dearest so far, so calls go
 * one at a time near the limit, and it is passed by about one call. With `mustFit`, the next call is counted in the
 * same way before it is made, so only calls dearer than any before can pass the limit.
 */
export class Budget {
  private readonly limit: number;
  private readonly mustFit: boolean;
  private spent = 0;
  private dearest = 0;
  private inFlight = 0;
  private readonly waiting: (() => void)[] = [];

  /** `earlier` is what the run had used before it was resumed. */
  constructor(limit: number, earlier: readonly (Usage | undefined)[], { mustFit = false } = {}) {
    this.limit = limit;
    this.mustFit = mustFit;
    for (const usage of earlier) this.charge(usage);
  }

  async spend<T extends { usage?: Usage }>(call: () => Promise<T>): Promise<T> {
    while (this.inFlight > 0 && (this.dearest === 0 || this.isFull())) {
      await new Promise<void>((wake) => this.waiting.push(wake));
    }
    if (this.isFull()) {
      const next = this.spent < this.limit ? `. The next call could cost ${dollars(this.dearest)}` : '';
      const message = `The run has cost ${dollars(this.spent)}, and its limit is ${dollars(this.limit)}${next}`;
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

  private isFull(): boolean {
    const expected = this.spent + this.inFlight * this.dearest;
    return expected >= this.limit || (this.mustFit && expected + this.dearest > this.limit + ROUNDING);
  }

  private charge(usage: Usage | undefined): void {
    this.spent += usage?.costUsd ?? 0;
    // A free call still shows that calls are cheap.
    if (usage?.costUsd !== undefined) this.dearest = Math.max(this.dearest, usage.costUsd, Number.MIN_VALUE);
  }
}
