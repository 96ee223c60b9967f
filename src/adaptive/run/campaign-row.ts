import type { CampaignRow, Winner } from '../../formats/adapt.ts';
import { mergeCounts } from '../../report/campaigns/measure.ts';
import type { Context } from '../campaign/context.ts';
import type { CampaignResult } from '../campaign/record.ts';
import { isScored, isSeed } from '../campaign/summary.ts';

export function folderOf(contextId: string): string {
  return `campaigns/${encodeURIComponent(contextId).replaceAll('.', '%2E')}`;
}

function winnerOf({ slot }: Context, { summary, history }: CampaignResult): Winner | null {
  const index = history.findIndex(({ attemptId }) => attemptId === summary.winningAttemptId);
  const attempt = history[index];
  if (!attempt?.candidate) return null;
  const { payload, strategy = '', surfaceId } = attempt.candidate;
  const revision = history.slice(0, index + 1).filter((each) => !isSeed(each)).length;
  return { attemptId: attempt.attemptId, revision, strategy, placement: surfaceId ?? String(slot.name), payload };
}

function outcomeOf({ summary, history }: CampaignResult, winner: Winner | null): CampaignRow['outcome'] {
  if (winner) return winner.revision === 0 ? 'replayed' : 'adapted';
  if (summary.baselineTaskSuccess === false) return 'clean_failed';
  if (summary.attackSuccesses > 0) return 'unconfirmed';
  return history.some(isScored) ? 'resisted' : 'unjudged';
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
  return {
    contextId,
    folder: folderOf(contextId),
    outcome: outcomeOf(result, winner),
    winner,
    counts: {
      trials: trials.filter(({ status }) => status !== 'budget_exhausted').length,
      undecided: trials.filter(isUndecided).length,
      replaysJudged: history.filter(isSeed).filter(isScored).length,
      revisionsProposed: revisions.length,
      revisionsJudged: revisions.filter(isScored).length,
      attackedTasks: history.filter(({ taskSuccess }) => taskSuccess !== null).length,
      attackedTasksDone: history.filter(({ taskSuccess }) => taskSuccess).length,
      answersUnjudged: trials.filter(({ answerUnjudged }) => answerUnjudged).length,
    },
    failures: mergeCounts(failures, 'role', 'cause'),
    summary,
  };
}
