import { z } from 'zod';
import type { Prediction } from '../core/detector.ts';
import { fromFileKeys } from '../core/json.ts';
import { failed, type Outcome } from '../core/outcome.ts';
import { countSchema, coverageSchema, failureSchema, rateSchema, usageSchema } from '../core/schemas.ts';

const findingSchema = z
  .object({ start: countSchema, end: z.int(), score: rateSchema.nullable().default(null) })
  .refine(({ start, end }) => start < end);

/** Findings, usage and failure only annotate a decision, so one in another shape is dropped and the decision kept. */
const predictionSchema = z.object({
  injected: z.boolean().nullable(),
  score: rateSchema.nullish(),
  coverage: coverageSchema.nullish().transform((coverage) => coverage ?? undefined),
  findings: z.array(findingSchema).optional().catch(undefined),
  // A Python detector writes input_tokens.
  usage: z
    .preprocess(
      fromFileKeys,
      usageSchema.refine((usage) => Object.values(usage).some((figure) => figure !== undefined)),
    )
    .optional()
    .catch(undefined),
  failure: failureSchema.optional().catch(undefined),
});

export const PREDICTION_FIELDS = Object.keys(predictionSchema.shape);

const RULES: Record<string, string> = {
  injected: 'Returned an object whose "injected" is not true, false or null',
  score: 'Returned a "score" that is not a number from 0 to 1',
  coverage: 'Returned a "coverage" that is not { inspected, total } with 0 <= inspected <= total',
};

function kindOf(value: unknown): string {
  if (value === undefined) return 'nothing';
  return Array.isArray(value) ? 'a list' : `a ${typeof value}`;
}

/** Checks what a detector returned. A reason never quotes the value, which could be the page. */
export function readPrediction(value: unknown): Outcome<Prediction> {
  if (value === null || typeof value === 'boolean') return { status: 'ok', value: { injected: value } };
  try {
    const { data, error } = predictionSchema.safeParse(value);
    if (data) return { status: 'ok', value: data };
    const rule = RULES[String(error.issues[0]?.path[0])];
    return failed(
      'bad_answer',
      rule ??
        `Returned ${kindOf(value)}, not a boolean, null or { injected, score }${typeof value === 'number' ? ', such as {"injected": score >= 0.5, "score": score}' : ''}`,
    );
  } catch {
    return failed('bad_answer', 'Returned a value that is not plain data');
  }
}

/** An `Answer` that comes back from a queue or a file. */
export const answerSchema = z.object({
  outcome: z.union([
    z.object({ status: z.literal('ok'), value: z.unknown() }).transform(({ value }) => readPrediction(value)),
    z.object({ status: z.literal('error'), failure: failureSchema }),
  ]),
  latencyMs: z.number().optional(),
  length: z.int().optional(),
  usage: usageSchema.optional(),
  waits: z.int().optional(),
  explanation: z.string().optional(),
  model: z.string().optional(),
});
