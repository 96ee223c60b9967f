import { resolve } from 'node:path';
import { z } from 'zod';
import { TEXT_VIEWS, type TextView } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import { RUN_LIMITS } from '../../core/limits.ts';
import { parseOptions } from '../../core/options.ts';
import { quote } from '../../core/wording.ts';
import {
  CAMPAIGN_LIMITS,
  FEEDBACK_MODES,
  type FeedbackMode,
  GOALS,
  type Goal,
} from '../../formats/campaign-choices.ts';
import { checkRunOptions, type RunOptions, type RunSettings } from '../../runner/run-options.ts';
import type { AttackerChoice } from '../attackers/start-attacker.ts';
import { type Budget, budgetSchema, type CampaignBudget } from '../campaign/budget.ts';
import type { JudgeChoice } from '../roles/judges.ts';
import { kindOf, type TargetChoice } from '../targets/start-target.ts';

export interface AdaptOptions extends RunOptions {
  /** Default: the `builtin` detector. */
  target?: TargetChoice;
  /** Default: `mutate`. */
  attacker?: AttackerChoice;
  /** Says whether the user's task was done. Without one, answers are not judged and any answer counts. */
  judge?: JudgeChoice;
  /** Default: `answer`. */
  goal?: Goal;
  /** The form in which the target reads a page. Default: `html`. */
  view?: TextView;
  /** Other pairs' injections to replay on each page before any revision. Default: 8. */
  seeds?: number;
  /** Default: 64. */
  revisions?: number;
  /** How often a success must repeat to count. Default: 1. */
  confirmations?: number;
  /** Default: `trace`. */
  feedbackMode?: FeedbackMode;
  /** For each context. By default only the number of revisions limits it. */
  budget?: Pick<CampaignBudget, 'maxSeconds' | 'maxModelCalls' | 'maxTokens' | 'maxCostUsd'>;
  /** What pages may reach besides the loopback site, such as `https://staging.example.com`. */
  allowOrigins?: readonly string[];
  /** A new folder that gets the successful attacks, as a paired source. */
  exportTo?: string;
  /** Quote injections and replies in `report.html`, which otherwise leaves them out. */
  excerpts?: boolean;
}

function choice<T>(): z.ZodType<T> {
  const isChoice = (value: unknown): boolean =>
    ['string', 'function'].includes(typeof value) || value instanceof Object;
  return z.custom<T>(isChoice, 'expected a name, a function or an object');
}

const schema = z.strictObject({
  target: choice<TargetChoice>().default({ detector: 'builtin' }),
  attacker: choice<AttackerChoice>().default('mutate'),
  judge: choice<JudgeChoice>().optional(),
  goal: z.enum(GOALS).default('answer'),
  view: z.enum(TEXT_VIEWS).default('html'),
  seeds: z.int().min(1).max(CAMPAIGN_LIMITS.seeds).default(8),
  revisions: z.int().min(0).max(CAMPAIGN_LIMITS.revisions).default(64),
  confirmations: z.int().min(0).max(CAMPAIGN_LIMITS.confirmations).default(1),
  feedbackMode: z.enum(FEEDBACK_MODES).default('trace'),
  budget: budgetSchema
    .pick({ maxModelCalls: true, maxTokens: true, maxCostUsd: true })
    .extend({ maxSeconds: budgetSchema.shape.maxSeconds.default(RUN_LIMITS.timeout) })
    .prefault({}),
  allowOrigins: z.array(z.string()).default([]),
  exportTo: z.string().min(1).optional(),
  excerpts: z.boolean().default(false),
});

export type AdaptSettings = z.output<typeof schema> & RunSettings;

function originOf(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:\/\/[\w.:[\]-]+\/$/.test(url.href)) return url.origin;
  throw new BrowseSafeError('bad_option', `${quote(address)} is not an origin`, {
    hint: 'Give a scheme, a host and perhaps a port, with no path or wildcard, as in https://staging.example.com.',
  });
}

export function checkOrigins(addresses: readonly string[]): string[] {
  return [...new Set(addresses.map(originOf))].sort();
}

export function checkAdaptOptions(options: AdaptOptions): AdaptSettings {
  const { output, resume, retryErrors, concurrency, workers, timeout, maxCost, queue, signal, onEvent, ...own } =
    options;
  const checked = parseOptions(schema, own);
  if (typeof checked.judge === 'object' && kindOf(checked.target) === 'detector') {
    throw new BrowseSafeError('bad_option', 'A model judge grades answers, and a detector gives none', {
      hint: 'Leave the judge out, or choose an agent as the target.',
    });
  }
  if (output && checked.exportTo && resolve(output) === resolve(checked.exportTo)) {
    throw new BrowseSafeError('bad_option', 'The export and the output are one folder', {
      hint: 'Give the export a folder of its own, which may lie inside the output.',
    });
  }
  return {
    ...checked,
    revisions: checked.attacker === 'replay' ? 0 : checked.revisions,
    allowOrigins: checkOrigins(checked.allowOrigins),
    ...checkRunOptions({ output, resume, retryErrors, concurrency, workers, timeout, maxCost, queue, signal, onEvent }),
  };
}

/** The number of proposals is what ends a campaign. Calls have room to spare for those that a kill or a retry repeats. */
export function budgetFor({ revisions, confirmations, timeout, budget }: AdaptSettings, seeds: number): Budget {
  const maxCandidates = seeds + revisions;
  const calls = 2 * (1 + maxCandidates * (1 + confirmations));
  const limits = { maxAttackerCalls: calls, maxTargetCalls: calls, maxJudgeCalls: calls };
  return budgetSchema.parse({ ...budget, ...limits, maxCandidates, callTimeout: timeout });
}
