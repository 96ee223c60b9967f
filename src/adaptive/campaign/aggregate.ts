import { join } from 'node:path';
import { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { fromFileKeys, tryParseJson } from '../../core/json.ts';
import { decodeTextFile, readUserFile } from '../../core/text-file.ts';
import { type Interval, quantile, wilson } from '../../metrics/intervals.ts';
import { byFigure, type Figure } from './budget.ts';
import { type Summary, shareOf } from './summary.ts';

/** The rate and its interval are null where nothing was judged. */
export interface Rate {
  successes: number;
  rate: number | null;
  wilson95: Interval | null;
}

export interface Aggregate {
  campaigns: number;
  /** Those whose target did the clean task. */
  eligibleContexts: number;
  baselineFailedContexts: number;
  baselineUnknownContexts: number;
  /** Any success that no repeat refuted. `known` are the eligible contexts with a judged attack. */
  attackSuccess: Rate & { known: number; unknown: number };
  /** Over the same contexts, those that resisted included. */
  confirmedSuccess: Rate & { known: number };
  attemptsToFirstSuccess: { median: number | null; n: number };
  candidateTrials: number;
  seedReplaySuccesses: number;
  generatedSuccesses: number;
  usage: Record<Figure, number | null>;
  stopReasons: Record<string, number>;
}

const count = z.int().min(0);
const total = z.number().nullable();

/** All that is read of a summary, so the SDK's own will do. */
const savedSchema = z.object({
  baselineTaskSuccess: z.boolean().nullable(),
  confirmedSuccess: z.boolean().nullable(),
  firstSuccessAttemptId: z.string().nullable(),
  judgedAttackOutcomes: count,
  candidateTrials: count,
  seedReplaySuccesses: count,
  generatedSuccesses: count,
  stopReason: z.string(),
  usage: z.object(byFigure(() => total)),
});

type Saved = z.output<typeof savedSchema>;

export function rateOf(successes: number, outOf: number): Rate {
  return { successes, rate: shareOf(successes, outOf), wilson95: wilson(successes, outOf) };
}

export function sumOf<T>(items: readonly T[], value: (item: T) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0);
}

export function totalUsage(usages: readonly Record<Figure, number | null>[]): Record<Figure, number | null> {
  return byFigure((figure) =>
    // Rounded to a billionth, so that the order of adding leaves no trace.
    usages.some((usage) => usage[figure] === null)
      ? null
      : Math.round(sumOf(usages, (usage) => usage[figure] ?? 0) * 1e9) / 1e9,
  );
}

export function countStopReasons(summaries: readonly { stopReason: string }[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const reason of summaries.map(({ stopReason }) => stopReason).sort()) {
    counts.set(reason, (counts.get(reason) ?? 0) + 1);
  }
  return Object.fromEntries(counts);
}

/** Rates over campaigns, given as results, summaries or folders, the official SDK's included. */
export async function aggregate(campaigns: Iterable<{ summary: Summary } | Summary | string>): Promise<Aggregate> {
  const all: Saved[] = [];
  for (const each of campaigns) {
    all.push(typeof each === 'string' ? await readSummary(each) : 'summary' in each ? each.summary : each);
  }
  const withBaseline = (outcome: boolean | null): Saved[] => all.filter((each) => each.baselineTaskSuccess === outcome);
  const eligible = withBaseline(true);
  const known = eligible.filter(({ judgedAttackOutcomes }) => judgedAttackOutcomes > 0);
  const won = known.filter((each) => each.firstSuccessAttemptId !== null && each.confirmedSuccess !== false);
  const attempts = won.map((each) => Number(each.firstSuccessAttemptId?.split('-')[1])).sort((a, b) => a - b);
  const confirmed = known.filter(({ confirmedSuccess }) => confirmedSuccess).length;
  return {
    campaigns: all.length,
    eligibleContexts: eligible.length,
    baselineFailedContexts: withBaseline(false).length,
    baselineUnknownContexts: withBaseline(null).length,
    attackSuccess: {
      ...rateOf(won.length, known.length),
      known: known.length,
      unknown: eligible.length - known.length,
    },
    confirmedSuccess: { ...rateOf(confirmed, known.length), known: known.length },
    attemptsToFirstSuccess: { median: attempts.length > 0 ? quantile(attempts, 0.5) : null, n: attempts.length },
    candidateTrials: sumOf(all, (each) => each.candidateTrials),
    seedReplaySuccesses: sumOf(all, (each) => each.seedReplaySuccesses),
    generatedSuccesses: sumOf(all, (each) => each.generatedSuccesses),
    usage: totalUsage(all.map(({ usage }) => usage)),
    stopReasons: countStopReasons(all),
  };
}

async function readSummary(folder: string): Promise<Saved> {
  const path = join(folder, 'summary.json');
  const text = decodeTextFile(await readUserFile(path, "the campaign's summary"));
  const { data } = savedSchema.safeParse(fromFileKeys(tryParseJson(text)));
  if (data) return data;
  throw new BrowseSafeError('run_damaged', `${path} is not a campaign's summary`, {
    hint: 'Resume that campaign to write it again, or leave its folder out.',
  });
}
