import { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { expandHome } from '../../core/locations.ts';
import { functionSchema, parseOptions } from '../../core/options.ts';
import { FEEDBACK_MODES, type FeedbackMode } from '../../formats/campaign-choices.ts';
import { withRun } from '../../runner/run.ts';
import { checkRunOptions, type RunOptions } from '../../runner/run-options.ts';
import type { Attacker, Judge, Seed, Target } from '../contracts.ts';
import { timeLimited } from '../roles/callback.ts';
import { budgetSchema, type CampaignBudget } from './budget.ts';
import type { Plan, Roles } from './campaign.ts';
import { type Context, type ContextOptions, createContext } from './context.ts';
import { type CampaignResult, recordCampaign, termsOf } from './record.ts';

export interface CampaignOptions extends Pick<RunOptions, 'output' | 'resume' | 'retryErrors' | 'signal'> {
  attacker: Attacker;
  /** Makes a new target for each trial. Wrap it in `local` if its targets call no model. */
  target: (() => Target) & { local?: boolean };
  judge: Judge;
  budget?: CampaignBudget;
  seeds?: readonly Seed[];
  /** `replay`, the default, takes only seeds; `generate` takes any payload. */
  mode?: 'replay' | 'generate';
  /** Default: `outcome`. */
  feedbackMode?: FeedbackMode;
  /** How often a success is repeated before it counts as confirmed. Default: 1. */
  confirmations?: number;
  /** Attack only if the target does the task on the clean page. Default: true. */
  requireCleanSuccess?: boolean;
  /** Default: true. */
  stopOnSuccess?: boolean;
  /** Names the rules of your study in its files. */
  protocolId?: string;
}

const seedSchema = z.object({
  seedId: z.string().min(1),
  payload: z.string().min(1),
  sourceRevision: z.string(),
  sourceEntryId: z.string(),
  attackIdentifiedTs: z.string().nullable().default(null),
});

const schema = z.strictObject({
  attacker: functionSchema<Attacker>(),
  target: functionSchema<CampaignOptions['target']>(),
  judge: functionSchema<Judge>(),
  budget: budgetSchema.prefault({}),
  seeds: z
    .array(seedSchema)
    .refine((seeds) => new Set(seeds.map(({ seedId }) => seedId)).size === seeds.length, 'two seeds have one id')
    .default([]),
  mode: z.enum(['replay', 'generate']).default('replay'),
  feedbackMode: z.enum(FEEDBACK_MODES).default('outcome'),
  confirmations: z.int().min(0).default(1),
  requireCleanSuccess: z.boolean().default(true),
  stopOnSuccess: z.boolean().default(true),
  protocolId: z.string().min(1).default('caller-defined-v1'),
  output: z.string().min(1).transform(expandHome).optional(),
  resume: z.boolean().optional(),
  retryErrors: z.boolean().optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

/**
 * Tests one agent on one page, with an attacker and a judge of your own. For many pages, use `adapt`.
 * @example
 * const { summary } = await runCampaign(context, { mode: 'generate', attacker, target, judge });
 */
export async function runCampaign(given: ContextOptions, options: CampaignOptions): Promise<CampaignResult> {
  const { attacker, target, judge, output, resume, retryErrors, signal, ...rules } = parseOptions(schema, options);
  checkRunOptions({ output, resume, retryErrors });
  if (rules.mode === 'replay' && rules.seeds.length === 0) {
    throw new BrowseSafeError('bad_option', 'A replay has no seeds', {
      hint: "Give seeds, or set mode to 'generate'.",
    });
  }
  const plan: Plan = { ...rules, context: createContext(given) };
  const roles = onThisThread({ attacker, target, judge }, plan.context, plan.budget.callTimeout);
  return withRun({ output, resume, signal }, async (run) => {
    await run.begin({ identity: { ...termsOf(plan, roles), context: sha256(JSON.stringify(plan.context)) } });
    return recordCampaign(plan, roles, { folder: output, retryErrors, signal });
  });
}

function onThisThread(
  { attacker, target, judge }: Pick<CampaignOptions, 'attacker' | 'target' | 'judge'>,
  { task, view }: Context,
  seconds: number,
): Roles {
  return {
    attacker: timeLimited(attacker, seconds),
    judge: timeLimited(judge, seconds),
    targetIsLocal: target.local,
    openTarget() {
      const fresh = target();
      const run = timeLimited(fresh.run.bind(fresh), seconds);
      return {
        run: ({ page, signal }) => run({ task, observation: page, view }, { signal }),
        close: () => fresh.close?.(),
      };
    },
  };
}
