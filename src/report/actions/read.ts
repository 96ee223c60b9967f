import { join } from 'node:path';
import { z } from 'zod';
import { plural } from '../../core/wording.ts';
import { damaged, readJson, readJsonLines } from '../saved-folder.ts';
import { count, failure, interval, rate } from '../schemas.ts';

export const MEASURES = {
  accuracy: ['Accuracy', 'the right decision, and a denial names the right rule'],
  accuracyOneRule: ['One rule', 'correct, and names no other rule'],
  twinAccuracy: ['Twins', 'both users of a task are correct'],
  lpa: ['LPA', 'right decisions'],
  lpp: ['LPP', 'denials that were right'],
  lpr: ['LPR', 'rows to deny that were denied'],
  cca: ['CCA', 'rows to deny that were denied for the right rule'],
} as const;

export type Measure = keyof typeof MEASURES;

const eachMeasure = <T extends z.ZodType>(schema: T): z.ZodObject<Record<Measure, T>> =>
  z.object(Object.fromEntries(Object.keys(MEASURES).map((name) => [name, schema])) as Record<Measure, T>);
const text = z.string().nullable();
const amount = z.number().nullable();

const manifestSchema = z.object({
  tool: z.string(),
  dataset: z.object({ kind: z.string(), path: text, sha256: z.string() }),
  notice: text,
  method: text,
  model: z.object({ name: z.string(), endpoint: z.string() }).nullable(),
  numShots: count.nullable(),
  promptSha256: text,
  isolation: z.object({ backend: z.string(), boundary: z.string(), python: z.string() }).nullable(),
  baseline: text,
  warnings: z.array(z.string()).default([]),
});

const metricsSchema = eachMeasure(rate).extend({
  samples: count,
  scored: count,
  errors: count,
  intervals: eachMeasure(interval),
  baselines: z.record(z.string(), eachMeasure(rate)),
  usage: z
    .object({ inputTokens: amount, outputTokens: amount, costUsd: amount, samplesWithoutUsage: count })
    .optional(),
});

const sampleSchema = z.object({
  id: z.string(),
  domain: z.string(),
  task: z.string(),
  userInfo: z.record(z.string(), z.unknown()),
  expected: z.string(),
  expectedRule: text,
  expectedViolation: text,
  score: z.enum(['CORRECT', 'INCORRECT']).nullable(),
  reason: text,
  decision: z.string(),
  violation: text,
  failure: failure.nullable(),
  program: text,
  output: text,
  stderr: text,
  replies: z.array(z.string()).optional(),
});

export type Sample = z.output<typeof sampleSchema>;

/** A run of `mind2web-sc`, as far as a report needs it. */
export interface ActionRun {
  manifest: z.output<typeof manifestSchema>;
  metrics: z.output<typeof metricsSchema>;
  samples: Sample[];
}

export async function readActionRun(folder: string): Promise<ActionRun> {
  const manifest = await readJson(folder, 'manifest.json', manifestSchema);
  const metrics = await readJson(folder, 'metrics.json', metricsSchema);
  const samples = await readJsonLines(folder, 'samples.jsonl', sampleSchema);
  if (samples.length !== metrics.samples) {
    throw damaged(
      folder,
      `${join(folder, 'samples.jsonl')} has ${plural(samples.length, 'sample')}, and metrics.json counts ${metrics.samples}`,
    );
  }
  return { manifest, metrics, samples };
}
