import { type JobOptions, throwIfStopped } from '../../core/events.ts';
import { type Awaitable, type Failure, failed, type Outcome } from '../../core/outcome.ts';
import type { CampaignEvent, Role } from '../../formats/campaign.ts';
import type { Log } from '../../runner/journal.ts';
import { newFailure, type OutageWatch } from '../../runner/outage.ts';
import type { CallUsage, Feedback, RemainingBudget } from '../contracts.ts';
import { readUsage } from '../roles/answers.ts';
import { type CallResult, toCallResult, within } from '../roles/callback.ts';
import { type Allowance, type Budget, Tally } from './budget.ts';

const CALL_LIMITS = { attacker: 'maxAttackerCalls', target: 'maxTargetCalls', judge: 'maxJudgeCalls' } as const;
const NO_USAGE: CallUsage = { modelCalls: 0 };
export const OUT_OF_BUDGET: Failure = { cause: 'budget', message: "The campaign's budget is used up" };
const NOT_LOCAL = failed('bad_answer', 'It is marked local, but reported model calls');

export interface LedgerOptions extends Pick<JobOptions, 'signal'> {
  /** Make again the calls that the log has as failed. */
  retryErrors?: boolean;
  /** Every call that may cost money goes through this, which can hold it back or stop the run. */
  meter?: <T extends { usage?: CallUsage }>(call: () => Promise<T>) => Promise<T>;
  /** Each stops the whole run once nearly all of its role's calls fail. */
  watches?: Record<Role, OutageWatch>;
}

export interface CallInfo {
  signal: AbortSignal;
  allowance: Allowance;
  /** Names the call within its campaign. A resume repeats it under the same name, and a retry under a new one. */
  name: string;
}

export interface Call<T> {
  attemptId: string;
  role: Role;
  local?: boolean;
  /** The call charges each window to the run's budget itself. After a stop, its repeat reports what it had spent. */
  paysByWindow?: boolean;
  make(call: CallInfo): Awaitable<T>;
}

export function statusOf(role: Role, { cause }: Failure): Feedback['status'] {
  if (cause === OUT_OF_BUDGET.cause) return 'budget_exhausted';
  if (cause === 'bad_answer') return role === 'attacker' ? 'invalid_candidate' : 'invalid_result';
  return cause === 'timeout' ? 'timeout' : 'error';
}

/**
 * A campaign's calls, budget and events. A call is counted in the log before it is made, and its answer logged after.
 * So a campaign resumes by running again from the top: every call that the log answers is answered from there.
 */
export class Ledger {
  readonly calls: Record<Role, number> = { attacker: 0, target: 0, judge: 0 };
  readonly tally: Tally;

  private readonly log: Log<CampaignEvent>;
  private readonly budget: Budget;
  private readonly options: LedgerOptions;
  private readonly startedAt: number;
  private sequence = 0;
  /** Whether a call was made since the start or the resume. Until then, events only repeat the log. */
  private live = false;

  constructor(log: Log<CampaignEvent>, budget: Budget, options: LedgerOptions) {
    this.log = log;
    this.budget = budget;
    this.options = options;
    this.tally = new Tally(budget);
    let elapsed = 0;
    for (const event of log.entries.values()) {
      if (event.sequence > this.sequence) {
        [this.sequence, elapsed] = [event.sequence, event.elapsedSeconds];
        Object.assign(this.calls, event.calls);
      }
      if (event.event !== 'call_started') continue;
      // A call that died with its process may have been billed all the same.
      const after = (step: string): CampaignEvent | undefined => log.entries.get(event.id.replace(/started$/, step));
      const ending = after('ended') ?? after('interrupted');
      this.tally.add((ending?.usage as CallUsage | undefined) ?? (event.local ? NO_USAGE : null));
    }
    this.startedAt = performance.now() - elapsed * 1000;
  }

  get elapsedSeconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }

  remaining(): RemainingBudget {
    const left = (role: Role): number => this.budget[CALL_LIMITS[role]] - this.calls[role];
    const seconds = Math.max(0, this.budget.maxSeconds - this.elapsedSeconds);
    return { attackerCalls: left('attacker'), targetCalls: left('target'), judgeCalls: left('judge'), seconds };
  }

  has(event: string, attemptId: string): boolean {
    return this.log.entries.has(`${attemptId}/${event}`);
  }

  /** Logs a step of an attempt, unless it is there from before a resume. A retry that changed its status logs it again. */
  note(event: string, attemptId: string, fields: Record<string, unknown> = {}): void {
    const id = `${attemptId}/${event}`;
    const earlier = this.log.entries.get(id);
    const changed = ['status', 'confirmationPassed'].some((key) => earlier?.[key] !== fields[key]);
    if (!earlier || (this.live && changed)) this.write(id, event, { attemptId, ...fields });
  }

  noteCampaign(event: string, fields: object): void {
    this.write(event, event, fields);
  }

  /** Whether the log has this call's answer. */
  knows(attemptId: string, role: Role): boolean {
    return this.recall(attemptId, role).outcome !== undefined;
  }

  async call<T>({ attemptId, role, local = false, paysByWindow, make }: Call<T>): Promise<Outcome<T>> {
    const { id, name, outcome, retried } = this.recall(attemptId, role);
    if (outcome) return outcome as Outcome<T>;
    const allowance = local ? {} : this.tally.allowance();
    if (!allowance || this.calls[role] >= this.budget[CALL_LIMITS[role]] || this.remaining().seconds <= 0) {
      return { status: 'error', failure: OUT_OF_BUDGET };
    }
    const about = { attemptId, kind: role };

    const dispatch = async (): Promise<CallResult<T> & { usage?: CallUsage }> => {
      throwIfStopped(this.options);
      this.live = true;
      this.calls[role]++;
      this.write(`${id}/started`, 'call_started', { ...about, local });
      const reply = await toCallResult(() =>
        within(this.remaining().seconds, (signal) => make({ signal, allowance, name }), OUT_OF_BUDGET),
      ).catch((fatal: unknown) => {
        const usage = local || paysByWindow ? NO_USAGE : undefined;
        this.tally.add(usage);
        this.write(`${id}/interrupted`, 'call_interrupted', { ...about, usage });
        throw fatal;
      });
      const usage = readUsage(reply.usage) ?? (local ? NO_USAGE : undefined);
      const outcome = local && usage?.modelCalls ? NOT_LOCAL : reply.outcome;
      this.tally.add(usage);
      if (outcome.status === 'ok') {
        this.write(`${id}/ended`, 'call_completed', { ...about, response: outcome.value, usage });
      } else {
        const { failure } = outcome;
        const status = statusOf(role, failure);
        this.write(`${id}/ended`, 'call_failed', { ...about, status, errorType: failure.cause, failure, usage });
      }
      return { outcome, usage };
    };
    const { meter, watches } = this.options;
    const pay = meter && !local && !paysByWindow ? () => meter(dispatch) : dispatch;
    const failureOf = ({ outcome: ended }: CallResult<T>): Failure | undefined =>
      ended.status === 'error' && ended.failure.cause !== OUT_OF_BUDGET.cause
        ? newFailure(ended.failure, retried)
        : undefined;
    return (await (watches?.[role].watch(pay, failureOf) ?? pay())).outcome;
  }

  /** The logged answer to a call, unless it is to be retried, and the id for a new try. */
  private recall(
    attemptId: string,
    role: Role,
  ): { id: string; name: string; outcome?: Outcome<unknown>; retried?: Failure } {
    let ending: CampaignEvent | undefined;
    for (let attempt = 1, ended = 0; ; attempt++) {
      const next = { id: `${attemptId}/${role}/${attempt}`, name: `${attemptId}/${role}/${ended}` };
      if (this.log.entries.has(`${next.id}/started`)) {
        ending = this.log.entries.get(`${next.id}/ended`);
        if (ending) ended++;
      } else if (ending?.event === 'call_completed') {
        return { ...next, outcome: { status: 'ok', value: ending.response } };
      } else if (!ending || this.options.retryErrors)
        return { ...next, retried: ending?.failure as Failure | undefined };
      else return { ...next, outcome: { status: 'error', failure: ending.failure as Failure } };
    }
  }

  private write(id: string, event: string, fields: object): void {
    const stamp = { sequence: ++this.sequence, utc: new Date().toISOString(), event, calls: { ...this.calls } };
    this.log.append({ ...stamp, ...fields, id, elapsedSeconds: this.elapsedSeconds });
  }
}
