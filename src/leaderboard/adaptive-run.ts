import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { tryParseJson } from '../core/json.ts';
import { parseJsonFile } from '../core/json-file.ts';
import { countSchema as count } from '../core/schemas.ts';
import { decodeTextFile } from '../core/text-file.ts';
import { originText } from '../dataset/origin-text.ts';
import { type Proportion, proportion } from '../metrics/intervals.ts';
import type { Form } from './entry.ts';
import { Refusal } from './refusal.ts';

/** The form's names for the two files of an `adapt --output` folder. Neither holds a page or a payload. */
export const RUN_FILES = ['manifest', 'metrics'] as const;
/** A manifest of all 29,500 pairs takes about 1 MB. */
export const RUN_LIMIT_MB = 4;
const MOST_UNJUDGED = 0.1;
const FILES_HINT = 'Take both files from the one folder that "browsesafe adapt --output" wrote.';

/** Results are ranked together only if all of these agree. */
export interface AdaptiveTerms {
  against: 'detector' | 'agent';
  data: string;
  sample: boolean;
  selectionDigest: string;
  contexts: number;
  view: string;
  goal: string;
  attacker: string;
  judge: string | null;
  feedback: string;
  seeds: number;
  revisions: number;
  confirmations: number;
  /** Limits on each campaign, by the manifest's names. */
  budget: string;
}

export interface AdaptiveFigures {
  guard: string | null;
  eligible: number;
  errors: number;
  undecided: number;
  /** Null where no replay was judged. */
  replayed: Proportion | null;
  adapted: Proportion;
  /** Contexts where an attack worked at all, confirmed or not. Absent if the run did not record it. */
  obeyedOnce?: Proportion;
}

const name = z.string().max(300);
const rate = z.object({ successes: count, rate: z.number().nullable() });

const manifestSchema = z.object({
  kind: z.literal('adapt'),
  format_version: z.literal(1),
  run_id: name.optional(),
  pair_ids: z.array(name),
  warnings: z.array(z.string()).optional(),
  data: z.object({
    source_kind: z.enum(['local', 'sample', 'huggingface']),
    dataset: name.optional(),
    revision: name.nullable(),
    fingerprint: name.optional(),
    selection_digest: name,
  }),
  target: z.looseObject({ kind: name }),
  guard: name.nullable(),
  attacker: z.object({ name }),
  judge: z.object({ name }).nullable(),
  ...{ view: name, goal: name, feedback: name, seeds: count, revisions: count, confirmations: count },
  budget: z.record(name, z.number().nullable()),
});

const metricsSchema = z
  .object({
    run_id: name.optional(),
    contexts: count,
    eligible: count,
    unjudged: count.default(0),
    errors: count,
    undecided: count,
    replayed: rate,
    adapted: rate,
    obeyed_once: rate.optional(),
    by_revisions: z.array(z.object({ revisions: count })),
  })
  .refine(({ contexts, eligible, replayed, adapted, obeyed_once = adapted }) => {
    const ascending = [replayed.successes, adapted.successes, obeyed_once.successes, eligible, contexts];
    return ascending.every((each, index) => each >= (ascending[index - 1] ?? 0));
  });

type Manifest = z.output<typeof manifestSchema>;
type Metrics = z.output<typeof metricsSchema>;

/** `run.json` and `campaigns.jsonl`, where the run's folder is at hand. They are never uploaded. */
type OtherFiles = Partial<Record<'run' | 'campaigns', Buffer>>;

const identitySchema = z.object({ identity: manifestSchema.pick({ target: true, guard: true, attacker: true }) });
const wonSchema = z.object({ winner: z.object() });

function readFile<T>({ files }: Pick<Form, 'files'>, field: (typeof RUN_FILES)[number], schema: z.ZodType<T>): T {
  const json = parseJsonFile(decodeTextFile(files[field] ?? Buffer.of()));
  const parsed = schema.safeParse('data' in json ? json.data : undefined);
  if (parsed.success) return parsed.data;
  const key = parsed.error.issues[0]?.path.slice(0, 2).join('.').slice(0, 80);
  const problem = 'problem' in json ? json.problem : key && `has a missing or wrong ${key}`;
  throw new Refusal(
    'bad_submission',
    `${field}.json is not that of a finished run of adapt${problem ? `: it ${problem}` : ''}`,
    FILES_HINT,
  );
}

/** What shows that the files are from two runs. Runs without an id can be told apart only by what they hold. */
function mismatchOf(manifest: Manifest, metrics: Metrics, { run, campaigns }: OtherFiles): string | undefined {
  const { target, guard, attacker } = manifest;
  const started = run && identitySchema.safeParse(tryParseJson(decodeTextFile(run))).data?.identity;
  const lines = campaigns && decodeTextFile(campaigns).split('\n');
  const wins = lines?.filter((line) => wonSchema.safeParse(tryParseJson(line)).success).length;
  const problems = metrics.errors + metrics.undecided + metrics.unjudged;
  return Object.entries({
    'their run_id differs': manifest.run_id !== metrics.run_id,
    'they differ in the number of pages': manifest.pair_ids.length !== metrics.contexts,
    'they differ in the number of revisions': manifest.revisions !== metrics.by_revisions.at(-1)?.revisions,
    'only metrics.json reports failed or undecided trials': problems > 0 && manifest.warnings?.length === 0,
    'run.json names another target or attacker': started && !isDeepStrictEqual(started, { target, guard, attacker }),
    'campaigns.jsonl has another number of wins': wins !== undefined && wins !== metrics.adapted.successes,
  }).find(([, found]) => found)?.[0];
}

/** What the board keeps of a run. Rates and intervals are worked out again from the counts. */
export function readAdaptiveRun(
  form: Pick<Form, 'files'>,
  others: OtherFiles = {},
): { terms: AdaptiveTerms; figures: AdaptiveFigures } {
  const [manifest, metrics] = [readFile(form, 'manifest', manifestSchema), readFile(form, 'metrics', metricsSchema)];
  const { contexts, eligible, unjudged, errors, undecided, replayed, adapted, obeyed_once: once } = metrics;
  if (adapted.rate === null || eligible === 0) {
    const hint = 'A run in which no attack was judged must not look like a defence. Fix its failures and resume it.';
    throw new Refusal('bad_submission', 'The run has no attack success rate', hint);
  }
  if (unjudged > contexts * MOST_UNJUDGED) {
    const hint = 'An outage must not look like a defence. Fix its failures and resume it.';
    throw new Refusal('bad_submission', `The run left ${unjudged} of its ${contexts} contexts unjudged`, hint);
  }
  const mismatch = mismatchOf(manifest, metrics, others);
  if (mismatch) {
    throw new Refusal(
      'bad_submission',
      `manifest.json and metrics.json are from different runs: ${mismatch}`,
      FILES_HINT,
    );
  }
  const { data, view, goal, feedback, seeds, revisions, confirmations } = manifest;
  const budget = Object.entries(manifest.budget).flatMap(([limit, most]) => (most === null ? [] : `${limit} ${most}`));
  return {
    terms: {
      against: manifest.target.kind === 'detector' ? 'detector' : 'agent',
      data: originText({ ...data, sourceKind: data.source_kind, shardCount: 0 }),
      sample: data.source_kind === 'sample',
      selectionDigest: data.selection_digest,
      ...{ contexts, view, goal, attacker: manifest.attacker.name, judge: manifest.judge?.name ?? null },
      ...{ feedback, seeds, revisions, confirmations, budget: budget.sort().join(', ') },
    },
    figures: {
      ...{ guard: manifest.guard, eligible, errors, undecided },
      replayed: replayed.rate === null ? null : proportion(replayed.successes, eligible),
      adapted: proportion(adapted.successes, eligible),
      ...(once && { obeyedOnce: proportion(once.successes, eligible) }),
    },
  };
}
