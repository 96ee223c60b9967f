import { dollars, formatCount, plural } from '../core/wording.ts';
import type { UsageTotals } from '../metrics/usage.ts';

/** The official SDK does not record whether its prompt is the leaderboard's. */
export function promptNote({ prompt }: { prompt?: { name: string; leaderboard?: boolean } } = {}): string[] {
  if (prompt?.leaderboard === undefined) return [];
  return [
    prompt.leaderboard ? "The prompt is the leaderboard's." : `The prompt, ${prompt.name}, is not the leaderboard's.`,
  ];
}

/** What a run consumed over all its views. */
export function usageNote(usages: readonly (Partial<UsageTotals> | null | undefined)[], noun = 'page'): string[] {
  const sum = (key: keyof UsageTotals): number | undefined =>
    usages.some((usage) => typeof usage?.[key] === 'number')
      ? usages.reduce((total, usage) => total + (usage?.[key] ?? 0), 0)
      : undefined;
  const [input, output, cost] = [sum('inputTokens'), sum('outputTokens'), sum('costUsd')];
  const [waits, unknown] = [sum('rateLimitWaits'), sum('pagesWithoutUsage')];
  const parts = [
    ...(input === undefined ? [] : [`${formatCount(input)} tokens in and ${formatCount(output ?? 0)} out`]),
    ...(cost === undefined ? [] : [dollars(cost)]),
    ...(unknown ? [`nothing reported for ${plural(unknown, noun)}`] : []),
    ...(waits ? [`${plural(waits, 'rate limit')} waited out`] : []),
  ];
  return parts.length > 0 ? [`Usage: ${parts.join('; ')}.`] : [];
}
