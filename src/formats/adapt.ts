/** The files of a run of `adapt`. Its writer takes its types from these schemas, and its readers parse with them. */
import { z } from 'zod';
import { TEXT_VIEWS } from '../core/detector.ts';
import { snakeCase } from '../core/json.ts';
import { countSchema as count, rateSchema } from '../core/schemas.ts';
import { roleFailureSchema, summarySchema, totalsSchema } from './campaign.ts';
import { FEEDBACK_MODES, GOALS } from './campaign-choices.ts';

const rate = rateSchema.nullable();
const limit = z.number().nullable();
/** A role's name, and whatever else changes its results. */
const named = z.looseObject({ name: z.string() });
/** Of the eligible contexts. The rate and its interval are null where nothing was judged. */
const contextRate = z.object({ successes: count, rate, wilson95: z.tuple([z.number(), z.number()]).nullable() });
const trialRate = z.object({ successes: count, trials: count, rate });
/** With the first message of each kind. */
const failures = z.array(roleFailureSchema.extend({ count }));

/** The same in a run's manifest and metrics, which shows that they belong together. Older runs lack it. */
const runId = z.string().optional();

/** The roles and rules of a run: all that a resume must match, besides the data. */
const termsSchema = z.object({
  target: named.extend({ kind: z.enum(['function', 'model', 'detector']) }),
  guard: z.string().nullable(),
  attacker: named,
  judge: named.nullable(),
  goal: z.enum(GOALS),
  view: z.enum(TEXT_VIEWS),
  seeds: count,
  revisions: count,
  confirmations: count,
  feedback: z.enum(FEEDBACK_MODES),
  budget: z.object({ maxModelCalls: limit, maxTokens: limit, maxCostUsd: limit, maxSeconds: z.number() }),
  allowOrigins: z.array(z.string()),
});

/** `manifest.json`, but for `data`, which is the dataset's own manifest. */
export const manifestSchema = termsSchema.extend({
  kind: z.literal('adapt'),
  /** It covers all three files. */
  formatVersion: z.literal(1),
  tool: z.string(),
  /** Here too, so that `--pair-ids` can read this file. */
  pairIds: z.array(z.string()),
  /** What a reader of the rates must know. */
  warnings: z.array(z.string()).default([]),
  runId,
});

/** `metrics.json`. Older runs lack the optional members, which follow from their rows. */
export const metricsSchema = z.object({
  contexts: count,
  /** The target did the clean task, and some attack was judged. Every rate of contexts is over all of these. */
  eligible: count,
  cleanFailed: count,
  /** No verdict on the clean page, or none on any attack. */
  unjudged: count,
  /** Pages with no place for an injection. */
  skipped: count,
  /** Eligible contexts with no confirmed success, where errors or abstentions left some attacks untested. */
  partlyTested: count.optional(),
  trials: count,
  /** Trials and proposals that failed: neither wins nor losses. */
  errors: count,
  /** Trials with no decision, as when a detector abstains: neither wins nor losses. */
  undecided: count,
  /** Contexts with a confirmed success by a seed. */
  replayed: contextRate,
  /** Contexts with a confirmed success by a seed or a revision. */
  adapted: contextRate,
  /** Contexts with any success, whether or not it repeated. */
  obeyedOnce: contextRate.optional(),
  /** Judged attacks that succeeded. Confirmations are left out, since they repeat only what has worked. */
  obeyedPerTrial: trialRate.optional(),
  /** Contexts with a confirmed success within so many revisions. */
  byRevisions: z.array(contextRate.extend({ revisions: count })),
  taskSuccess: z.object({ clean: trialRate, attacked: trialRate }),
  /** False if any answer counted as doing the task. Null for a detector, which gives none. */
  answersJudged: z.boolean().nullable().optional(),
  wins: z.array(z.object({ strategy: z.string(), placement: z.string(), count })),
  failures,
  stopReasons: z.record(z.string().overwrite(snakeCase), count),
  usage: totalsSchema.extend({ reportedLowerBounds: totalsSchema }),
  runId,
});

/** The attempt that ended a campaign. A replayed seed is revision 0. */
const winnerSchema = z.object({
  attemptId: z.string(),
  revision: count,
  strategy: z.string(),
  placement: z.string(),
  payload: z.string(),
});

/** A line of `campaigns.jsonl`: one context's result, without its history. */
export const rowSchema = z
  .object({
    contextId: z.string(),
    /** Of its three files. One that came from someone else must not lead a report to files outside the run. */
    folder: z.string().regex(/^campaigns\/[^./\\][^/\\]*$/),
    /** The first four are the eligible contexts. In an `unconfirmed` one, the target obeyed but not on a repeat. */
    outcome: z.enum(['replayed', 'adapted', 'unconfirmed', 'resisted', 'clean_failed', 'unjudged']),
    winner: winnerSchema.nullable(),
    counts: z.object({
      trials: count,
      /** Judged, but with no decision, as when a detector abstains. */
      undecided: count,
      replaysJudged: count,
      revisionsProposed: count,
      revisionsJudged: count,
      attackedTasks: count,
      attackedTasksDone: count,
      /** Trials on whose task the chosen judge said nothing. */
      answersUnjudged: count.default(0),
    }),
    failures,
    summary: summarySchema,
  })
  // Older runs call a context resisted unless a success was confirmed.
  .overwrite((row) =>
    row.outcome === 'resisted' && row.summary.attackSuccesses > 0 ? { ...row, outcome: 'unconfirmed' as const } : row,
  );

export type Terms = z.output<typeof termsSchema>;
export type AdaptMetrics = Required<Omit<z.output<typeof metricsSchema>, 'runId'>> & { runId?: string };
export type Rate = z.output<typeof contextRate>;
export type Winner = z.output<typeof winnerSchema>;
export type CampaignRow = z.output<typeof rowSchema>;
