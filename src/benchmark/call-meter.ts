import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { throwIfStopped } from '../core/events.ts';
import { addUsage } from '../core/usage.ts';
import type { Answer, Backend, Input } from '../detectors/backend.ts';
import { answerSchema } from '../detectors/read-prediction.ts';
import { CACHE_SIZE, isReusable, keyOf } from '../detectors/wrappers/cache.ts';
import { Budget } from '../runner/budget.ts';
import type { Journal, Log } from '../runner/journal.ts';
import type { RunSettings } from '../runner/run-options.ts';
import type { JournalEntry } from './page-result.ts';

export const CALLS_FILE = 'calls.jsonl';

/** A line of `calls.jsonl`: the answer for one window, which `key` names, and the attempt at a page that paid for it. */
export const savedCallSchema = answerSchema.extend({
  id: z.string(),
  key: z.string(),
  page: z.string(),
  attempt: z.int(),
});

type SavedCall = Answer & { id: string; key: string; page: string; attempt: number };

/**
 * Stands between a run and each call that it pays for, of which one page can take hundreds. It keeps the budget call
 * by call, and saves each answer at once, so that a resumed run repeats only the calls that were in flight.
 */
export class CallMeter {
  private readonly results: Log<JournalEntry>;
  private readonly settings: RunSettings;
  private readonly budget?: Budget;
  private readonly saved?: Journal<SavedCall>;
  /** From before the resume: answers by window, and what each unfinished page had paid for. */
  private readonly reusable = new Map<string, Answer>();
  private readonly carried = new Map<string, Answer[]>();
  /** Whether the detector reports what its calls cost. Undefined until it has answered. */
  private isPriced?: boolean;
  private pruneAt = 2 * CACHE_SIZE;

  /** `saved` is not needed where a page is one call, or calls are free. */
  constructor(results: Log<JournalEntry>, saved: Journal<SavedCall> | undefined, settings: RunSettings) {
    this.results = results;
    this.saved = saved;
    this.settings = settings;
    for (const call of saved?.entries.values() ?? []) {
      if (isReusable(call)) this.reusable.set(call.key, call);
      if (this.isUnreported(call) && !this.carried.get(call.page)?.push(call)) this.carried.set(call.page, [call]);
    }
    if (settings.maxCost === undefined) return;
    const spent = [...results.entries.values(), ...[...this.carried.values()].flat()].map(({ usage }) => usage);
    if (spent.some((usage) => usage?.costUsd !== undefined)) this.isPriced = true;
    this.budget = new Budget(settings.maxCost, spent);
  }

  /** Asks about a page. The answer's usage covers every call that the page paid for, before a resume or after. */
  async ask(detector: Backend, id: string, page: Input): Promise<Answer> {
    const paid: Promise<Answer>[] = [];
    const asking = detector.ask(page, { meter: (window, ask) => this.pay(id, window, ask, paid) });
    // A page can end, by its time limit or a stop, while calls that will be billed are still in flight.
    await asking.catch(() => {});
    const late = (await Promise.allSettled(paid)).flatMap((call) => (call.status === 'fulfilled' ? call.value : []));
    const calls = [...(this.carried.get(id) ?? []), ...late];
    this.carried.delete(id);
    return {
      ...(await asking),
      usage: calls.map(({ usage }) => usage).reduce(addUsage, undefined),
      waits: calls.reduce((sum, { waits = 0 }) => sum + waits, 0),
    };
  }

  private async pay(page: string, window: Input, ask: () => Promise<Answer>, paid: Promise<Answer>[]): Promise<Answer> {
    const { saved, budget } = this;
    const [key, attempt] = [saved ? keyOf(window) : '', this.attemptsAt(page) + 1];
    const id = `${page} ${attempt} ${key}`;
    const known = saved?.entries.get(id) ?? this.reusable.get(key);
    if (known) return known;
    const call = async (): Promise<Answer> => {
      throwIfStopped(this.settings);
      if (budget && this.isPriced === false) throw unpriced();
      const answer = await ask();
      const { outcome, usage, waits, latencyMs } = answer;
      if (outcome.status === 'ok') this.isPriced ||= usage?.costUsd !== undefined;
      saved?.append({ id, key, page, attempt, outcome, usage, waits, latencyMs });
      this.prune();
      return answer;
    };
    const paying = budget ? budget.spend(call) : call();
    paid.push(paying);
    return paying;
  }

  private attemptsAt(page: string): number {
    const result = this.results.entries.get(page);
    return result ? (result.attempts ?? 1) : 0;
  }

  private isUnreported({ page, attempt }: SavedCall): boolean {
    return attempt > this.attemptsAt(page);
  }

  /** Keeps the file bounded: the calls of unfinished pages, and as many recent ones as the cache would hold. */
  private prune(): void {
    const { saved } = this;
    if (!saved || saved.entries.size < this.pruneAt) return;
    const firstRecent = saved.entries.size - CACHE_SIZE;
    saved.keepOnly((call, index) => index >= firstRecent || this.isUnreported(call));
    this.pruneAt = 2 * saved.entries.size;
  }
}

function unpriced(): BrowseSafeError {
  return new BrowseSafeError('bad_option', 'A limit on cost cannot be kept: the detector reported no cost', {
    hint: 'Leave the limit out, or have the detector return usage.cost_usd with every answer, 0 for a free one.',
  });
}
