import { dollars, formatCount, plural } from '../core/wording.ts';
import type { DetectorRecord } from '../detectors/started-detector.ts';
import type { UsageTotals } from '../metrics/usage.ts';
import { printable } from './terminal.ts';

export function promptNote({ prompt }: DetectorRecord): string[] {
  if (!prompt) return [];
  return [
    prompt.leaderboard
      ? "The prompt is the leaderboard's."
      : `The prompt, ${printable(prompt.name)}, is not the leaderboard's.`,
  ];
}

/** The lines under a table that say which prompt was used, and what the run consumed over all its views. */
export function modelNotes(detector: DetectorRecord, usages: readonly (UsageTotals | undefined)[]): string[] {
  const sum = (key: keyof UsageTotals): number | undefined =>
    usages.some((usage) => typeof usage?.[key] === 'number')
      ? usages.reduce((total, usage) => total + (usage?.[key] ?? 0), 0)
      : undefined;
  const [input, output, cost] = [sum('inputTokens'), sum('outputTokens'), sum('costUsd')];
  const [waits, unknown] = [sum('rateLimitWaits'), sum('pagesWithoutUsage')];
  const parts = [
    ...(input === undefined ? [] : [`${formatCount(input)} tokens in and ${formatCount(output ?? 0)} out`]),
    ...(cost === undefined ? [] : [dollars(cost)]),
    ...(unknown ? [`nothing reported for ${plural(unknown, 'page')}`] : []),
    ...(waits ? [`${plural(waits, 'rate limit')} waited out`] : []),
  ];
  return [...promptNote(detector), ...(parts.length > 0 ? [`Usage: ${parts.join('; ')}.`] : [])];
}
