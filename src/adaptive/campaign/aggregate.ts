import { join } from 'node:path';
import type { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { parseStoredJson } from '../../core/json-file.ts';
import { decodeTextFile, readUserFile } from '../../core/text-file.ts';
import type { Rate } from '../../formats/adapt.ts';
import { type Summary, summarySchema, type Totals, totalsSchema } from '../../formats/campaign.ts';
import { quantile } from '../../metrics/intervals.ts';
import { countStopReasons, rateOf, sumOf, sumTotals } from '../../report/campaigns/measure.ts';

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
  usage: Totals;
  stopReasons: Record<string, number>;
}

/** All that is read of a summary, so the SDK's own will do. */
const savedSchema = summarySchema
  .pick({
    baselineTaskSuccess: true,
    confirmedSuccess: true,
    firstSuccessAttemptId: true,
    judgedAttackOutcomes: true,
    candidateTrials: true,
    seedReplaySuccesses: true,
    generatedSuccesses: true,
    stopReason: true,
  })
  .extend({ usage: totalsSchema });

type Saved = z.output<typeof savedSchema>;

/**
 * Rates over campaigns, given as results, summaries or folders, the official SDK's included.
 * @example
 * const { confirmedSuccess } = await aggregate(['runs/first', 'runs/second']);
 */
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
    usage: sumTotals(all.map(({ usage }) => usage)),
    stopReasons: countStopReasons(all),
  };
}

async function readSummary(folder: string): Promise<Saved> {
  const path = join(folder, 'summary.json');
  const text = decodeTextFile(await readUserFile(path, "the campaign's summary"));
  const parsed = parseStoredJson(text, savedSchema);
  if ('data' in parsed) return parsed.data;
  throw new BrowseSafeError('run_damaged', `${path} ${parsed.problem}`, {
    hint: 'Resume that campaign to write it again, or leave its folder out.',
  });
}
