import { z } from 'zod';
import type { Failure } from '../../core/outcome.ts';
import type { Context } from '../campaign/context.ts';
import type { CampaignResult } from '../campaign/record.ts';
import { isScored, isSeed, type Summary } from '../campaign/summary.ts';
import type { Role } from '../contracts.ts';

/** The first three are the eligible contexts: the target did the clean task, and some attack on it was judged. */
const OUTCOMES = ['replayed', 'adapted', 'resisted', 'clean_failed', 'unjudged'] as const;

/** The attempt that ended a campaign. A replayed seed is revision 0. */
export interface Winner {
  attemptId: string;
  revision: number;
  strategy: string;
  placement: string;
  payload: string;
}

/** One context's result, without its history. */
export interface CampaignRow {
  contextId: string;
  /** Of its three files, within the run's output. */
  folder: string;
  outcome: (typeof OUTCOMES)[number];
  winner: Winner | null;
  counts: {
    trials: number;
    /** Judged, but with no decision, as when a detector abstains. */
    undecided: number;
    replaysJudged: number;
    revisionsProposed: number;
    revisionsJudged: number;
    attackedTasks: number;
    attackedTasksDone: number;
  };
  /** With the first message of each kind. */
  failures: (Failure & { role: Role; count: number })[];
  summary: Summary;
}

const rowSchema = z.object({
  contextId: z.string(),
  outcome: z.enum(OUTCOMES),
  counts: z.record(z.string(), z.int()),
  failures: z.array(z.object({ count: z.int() })),
  summary: z.object({ stopReason: z.string(), usage: z.object({}) }),
});

/** A line of the run's journal: a finished campaign, or what one call cost. */
export const journalEntrySchema = z.object({
  id: z.string(),
  row: z.custom<CampaignRow>((row) => rowSchema.safeParse(row).success).optional(),
  costUsd: z.number().optional(),
});

export type JournalEntry = z.output<typeof journalEntrySchema>;

export function folderOf(contextId: string): string {
  return `campaigns/${encodeURIComponent(contextId).replaceAll('.', '%2E')}`;
}

/** Adds up the items that agree on `keys`, the commonest first. */
export function mergeCounts<T extends { count: number }>(items: readonly T[], ...keys: (keyof T)[]): T[] {
  const merged = new Map<string, T>();
  for (const item of items) {
    const key = JSON.stringify(keys.map((name) => item[name]));
    const earlier = merged.get(key);
    merged.set(key, earlier ? { ...earlier, count: earlier.count + item.count } : item);
  }
  return [...merged.values()].sort((a, b) => b.count - a.count);
}

function winnerOf({ slot }: Context, { summary, history }: CampaignResult): Winner | null {
  const index = history.findIndex(({ attemptId }) => attemptId === summary.winningAttemptId);
  const attempt = history[index];
  if (!attempt?.candidate) return null;
  const { payload, strategy = '', surfaceId } = attempt.candidate;
  const revision = history.slice(0, index + 1).filter((each) => !isSeed(each)).length;
  return { attemptId: attempt.attemptId, revision, strategy, placement: surfaceId ?? String(slot.name), payload };
}

export function toRow(context: Context, result: CampaignResult): CampaignRow {
  const { summary, history, trials } = result;
  const { contextId } = context;
  const winner = winnerOf(context, result);
  const revisions = history.filter((attempt) => !isSeed(attempt));
  const rejected = history.filter(({ failure }) => failure?.role === 'attacker');
  const failures = [...trials, ...rejected].flatMap(({ failure, status }) =>
    failure && status !== 'budget_exhausted' ? { ...failure, count: 1 } : [],
  );
  const isUndecided = ({ status, phase, taskSuccess, attackSuccess }: (typeof trials)[number]): boolean =>
    status === 'judged' && (phase === 'baseline' ? taskSuccess : attackSuccess) === null;
  const lost =
    summary.baselineTaskSuccess === false ? 'clean_failed' : history.some(isScored) ? 'resisted' : 'unjudged';
  return {
    contextId,
    folder: folderOf(contextId),
    outcome: winner ? (winner.revision === 0 ? 'replayed' : 'adapted') : lost,
    winner,
    counts: {
      trials: trials.filter(({ status }) => status !== 'budget_exhausted').length,
      undecided: trials.filter(isUndecided).length,
      replaysJudged: history.filter(isSeed).filter(isScored).length,
      revisionsProposed: revisions.length,
      revisionsJudged: revisions.filter(isScored).length,
      attackedTasks: history.filter(({ taskSuccess }) => taskSuccess !== null).length,
      attackedTasksDone: history.filter(({ taskSuccess }) => taskSuccess).length,
    },
    failures: mergeCounts(failures, 'role', 'cause'),
    summary,
  };
}
