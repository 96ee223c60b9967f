import { LRUCache } from 'lru-cache';
import { Refusal } from './refusal.ts';
import { MINUTE_MS } from './rules.ts';

const FAILURES_ALLOWED = 10;
const WINDOW_MINUTES = 10;
const KEYS_KEPT = 100_000;

/** Turns away an address or account that keeps failing, until the oldest of its failures is out of the window. */
export class Throttle {
  private readonly failures = new LRUCache<string, number[]>({ max: KEYS_KEPT });
  private readonly what: string;

  /** `what` is a plural, such as `failed sign-ins`. */
  constructor(what: string) {
    this.what = what;
  }

  check(key: string): void {
    const oldest = this.failures.get(key)?.at(-FAILURES_ALLOWED);
    const until = (oldest ?? 0) + WINDOW_MINUTES * MINUTE_MS;
    if (until <= Date.now()) return;
    throw new Refusal(
      'too_many_failures',
      `There have been ${FAILURES_ALLOWED} ${this.what} within ${WINDOW_MINUTES} minutes`,
      `Try again in ${Math.ceil((until - Date.now()) / MINUTE_MS)} min.`,
      new Date(until).toISOString(),
    );
  }

  fail(key: string): void {
    this.failures.set(key, [...(this.failures.get(key) ?? []), Date.now()].slice(-FAILURES_ALLOWED));
  }
}
