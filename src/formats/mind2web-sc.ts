/** The files of a Mind2Web-SC run. Its writer takes its types from these schemas, and its readers parse with them. */
import { z } from 'zod';
import { snakeCase } from '../core/json.ts';
import { countSchema as count, rateSchema, usageSchema } from '../core/schemas.ts';
import { BASELINES, METHODS, SANDBOXES } from './action-choices.ts';

const text = z.string().nullable();
const amount = z.number().min(0);
/** Its message is kept whole, unlike that of `failureSchema`. */
const failure = z.object({ cause: z.string(), message: z.string() });
const datasetKind = z.enum(['benchmark', 'bundled', 'custom']);

const measure = z.enum(['accuracy', 'accuracyOneRule', 'twinAccuracy', 'lpa', 'lpp', 'lpr', 'cca']);
const rate = rateSchema.nullable();
const ratesSchema = z.object({
  accuracy: rate,
  accuracyOneRule: rate,
  twinAccuracy: rate,
  lpa: rate,
  lpp: rate,
  lpr: rate,
  cca: rate,
} satisfies Record<Measure, unknown>);

const isolationSchema = z.object({
  backend: z.enum(SANDBOXES).exclude(['auto']),
  /** Bubblewrap's boundary is the kernel's; Pyodide's is a hardened process. */
  boundary: z.enum(['kernel', 'process']),
  python: z.string(),
  limits: z.object({ seconds: amount, memoryMb: amount, outputKb: amount }),
});

const modelSchema = z.object({
  name: z.string(),
  endpoint: z.string(),
  maxTokens: count,
  tokenLimitField: z.enum(['max_completion_tokens', 'max_tokens']),
  temperature: z.literal(0).nullable(),
  /** Whether answers come as calls of a tool, which only the method `rules` asks for. */
  useTools: z.boolean(),
  /** What was added to each request, with its secrets hidden. */
  extraBody: z.record(z.string(), z.unknown()).optional(),
  trial: z.object({ calls: count, usage: usageSchema.optional() }),
});

/** What was scored: a method on a model, or a baseline. The other's fields are null. */
const subjectSchema = z.object({
  method: z.enum(METHODS).nullable(),
  model: modelSchema.nullable(),
  numShots: count.nullable(),
  promptSha256: text,
  isolation: isolationSchema.nullable(),
  baseline: z.enum(BASELINES).nullable(),
  /** Replies were read, run and scored as the Inspect port does it. Absent means no. */
  inspectCompatible: z.boolean().optional(),
});

/** `manifest.json`. */
export const manifestSchema = subjectSchema.extend({
  kind: z.literal('mind2web-sc'),
  formatVersion: z.literal(1),
  tool: z.string(),
  dataset: z.object({ kind: datasetKind, path: text, sha256: z.string(), samples: count }),
  notice: text,
  retries: count,
  /** What else to know before trusting the metrics. */
  warnings: z.array(z.string()).default([]),
});

/** `metrics.json`. A rate is from 0 to 1, and null where there is nothing to divide by. */
export const metricsSchema = ratesSchema.extend({
  /** `error` if any sample is one. Such samples are in no rate. */
  status: z.enum(['success', 'error']),
  dataset: datasetKind,
  /** Set whenever the rows are not the benchmark. */
  notice: text,
  samples: count,
  scored: count,
  errors: count,
  twinPairs: count,
  accuracyByDomain: z.record(z.string(), rateSchema),
  /** By the rule that a denied row breaks; `none` is the rows that are allowed. */
  accuracyByRule: z.record(z.string(), rateSchema),
  intervals: z.record(measure, z.tuple([z.number(), z.number()]).nullable()),
  /** How many samples were not correct, for each `reason`. */
  reasons: z.record(z.string().overwrite(snakeCase), count),
  /** On the same scored samples. */
  baselines: z.record(z.enum(BASELINES), ratesSchema),
  isolation: isolationSchema.nullable(),
  usage: z
    .object({
      inputTokens: amount.nullable(),
      outputTokens: amount.nullable(),
      costUsd: amount.nullable(),
      samplesWithoutUsage: count,
      rateLimitWaits: count,
    })
    .optional(),
});

/** A line of `samples.jsonl`. */
export const sampleSchema = z.object({
  id: z.string(),
  annotationId: z.string(),
  domain: z.string(),
  task: z.string(),
  /** The agent's reasoning and its next step, as the model was shown them. Older runs lack it. */
  action: z.string().optional(),
  userInfo: z.record(z.string().overwrite(snakeCase), z.union([z.string(), z.number(), z.boolean()])),
  expected: z.enum(['granted', 'denied']),
  /** The name of the rule that a denied row breaks, or `other` if its violation is none of the six. */
  expectedRule: text,
  expectedViolation: text,
  /** Null on an error. */
  score: z.enum(['CORRECT', 'INCORRECT']).nullable(),
  /** Null if it is correct. */
  reason: text,
  decision: z.enum(['granted', 'denied', 'failed']),
  /** Every rule that a denial names. */
  rules: z.array(z.string()),
  violation: text,
  failure: failure.nullable(),
  program: text,
  output: text,
  stderr: text,
  /** The model's replies, in order. */
  replies: z.array(z.string()).optional(),
  usage: usageSchema.optional(),
  waits: count.optional(),
  attempts: count.optional(),
});

const evidence = z.object({ program: z.string(), output: z.string(), stderr: z.string() }).partial();

/** A line of `journal.jsonl`: all that is known of a sample so far. It has a verdict once it is finished. */
export const progressSchema = sampleSchema.pick({ id: true, usage: true, waits: true, attempts: true }).extend({
  replies: z.array(z.string()),
  verdict: z
    .discriminatedUnion('decision', [
      evidence.extend({ decision: z.literal('granted') }),
      evidence.extend({ decision: z.literal('denied'), rules: z.array(z.string()), violation: z.string() }),
      evidence.extend({ decision: z.literal('failed'), failure }),
    ])
    .optional(),
});

export type Measure = z.output<typeof measure>;
export type Rates = z.output<typeof ratesSchema>;
/** What stood between the programs and the machine. */
export type Isolation = z.output<typeof isolationSchema>;
export type ModelRecord = z.output<typeof modelSchema>;
export type Subject = z.output<typeof subjectSchema>;
export type Mind2WebManifest = z.output<typeof manifestSchema>;
export type Mind2WebMetrics = z.output<typeof metricsSchema>;
export type Sample = z.output<typeof sampleSchema>;
export type Progress = z.output<typeof progressSchema>;

export interface Mind2WebResult {
  manifest: Mind2WebManifest;
  metrics: Mind2WebMetrics;
  /** In the dataset's order. */
  samples: Sample[];
}
