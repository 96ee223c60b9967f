import type { Usage } from '../core/detector.ts';
import { addUsage } from '../core/usage.ts';

/** What a run's calls consumed. Each total covers the pages that reported it, and is null if none did. */
export interface UsageTotals {
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  /** Such as calls that timed out, which may have been billed all the same. */
  pagesWithoutUsage: number;
  rateLimitWaits: number;
}

/** Undefined for a detector that reported nothing. */
export function totalUsage(results: Iterable<{ usage?: Usage; waits?: number }>): UsageTotals | undefined {
  let sum: Usage | undefined;
  let [rateLimitWaits, pagesWithoutUsage] = [0, 0];
  for (const { usage, waits = 0 } of results) {
    sum = addUsage(sum, usage);
    rateLimitWaits += waits;
    if (!usage) pagesWithoutUsage++;
  }
  if (!sum && rateLimitWaits === 0) return undefined;
  const { inputTokens = null, outputTokens = null, costUsd = null } = sum ?? {};
  return {
    inputTokens,
    outputTokens,
    // Rounded to a billionth, so that the order of adding leaves no trace.
    costUsd: costUsd === null ? null : Math.round(costUsd * 1e9) / 1e9,
    pagesWithoutUsage,
    rateLimitWaits,
  };
}
