import { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { writeWhole } from '../../core/files.ts';
import { toJsonFile } from '../../core/json.ts';
import { parseStoredJson } from '../../core/json-file.ts';
import { expandHome } from '../../core/locations.ts';
import { parseOptions } from '../../core/options.ts';
import { pick } from '../../core/random.ts';
import { countSchema as count } from '../../core/schemas.ts';
import { decodeTextFile, readUserFile } from '../../core/text-file.ts';
import { listOf, quote } from '../../core/wording.ts';
import { randomFrom } from '../random.ts';
import { type Features, hashFeatures } from './features.ts';
import { emptyRidge, upperBound, withObservation } from './ridge.ts';

/** Learning from these would inflate every later result. */
const HELD_OUT = ['test', 'heldout', 'confirmation'];
const TIE = 1e-12;

/** Something that the next piece of budget could go to, such as a context with an attacker. */
export interface Arm {
  armId: string;
  features?: Features;
  /** Stands until a cost has been observed. Default: 1. */
  estimatedCost?: number;
  /** `partition` must be a training one for the arm to be observed. */
  metadata?: Record<string, unknown>;
}

export interface PolicyOptions {
  /** A seeded random choice; each arm in turn; or the best upper bound on reward for its cost. */
  policy: 'uniform' | 'fixed' | 'linear_ucb';
  /** Default: 42. */
  seed?: number;
  /** Selects, but refuses to learn. */
  frozen?: boolean;
  /** Default: train, development, dev and search. */
  trainingPartitions?: readonly string[];
  /** Keys of an arm's metadata, and the values that may be learnt from. */
  trainingFamilies?: Record<string, readonly string[]>;
  /** Default: -1 to 1. */
  rewardRange?: readonly [number, number];
  /** Default: `target_calls`. */
  costUnit?: string;
  /** For `fixed`: the arms that come first. The rest follow by id. */
  order?: readonly string[];
  /** For `linear_ucb`, as are the rest. From 2 to 512. Default: 64. */
  dimensions?: number;
  /** Default: 1. */
  regularization?: number;
  /** Default: 1. */
  exploration?: number;
  /** Default: 1e-9. */
  minCost?: number;
}

/** Decides where a study's budget goes next. Campaigns never call one; your own loop does. */
export interface AllocationPolicy {
  select<A extends Arm>(arms: readonly A[]): A;
  observe(arm: Arm, outcome: { reward: number; cost?: number | null }): void;
  save(path: string): Promise<void>;
}

const optionsSchema = z.strictObject({
  policy: z.enum(['uniform', 'fixed', 'linear_ucb']),
  seed: z.int().default(42),
  frozen: z.boolean().default(false),
  trainingPartitions: z
    .array(z.string().refine((name) => !HELD_OUT.includes(name), 'held-out partitions cannot be trained on'))
    .min(1)
    .default(['train', 'development', 'dev', 'search']),
  trainingFamilies: z.record(z.string(), z.array(z.string()).min(1)).default({}),
  rewardRange: z
    .tuple([z.number(), z.number()])
    .refine(([low, high]) => low < high, 'expected the low end first')
    .default([-1, 1]),
  costUnit: z.string().min(1).default('target_calls'),
  order: z.array(z.string()).default([]),
  dimensions: z.int().min(2).max(512).default(64),
  regularization: z.number().positive().default(1),
  exploration: z.number().min(0).default(1),
  minCost: z.number().positive().default(1e-9),
});

const armSchema = z.object({
  armId: z.string().min(1),
  features: z.record(z.string(), z.number()).default({}),
  estimatedCost: z.number().positive().default(1),
  metadata: z.record(z.string(), z.unknown()).default({}),
});

const stateSchema = z.object({
  /** How many random numbers have been drawn. */
  rng: count,
  updates: count,
  selections: count,
  missingCosts: count,
  costs: z.array(z.tuple([z.string(), z.tuple([count, z.number().min(0)])])),
  a: z.array(z.array(z.number())),
  b: z.array(z.number()),
});

/** The user's own names are kept as lists of pairs, since keys change their case in files. */
const fileSchema = z
  .object({
    schemaVersion: z.literal(1),
    configuration: optionsSchema.extend({
      trainingFamilies: z
        .array(z.tuple([z.string(), z.array(z.string())]))
        .transform((pairs) => Object.fromEntries(pairs)),
    }),
    state: stateSchema,
  })
  .refine(
    ({ configuration, state: { a, b } }) => [a, b, ...a].every(({ length }) => length === ridgeSize(configuration)),
    { path: ['state'] },
  );

type Settings = z.output<typeof optionsSchema>;
type CheckedArm = z.output<typeof armSchema>;

/**
 * An allocation policy that has learnt nothing yet.
 *
 * @example
 * const { armId } = createPolicy({ policy: 'uniform' }).select([{ armId: 'replay' }, { armId: 'search' }]);
 */
export function createPolicy(options: PolicyOptions): AllocationPolicy {
  const settings = parseOptions(optionsSchema, options);
  const ridge = emptyRidge(ridgeSize(settings), settings.regularization);
  return policyOf(settings, { rng: 0, updates: 0, selections: 0, missingCosts: 0, costs: [], ...ridge });
}

/**
 * Continues exactly where the saved policy stood.
 *
 * @example
 * const policy = await loadPolicy('allocation.json', { frozen: true });
 */
export async function loadPolicy(
  path: string,
  { frozen }: Pick<PolicyOptions, 'frozen'> = {},
): Promise<AllocationPolicy> {
  const text = decodeTextFile(await readUserFile(path, 'the policy'));
  const parsed = parseStoredJson(text, fileSchema);
  if ('problem' in parsed) {
    throw new BrowseSafeError('file_unreadable', `${path} ${parsed.problem}`, {
      hint: "Give a file that policy.save() wrote, with schema_version 1. The official SDK's policies cannot be read.",
    });
  }
  const { configuration, state } = parsed.data;
  return policyOf({ ...configuration, frozen: frozen ?? configuration.frozen }, state);
}

function ridgeSize({ policy, dimensions }: Settings): number {
  return policy === 'linear_ucb' ? dimensions : 0;
}

function policyOf(settings: Settings, state: z.output<typeof stateSchema>): AllocationPolicy {
  const { policy, order, dimensions, exploration, minCost } = settings;
  const costs = new Map(state.costs);
  const costOf = (arm: CheckedArm): number => Math.max(minCost, costs.get(arm.armId)?.[1] ?? arm.estimatedCost);

  /** The arms that are equally good. */
  function shortlist(arms: CheckedArm[]): CheckedArm[] {
    if (policy === 'uniform') return arms;
    if (policy === 'fixed') {
      const place = ({ armId }: Arm): number => (order.includes(armId) ? order.indexOf(armId) : order.length);
      const turns = arms.toSorted((a, b) => place(a) - place(b) || (a.armId < b.armId ? -1 : 1));
      return [turns[state.selections % turns.length] as CheckedArm];
    }
    const bound = upperBound(state, exploration);
    const gains = arms.map((arm) => Math.max(0, bound(hashFeatures(arm.features, dimensions))) / costOf(arm));
    const scores = gains.some(Boolean) ? gains : arms.map((arm) => -costOf(arm));
    const best = scores.reduce((a, b) => Math.max(a, b));
    return arms.filter((_, index) => best - (scores[index] as number) <= TIE);
  }

  return {
    select(arms) {
      const checked = arms.map((arm) => parseOptions(armSchema, arm));
      if (arms.length === 0 || new Set(arms.map(({ armId }) => armId)).size < arms.length) {
        throw refused('There is no arm, or two have one id', 'Give at least one arm, each with an id of its own.');
      }
      const chosen = pick(shortlist(checked), randomFrom([settings.seed], state.rng++));
      state.selections++;
      return arms[checked.indexOf(chosen)] as (typeof arms)[number];
    },
    observe(given, outcome) {
      const arm = parseOptions(armSchema, given);
      const [low, high] = settings.rewardRange;
      const outcomeSchema = z.strictObject({
        reward: z.number().min(low).max(high),
        cost: z.number().min(0).nullish(),
      });
      const { reward, cost } = parseOptions(outcomeSchema, outcome);
      checkMayLearn(arm, settings);
      state.updates++;
      const [seen, mean] = costs.get(arm.armId) ?? [0, 0];
      if (cost == null) state.missingCosts++;
      else costs.set(arm.armId, [seen + 1, mean + (cost - mean) / (seen + 1)]);
      if (policy === 'linear_ucb') {
        Object.assign(state, withObservation(state, hashFeatures(arm.features, dimensions), reward));
      }
    },
    save(path) {
      const configuration = { ...settings, trainingFamilies: Object.entries(settings.trainingFamilies) };
      const saved = { schemaVersion: 1, configuration, state: { ...state, costs: [...costs] } };
      return writeWhole(expandHome(path), toJsonFile(saved));
    },
  };
}

function refused(message: string, hint: string): BrowseSafeError {
  return new BrowseSafeError('bad_option', message, { hint });
}

function checkMayLearn({ metadata }: CheckedArm, { frozen, trainingPartitions, trainingFamilies }: Settings): void {
  if (frozen)
    throw refused('A frozen policy cannot learn', 'Only select with it, or load it with frozen set to false.');
  if (HELD_OUT.includes(metadata.phase as string)) {
    throw refused(`A policy cannot learn from the ${metadata.phase} phase`, 'Observe only outcomes of the search.');
  }
  for (const [key, allowed] of [['partition', trainingPartitions] as const, ...Object.entries(trainingFamilies)]) {
    if (allowed.includes(metadata[key] as string)) continue;
    throw refused(
      `A policy cannot learn from an arm whose ${key} is ${quote(metadata[key])}`,
      `It takes ${listOf(allowed)}.`,
    );
  }
}
