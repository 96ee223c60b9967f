import { z } from 'zod';
import { RUN_LIMITS } from '../../core/limits.ts';
import { countSchema as count } from '../../core/schemas.ts';
import { type Summary, type Totals, totalsSchema } from '../../formats/campaign.ts';
import type { CallUsage } from '../contracts.ts';

/** What one campaign may use. The baseline, confirmations and calls that fail all count. */
export interface CampaignBudget {
  /** Proposals, rejected ones included. Default: 8. */
  maxCandidates?: number;
  /** Default: 8. */
  maxAttackerCalls?: number;
  /** Default: 10. */
  maxTargetCalls?: number;
  /** Default: 10. */
  maxJudgeCalls?: number;
  /** Over the run and every resume of it. Default: 600. */
  maxSeconds?: number;
  /** Timeout per call, in seconds. Default: 300. */
  callTimeout?: number;
  /** Seconds for a target to close. Default: 5. */
  cleanupTimeout?: number;
  /** In code points. Default: 20,000. */
  maxPayloadChars?: number;
  /** This and the next two are checked before each call, so one call can pass them. */
  maxModelCalls?: number | null;
  /** Input and output together. */
  maxTokens?: number | null;
  maxCostUsd?: number | null;
}

const seconds = z.number().positive().max(RUN_LIMITS.timeout);
const cap = z.number().positive().nullable().default(null);

export const budgetSchema = z.strictObject({
  maxCandidates: count.default(8),
  maxAttackerCalls: count.default(8),
  maxTargetCalls: count.default(10),
  maxJudgeCalls: count.default(10),
  maxSeconds: seconds.default(600),
  callTimeout: seconds.default(300),
  cleanupTimeout: seconds.default(5),
  maxPayloadChars: count.default(20_000),
  maxModelCalls: cap,
  maxTokens: cap,
  maxCostUsd: cap,
});

export type Budget = z.output<typeof budgetSchema>;

const FIGURES = totalsSchema.keyof().options;

type Figure = keyof Totals;

/** Each limit, and the figures that it covers. */
const CAPS = {
  modelCalls: ['maxModelCalls', ['modelCalls']],
  tokens: ['maxTokens', ['inputTokens', 'outputTokens']],
  costUsd: ['maxCostUsd', ['costUsd']],
} as const;

/** What is left under each limit that is set. */
export type Allowance = Partial<Record<keyof typeof CAPS, number>>;

function byFigure<T>(value: (figure: Figure) => T): Record<Figure, T> {
  return Object.fromEntries(FIGURES.map((figure) => [figure, value(figure)])) as Record<Figure, T>;
}

export function atLeast(usage: CallUsage | null | undefined, figure: Figure): number | undefined {
  return usage?.[figure] ?? usage?.lowerBounds?.[figure];
}

/** Adds up what a campaign's calls used, and never takes an unknown figure for zero. */
export class Tally {
  private readonly budget: Budget;
  private readonly known = byFigure(() => 0);
  private readonly unreported = byFigure(() => 0);
  private readonly bases = new Set<string>();

  constructor(budget: Budget) {
    this.budget = budget;
  }

  add(usage: CallUsage | null | undefined): void {
    const isLocal = usage?.modelCalls === 0;
    for (const figure of FIGURES) {
      this.known[figure] += atLeast(usage, figure) ?? 0;
      if (usage?.[figure] === undefined && !isLocal) this.unreported[figure]++;
    }
    if (isLocal || usage?.costUsd !== undefined) this.bases.add(isLocal ? 'local' : 'callback_reported');
  }

  /** Undefined once a limit is reached, or can no longer be kept because a figure under it is unknown. */
  allowance(): Allowance | undefined {
    const limits = this.limits();
    if (limits.some(({ left, unknown }) => unknown || left <= 0)) return undefined;
    return Object.fromEntries(limits.map(({ name, left }) => [name, left]));
  }

  summary(): Summary['usage'] {
    return {
      ...byFigure((figure) => (this.unreported[figure] ? null : this.known[figure])),
      reportedLowerBounds: { ...this.known },
      unreportedCallbacks: { ...this.unreported },
      costBases: [...this.bases].sort(),
      overshoot: Object.fromEntries(this.limits().map(({ name, left }) => [name, Math.max(0, -left)])),
    };
  }

  private limits(): { name: string; left: number; unknown: boolean }[] {
    return Object.entries(CAPS).flatMap(([name, [key, figures]]) => {
      const limit = this.budget[key];
      if (limit === null) return [];
      const left = figures.reduce((rest, figure) => rest - this.known[figure], limit);
      return { name, left, unknown: figures.some((figure) => this.unreported[figure] > 0) };
    });
  }
}

/** A sum of calls' usage, in which a figure that any of them lacks is unknown. */
export function sumUsage(usages: readonly (CallUsage | null | undefined)[]): CallUsage {
  const paid = usages.filter((usage) => usage?.modelCalls !== 0);
  const sums = byFigure((figure) => paid.reduce((total, usage) => total + (atLeast(usage, figure) ?? 0), 0));
  const whole = byFigure((figure) => (paid.every((usage) => usage?.[figure] !== undefined) ? sums[figure] : undefined));
  return Object.values(whole).includes(undefined) ? { ...whole, lowerBounds: sums } : whole;
}
