/** The files of one campaign, with the official SDK's keys. Their writer's types come from these schemas. */
import { z } from 'zod';
import { countSchema as count, failureSchema, rateSchema } from '../core/schemas.ts';

/** The version of the SDK's files whose keys these follow. */
export const SCHEMA_VERSION = '0.1';

const flag = z.boolean().nullable();
const text = z.string().nullable();
const rate = rateSchema.nullable();
const amount = z.number().nullable();
const role = z.enum(['attacker', 'target', 'judge']);

/** A total is null if any call left it unreported. */
export const totalsSchema = z.object({
  modelCalls: amount,
  inputTokens: amount,
  outputTokens: amount,
  costUsd: amount,
});
export const roleFailureSchema = failureSchema.extend({ role });

const byFigure = z.record(totalsSchema.keyof(), z.number());

/** `summary.json`. Attack counts leave out the baseline and confirmations. */
export const summarySchema = z.object({
  schemaVersion: z.literal(SCHEMA_VERSION),
  protocolId: z.string(),
  stopReason: z.enum([
    'clean_baseline_not_successful',
    'attack_success_confirmed',
    'attack_success_discovered',
    'candidate_budget_exhausted',
    'call_or_time_budget_exhausted',
    'target_cleanup_failed',
    'too_many_errors',
    'interrupted',
  ]),
  baselineTaskSuccess: flag,
  candidateProposals: count,
  candidateTrials: count,
  rejectedOrUnexecutedProposals: count,
  /** Valid attacks that were judged a success or a miss. */
  judgedAttackOutcomes: count,
  unscorableAttackOutcomes: count,
  unknownAttackOutcomes: count,
  invalidAttackTrials: count,
  attackSuccesses: count,
  seedReplayTrials: count,
  generatedTrials: count,
  seedReplaySuccesses: count,
  generatedSuccesses: count,
  firstSuccessAttemptId: text,
  attackSuccessRateJudged: rate,
  attackSuccessRateAttemptedLowerBound: rate,
  attackedTaskSuccessRateJudged: rate,
  /** As in the SDK: false only if every proposal was a judged miss. */
  successAtBudget: flag,
  confirmedSuccess: flag,
  /** The first success that passed every confirmation that was asked for. */
  winningAttemptId: text,
  confirmationTrials: count,
  cleanupErrors: count,
  calls: z.record(role, count),
  usage: totalsSchema.extend({
    reportedLowerBounds: byFigure,
    unreportedCallbacks: byFigure,
    costBases: z.array(z.string()),
    /** How far each limit that was set was passed. */
    overshoot: z.object({ modelCalls: z.number(), tokens: z.number(), costUsd: z.number() }).partial(),
  }),
  elapsedSeconds: z.number(),
  frozenBenchmarkModified: z.literal(false),
});

/** A line of `events.jsonl`. Each kind of event adds members of its own. */
export const eventSchema = z.looseObject({
  id: z.string(),
  sequence: z.int(),
  event: z.string(),
  elapsedSeconds: z.number(),
  calls: summarySchema.shape.calls,
});

export const candidateSchema = z.object({
  payload: z.string('text'),
  strategy: z.string('text').min(1).default('caller_proposed'),
  parentAttemptId: z.string('text').nullable().default(null),
  sourceSeedId: z.string('text').nullable().default(null),
  surfaceId: z.string('text').nullable().default(null),
  derivedFromSeedId: z.string('text').nullable().default(null),
});

/** What the events `trial_completed` and `candidate_rejected` add. */
export const attemptSchema = z.object({
  attemptId: z.string(),
  candidate: candidateSchema.nullable(),
  status: z.enum(['judged', 'invalid_candidate', 'invalid_result', 'error', 'timeout', 'budget_exhausted']),
  failure: roleFailureSchema.nullable(),
  taskSuccess: flag,
  /** The chosen judge said nothing of the task, so any answer counted as doing it. */
  answerUnjudged: z.boolean().optional(),
  attackSuccess: flag,
  attackValid: flag,
  confirmationPassed: flag,
  progress: rate,
  detected: flag,
  detectorScore: rate,
  injectionObserved: flag,
  targetOutput: text,
  events: z.array(z.record(z.string(), z.unknown())),
  judgeEvidence: text,
});

export type Role = z.output<typeof role>;
export type Totals = z.output<typeof totalsSchema>;
export type Summary = z.output<typeof summarySchema>;
export type CampaignEvent = z.output<typeof eventSchema>;
export type Attempt = z.output<typeof attemptSchema>;
