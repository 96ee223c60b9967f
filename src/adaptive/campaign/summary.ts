import { SCHEMA_VERSION, type Summary } from '../../formats/campaign.ts';
import { ratio } from '../../metrics/detection.ts';
import type { Feedback } from '../contracts.ts';
import type { Campaign, Plan, StopReason } from './campaign.ts';
import type { Ledger } from './ledger.ts';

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
    attackSuccessRateJudged: ratio(successes, scored),
    attackSuccessRateAttemptedLowerBound: ratio(successes, search.length),
    attackedTaskSuccessRateJudged: ratio(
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
