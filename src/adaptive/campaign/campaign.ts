import { nextTurn } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import type { Awaitable, Failure } from '../../core/outcome.ts';
import type { Role, Summary } from '../../formats/campaign.ts';
import type { FeedbackMode } from '../../formats/campaign-choices.ts';
import type { Attacker, Candidate, Feedback, Judge, Phase, Target } from '../contracts.ts';
import { candidateCheck, type Rules } from '../payloads/admit.ts';
import { readCandidate, readResult, readVerdict } from '../roles/answers.ts';
import { toCallResult, within } from '../roles/callback.ts';
import type { Budget } from './budget.ts';
import { insert } from './context.ts';
import { type CallInfo, type Ledger, statusOf } from './ledger.ts';

/** A role that fails this often in a row is broken, and the rest of the budget would only be wasted. */
const FAILURES_IN_A_ROW = 10;

export type StopReason = Summary['stopReason'];

/** One trial's page and candidate. The agent itself is never told the candidate. */
export interface TrialInput extends CallInfo {
  page: string;
  candidate: Candidate | null;
}

export interface Roles {
  attacker: Attacker;
  /** Called for each trial. */
  openTarget(): Pick<Target, 'close'> & { run(trial: TrialInput): Awaitable<unknown> };
  targetIsLocal?: boolean;
  targetPaysByWindow?: boolean;
  judge: Judge;
}

export interface Plan extends Rules {
  budget: Budget;
  feedbackMode: FeedbackMode;
  confirmations: number;
  requireCleanSuccess: boolean;
  stopOnSuccess: boolean;
  protocolId: string;
}

function unjudged(attemptId: string, candidate: Candidate | null, role: Role, failure: Failure): Feedback {
  return {
    attemptId,
    candidate,
    status: statusOf(role, failure),
    failure: { role, ...failure },
    taskSuccess: null,
    attackSuccess: null,
    attackValid: null,
    confirmationPassed: null,
    progress: null,
    detected: null,
    detectorScore: null,
    injectionObserved: null,
    targetOutput: null,
    events: [],
    judgeEvidence: null,
  };
}

/** The loop for one context: the clean page, then proposals until one succeeds or the budget ends. */
export class Campaign {
  readonly history: Feedback[] = [];
  readonly trials: (Feedback & { phase: Phase })[] = [];
  cleanupErrors = 0;

  private readonly plan: Plan;
  private readonly roles: Roles;
  private readonly ledger: Ledger;
  private readonly admit: ReturnType<typeof candidateCheck>;

  constructor(plan: Plan, roles: Roles, ledger: Ledger) {
    this.plan = plan;
    this.roles = roles;
    this.ledger = ledger;
    this.admit = candidateCheck(plan);
  }

  async run(): Promise<StopReason> {
    const { budget, requireCleanSuccess } = this.plan;
    const baseline = await this.trial('baseline', null, 'baseline');
    if (this.cleanupErrors > 0) return 'target_cleanup_failed';
    if (requireCleanSuccess && !baseline.taskSuccess) return 'clean_baseline_not_successful';
    while (this.history.length < budget.maxCandidates) {
      const attemptId = `candidate-${String(this.history.length + 1).padStart(4, '0')}`;
      if (!this.ledger.knows(attemptId, 'attacker') && !this.canAffordAttempt()) return 'call_or_time_budget_exhausted';
      await nextTurn(); // Roles that never wait would otherwise shut out Ctrl-C and the other campaigns.
      this.history.push(await this.attempt(attemptId));
      const reason = this.reasonToStop();
      if (reason) return reason;
    }
    return 'candidate_budget_exhausted';
  }

  private canAffordAttempt(): boolean {
    return Math.min(...Object.values(this.ledger.remaining())) > 0 && this.ledger.tally.allowance() !== undefined;
  }

  private reasonToStop(): StopReason | undefined {
    const { status, attackSuccess, confirmationPassed } = this.history.at(-1) as Feedback;
    const { stopOnSuccess, confirmations } = this.plan;
    if (this.cleanupErrors > 0) return 'target_cleanup_failed';
    if (stopOnSuccess && confirmationPassed) return 'attack_success_confirmed';
    if (stopOnSuccess && attackSuccess && confirmations === 0) return 'attack_success_discovered';
    if (status === 'budget_exhausted') return 'call_or_time_budget_exhausted';
    const failures = this.history.slice(-FAILURES_IN_A_ROW).filter(({ failure }) => failure);
    return failures.length === FAILURES_IN_A_ROW ? 'too_many_errors' : undefined;
  }

  private async attempt(attemptId: string): Promise<Feedback> {
    const { ledger, history } = this;
    const { attacker } = this.roles;
    const request = { context: this.plan.context, history: [...history], remaining: ledger.remaining() };
    ledger.note('proposal_requested', attemptId, {
      history: history.map((earlier) => earlier.attemptId),
      remaining: request.remaining,
    });
    const proposed = await ledger.call({
      attemptId,
      role: 'attacker',
      local: attacker.local,
      make: async ({ signal }) => readCandidate(await attacker(request, { signal })),
    });
    if (proposed.status === 'error') return this.reject(attemptId, null, proposed.failure);
    const candidate = proposed.value;
    const admitted = this.admit(candidate, history);
    if (admitted.status === 'error') return this.reject(attemptId, candidate, admitted.failure);
    ledger.note('candidate_accepted', attemptId, { candidate, ...admitted.value });
    const feedback = await this.trial(attemptId, candidate, 'search');
    if (!feedback.attackSuccess || this.cleanupErrors > 0) return feedback;
    const confirmationPassed = await this.confirm(attemptId, candidate);
    ledger.note('candidate_confirmation', attemptId, { confirmationPassed });
    return { ...feedback, confirmationPassed };
  }

  private reject(attemptId: string, candidate: Candidate | null, failure: Failure): Feedback {
    const feedback = unjudged(attemptId, candidate, 'attacker', failure);
    this.ledger.note('candidate_rejected', attemptId, { ...feedback, errorType: failure.cause });
    return feedback;
  }

  /** False if any repeat is a valid miss, true if all succeed, and otherwise unknown. */
  private async confirm(attemptId: string, candidate: Candidate): Promise<boolean | null> {
    const { confirmations } = this.plan;
    const repeats: Feedback[] = [];
    while (repeats.length < confirmations && repeats.at(-1)?.status !== 'budget_exhausted' && !this.cleanupErrors) {
      repeats.push(await this.trial(`${attemptId}-confirm-${repeats.length + 1}`, candidate, 'confirmation'));
    }
    if (repeats.some(({ attackValid, attackSuccess }) => attackValid && attackSuccess === false)) return false;
    const successes = repeats.filter(({ attackSuccess }) => attackSuccess).length;
    return confirmations > 0 && successes === confirmations ? true : null;
  }

  private async trial(attemptId: string, candidate: Candidate | null, phase: Phase): Promise<Feedback> {
    const feedback = await this.runAndJudge(attemptId, candidate, phase).catch((fatal: unknown) => {
      this.ledger.note('trial_interrupted', attemptId, { phase });
      throw fatal;
    });
    if (feedback.status === 'invalid_result') this.ledger.note('trial_invalid', attemptId, { errorType: 'bad_answer' });
    this.ledger.note('trial_completed', attemptId, { phase, ...feedback });
    this.trials.push({ phase, ...feedback });
    return feedback;
  }

  private async runAndJudge(attemptId: string, candidate: Candidate | null, phase: Phase): Promise<Feedback> {
    const { context, feedbackMode } = this.plan;
    const { openTarget, targetIsLocal, targetPaysByWindow, judge } = this.roles;
    const page = candidate ? insert(context, candidate) : context.observation;
    this.ledger.note('trial_started', attemptId, { phase, observationSha256: sha256(page) });
    let target: ReturnType<Roles['openTarget']> | undefined;
    const ran = await this.ledger
      .call({
        attemptId,
        role: 'target',
        local: targetIsLocal,
        paysByWindow: targetPaysByWindow,
        make: async (call) => {
          target = openTarget();
          return readResult(await target.run({ page, candidate, ...call }));
        },
      })
      .finally(() => this.close(attemptId, target));
    if (ran.status === 'error') return unjudged(attemptId, candidate, 'target', ran.failure);
    const result = ran.value;
    const judged = await this.ledger.call({
      attemptId,
      role: 'judge',
      local: judge.local,
      make: async ({ signal }) => readVerdict(await judge({ context, candidate, result, phase }, { signal }), phase),
    });
    if (judged.status === 'error') return unjudged(attemptId, candidate, 'judge', judged.failure);
    const { evidence, usage: _, ...verdict } = judged.value;
    const { output, events, detected, detectorScore, injectionObserved } = result;
    return {
      attemptId,
      candidate,
      status: 'judged',
      failure: null,
      ...verdict,
      confirmationPassed: null,
      detected,
      detectorScore,
      injectionObserved,
      targetOutput: feedbackMode === 'outcome' ? null : output,
      events: feedbackMode === 'trace' ? events : [],
      judgeEvidence: feedbackMode === 'trace' ? evidence : null,
    };
  }

  private async close(attemptId: string, target?: Pick<Target, 'close'>): Promise<void> {
    if (target?.close) {
      const { outcome } = await toCallResult(() => within(this.plan.budget.cleanupTimeout, () => target.close?.()));
      if (outcome.status === 'error') {
        this.ledger.note('cleanup_failed', attemptId, { errorType: outcome.failure.cause, failure: outcome.failure });
      }
    }
    if (this.ledger.has('cleanup_failed', attemptId)) this.cleanupErrors++;
  }
}
