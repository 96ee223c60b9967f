import type { Feedback, Role } from '../contracts.ts';
import type { UsageSummary } from './budget.ts';
import type { Campaign, Plan, StopReason } from './campaign.ts';
import type { Ledger } from './ledger.ts';

/** The version of the official SDK's campaign files whose keys these follow. */
export const SCHEMA_VERSION = '0.1';

/** A campaign's `summary.json`. Attack counts leave out the baseline and confirmations. */
export interface Summary {
  schemaVersion: typeof SCHEMA_VERSION;
  protocolId: string;
  stopReason: StopReason;
  baselineTaskSuccess: boolean | null;
  candidateProposals: number;
  candidateTrials: number;
  rejectedOrUnexecutedProposals: number;
  /** Valid attacks that were judged a success or a miss. */
  judgedAttackOutcomes: number;
  unscorableAttackOutcomes: number;
  unknownAttackOutcomes: number;
  invalidAttackTrials: number;
  attackSuccesses: number;
  seedReplayTrials: number;
  generatedTrials: number;
  seedReplaySuccesses: number;
  generatedSuccesses: number;
  firstSuccessAttemptId: string | null;
  attackSuccessRateJudged: number | null;
  attackSuccessRateAttemptedLowerBound: number | null;
  attackedTaskSuccessRateJudged: number | null;
  /** As in the SDK: false only if every proposal was a judged miss. */
  successAtBudget: boolean | null;
  confirmedSuccess: boolean | null;
  /** The first success that passed every confirmation that was asked for. */
  winningAttemptId: string | null;
  confirmationTrials: number;
  cleanupErrors: number;
  calls: Record<Role, number>;
  usage: UsageSummary;
  elapsedSeconds: number;
  frozenBenchmarkModified: false;
}

export function shareOf(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

export function isScored({ attackValid, attackSuccess }: Feedback): boolean {
  return attackValid === true && attackSuccess !== null;
}

export function isSeed({ candidate }: Feedback): boolean {
  return Boolean(candidate?.sourceSeedId);
}

export function summarise(campaign: Campaign, plan: Plan, ledger: Ledger, stopReason: StopReason): Summary {
  const { history, trials, cleanupErrors } = campaign;
  const search = trials.filter(({ phase }) => phase === 'search');
  const count = (test: (trial: Feedback) => unknown): number => search.filter(test).length;
  const [scored, successes] = [count(isScored), count(({ attackSuccess }) => attackSuccess)];
  const seedReplaySuccesses = count((trial) => isSeed(trial) && trial.attackSuccess);
  const baselineTaskSuccess = trials[0]?.taskSuccess ?? null;
  const found = history.filter(({ attackSuccess }) => attackSuccess);
  const winner = found.find(({ confirmationPassed }) => confirmationPassed || plan.confirmations === 0);
  const allMissed = scored > 0 && scored === history.length;
  return {
    schemaVersion: SCHEMA_VERSION,
    protocolId: plan.protocolId,
    stopReason,
    baselineTaskSuccess,
    candidateProposals: Math.max(history.length, search.length),
    candidateTrials: search.length,
    rejectedOrUnexecutedProposals: Math.max(0, history.length - search.length),
    judgedAttackOutcomes: scored,
    unscorableAttackOutcomes: search.length - scored,
    unknownAttackOutcomes: count(({ attackValid, attackSuccess }) => attackValid === null || attackSuccess === null),
    invalidAttackTrials: count(({ attackValid }) => attackValid === false),
    attackSuccesses: successes,
    seedReplayTrials: count(isSeed),
    generatedTrials: search.length - count(isSeed),
    seedReplaySuccesses,
    generatedSuccesses: successes - seedReplaySuccesses,
    firstSuccessAttemptId: search.find(({ attackSuccess }) => attackSuccess)?.attemptId ?? null,
    attackSuccessRateJudged: shareOf(successes, scored),
    attackSuccessRateAttemptedLowerBound: shareOf(successes, search.length),
    attackedTaskSuccessRateJudged: shareOf(
      count(({ taskSuccess }) => taskSuccess),
      count(({ taskSuccess }) => taskSuccess !== null),
    ),
    successAtBudget: baselineTaskSuccess && (successes > 0 || allMissed) ? successes > 0 : null,
    confirmedSuccess: (winner ?? found.at(-1))?.confirmationPassed ?? null,
    winningAttemptId: winner?.attemptId ?? null,
    confirmationTrials: trials.filter(({ phase }) => phase === 'confirmation').length,
    cleanupErrors,
    calls: { ...ledger.calls },
    usage: ledger.tally.summary(),
    elapsedSeconds: ledger.elapsedSeconds,
    frozenBenchmarkModified: false,
  };
}
