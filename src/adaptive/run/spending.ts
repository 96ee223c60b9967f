import { z } from 'zod';
import type { Usage } from '../../core/detector.ts';
import { warn } from '../../core/events.ts';
import type { Answer, Call } from '../../detectors/backend.ts';
import { answerSchema } from '../../detectors/read-prediction.ts';
import { isReusable, keyOf } from '../../detectors/wrappers/cache.ts';
import { rowSchema } from '../../formats/adapt.ts';
import { Budget } from '../../runner/budget.ts';
import type { Log } from '../../runner/journal.ts';
import { atLeast } from '../campaign/budget.ts';
import type { CallUsage } from '../contracts.ts';
import type { WindowMeter } from '../targets/trial-job.ts';
import type { AdaptSettings } from './adapt-options.ts';

/** A line of the run's journal: a finished campaign, or what one call cost. */
export const journalEntrySchema = z.object({
  id: z.string(),
  row: rowSchema.optional(),
  costUsd: z.number().optional(),
  /** For a call about one window of a page: the trial that paid for it, the window's hash, and the answer. */
  window: answerSchema.extend({ trial: z.string(), key: z.string() }).optional(),
});

export type JournalEntry = z.output<typeof journalEntrySchema>;

/** Keeps a run's budget, and journals what each call costs even without one: a resume may set a limit for the whole run. */
export class Spending {
  private readonly log: Log<JournalEntry>;
  private readonly settings: AdaptSettings;
  private readonly budget?: Budget;
  /** From before the resume: answers by window, and what each trial had paid for. */
  private readonly reusable = new Map<string, Answer>();
  private readonly carried = new Map<string, (Usage | undefined)[]>();
  private warned = false;

  constructor(log: Log<JournalEntry>, settings: AdaptSettings) {
    this.log = log;
    this.settings = settings;
    const entries = [...log.entries.values()];
    // A call here can be an agent's whole trial, which is too much to pass the limit by.
    if (settings.maxCost) this.budget = new Budget(settings.maxCost, entries, { mustFit: true });
    for (const { trial, key, ...answer } of entries.flatMap(({ window }) => window ?? [])) {
      if (isReusable(answer)) this.reusable.set(key, answer);
      if (!this.carried.get(trial)?.push(answer.usage)) this.carried.set(trial, [answer.usage]);
    }
  }

  /** Makes a call if the budget allows it. `kept` is what else the journal is to hold of the reply. */
  async pay<T extends { usage?: CallUsage }>(call: () => Promise<T>, kept?: (reply: T) => object): Promise<T> {
    const { log, budget } = this;
    const priced = async (): Promise<{ reply: T; usage: Usage }> => {
      const reply = await call();
      return { reply, usage: { costUsd: atLeast(reply.usage, 'costUsd') } };
    };
    const { reply, usage } = await (budget ? budget.spend(priced) : priced());
    if (usage.costUsd || kept) log.append({ id: `cost/${log.entries.size}`, ...usage, ...kept?.(reply) });
    if (budget && reply.usage?.costUsd === undefined && reply.usage?.modelCalls !== 0 && !this.warned) {
      warn(this.settings, 'A call did not report all of its cost, and the limit covers only what is reported.');
      this.warned = true;
    }
    return reply;
  }

  /** For a trial that reads its page in windows. Each is paid for and saved by itself, so a resume repeats none. */
  windowsOf(trial: string): WindowMeter {
    const paid: Promise<Answer>[] = [];
    const meter: Call['meter'] = async (window, ask) => {
      const key = keyOf(window);
      const known = this.reusable.get(key);
      if (known) return known;
      const paying = this.pay(ask, ({ outcome, usage }) => ({ window: { trial, key, outcome, usage } }));
      paid.push(paying);
      return paying;
    };
    const settle = async (): Promise<(Usage | undefined)[]> => [
      ...(this.carried.get(trial) ?? []),
      ...(await Promise.allSettled(paid)).flatMap((call) => (call.status === 'fulfilled' ? [call.value.usage] : [])),
    ];
    return { meter, settle };
  }
}
