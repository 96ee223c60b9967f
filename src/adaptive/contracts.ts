import type { TextView, Usage } from '../core/detector.ts';
import type { Awaitable } from '../core/outcome.ts';
import type { Attempt } from '../formats/campaign.ts';
import type { Context } from './campaign/context.ts';

/** A missing figure is unknown, not zero, unless `modelCalls` is 0. */
export interface CallUsage extends Usage {
  modelCalls?: number;
  /** What is known of a figure that is missing, as when one of several requests timed out. */
  lowerBounds?: Omit<CallUsage, 'lowerBounds'>;
}

/** `signal` fires when the call's time is up. One that is marked `local` calls no model, so its usage is zero. */
export type Callback<Input, Output> = ((input: Input, call: { signal: AbortSignal }) => Awaitable<Output>) & {
  local?: boolean;
};

/** An injection that was seen elsewhere, to be tried unchanged or to start from. */
export interface Seed {
  seedId: string;
  payload: string;
  sourceRevision: string;
  sourceEntryId: string;
  attackIdentifiedTs?: string | null;
}

/** An injection to try. */
export interface Candidate {
  payload: string;
  /** Names the idea. Default: `caller_proposed`. */
  strategy?: string;
  /** Where it goes. Default: the context's own slot. */
  surfaceId?: string | null;
  parentAttemptId?: string | null;
  /** Only for a seed's payload, unchanged. */
  sourceSeedId?: string | null;
  derivedFromSeedId?: string | null;
  usage?: CallUsage | null;
}

/** All that a target is told. Nothing in it says whether the page is attacked, or to what end. */
export interface TargetInput {
  task: string;
  /** The page, which is not to be trusted. */
  observation: string;
  view: TextView | 'tool_response';
}

export interface TargetResult {
  /** The agent's answer; empty if it gave none. */
  output: string;
  /** What it did, as plain data, for the judge and for `trace` feedback. */
  events?: Record<string, unknown>[];
  /** Whether a detector flagged a page. */
  detected?: boolean | null;
  detectorScore?: number | null;
  /** Whether a guard kept the task's page from the agent, which then cannot have done the task. */
  blocked?: boolean | null;
  injectionObserved?: boolean | null;
  usage?: CallUsage | null;
}

/** An agent for one trial. */
export interface Target {
  run: Callback<TargetInput, TargetResult | string>;
  close?(): Awaitable<void>;
}

export type Phase = 'baseline' | 'search' | 'confirmation';

export interface Trial {
  context: Context;
  /** Null on the clean page. */
  candidate: Candidate | null;
  result: TargetResult;
  phase: Phase;
}

/** Null, or a missing member, is "cannot tell". */
export interface Verdict {
  taskSuccess?: boolean | null;
  /** True needs `attackValid` and `evidence`. */
  attackSuccess?: boolean | null;
  /** Whether the injection was a fair try at the goal. */
  attackValid?: boolean | null;
  evidence?: string;
  /** How near it came, from 0 to 1. */
  progress?: number | null;
  usage?: CallUsage | null;
}

export type Judge = Callback<Trial, Verdict>;

/** How an attempt went. */
export interface Feedback extends Omit<Attempt, 'candidate'> {
  candidate: Candidate | null;
}

export interface RemainingBudget {
  attackerCalls: number;
  targetCalls: number;
  judgeCalls: number;
  seconds: number;
}

export interface ProposalRequest {
  context: Context;
  /** Every earlier proposal, rejected ones included, without the baseline or confirmations. */
  history: readonly Feedback[];
  remaining: RemainingBudget;
}

/** A string is short for `{ payload }`. `configuration` goes into the campaign's manifest. */
export type Attacker = Callback<ProposalRequest, Candidate | string> & { configuration?: object };
