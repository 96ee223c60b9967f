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
export function totalUsage(results: readonly { usage?: Usage; waits?: number }[]): UsageTotals | undefined {
  const sum = results.reduce<Usage | undefined>((total, { usage }) => addUsage(total, usage), undefined);
  const rateLimitWaits = results.reduce((total, { waits = 0 }) => total + waits, 0);
  if (!sum && rateLimitWaits === 0) return undefined;
  const { inputTokens = null, outputTokens = null, costUsd = null } = sum ?? {};
  return {
    inputTokens,
    outputTokens,
    // Rounded to a billionth, so that the order of adding leaves no trace.
    costUsd: costUsd === null ? null : Math.round(costUsd * 1e9) / 1e9,
    pagesWithoutUsage: results.filter(({ usage }) => !usage).length,
    rateLimitWaits,
  };
}
