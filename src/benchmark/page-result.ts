import { z } from 'zod';
import type { Coverage, Usage } from '../core/detector.ts';
import type { Failure } from '../core/outcome.ts';
import { oneLine } from '../core/wording.ts';
import { coverageSchema, failureSchema, readPrediction, usageSchema } from '../detectors/read-prediction.ts';
import type { Status } from '../metrics/detection.ts';
import type { Attempt } from '../runner/executor.ts';

/** What came of asking a detector about one page. It holds no label and no page text. */
export interface PageResult {
  injected: boolean | null;
  score: number | null;
  status: Status;
  /** The page's length in code points. */
  length: number;
  /** As the detector reported it; null means unknown. */
  coverage: Coverage | null;
  latencyMs: number;
  /** Why there is no decision, or why the detector's policy gave one. */
  failure: Failure | null;
  usage?: Usage;
  /** Present only on a page that was asked again on request. */
  attempts?: number;
}

export type JournalEntry = PageResult & { id: string };

export const journalEntrySchema: z.ZodType<JournalEntry> = z
  .object({
    id: z.string(),
    injected: z.boolean().nullable(),
    score: z.number().min(0).max(1).nullable(),
    status: z.enum(['valid', 'abstained', 'error', 'invalid_prediction']),
    length: z.int(),
    coverage: coverageSchema.nullable(),
    latencyMs: z.number(),
    failure: failureSchema.nullable(),
    usage: usageSchema.optional(),
    attempts: z.int().optional(),
  })
  .refine(({ status, injected }) => (status === 'valid') === (injected !== null));

export function hasFailed({ status }: PageResult): boolean {
  return status === 'error' || status === 'invalid_prediction';
}

export function toPageResult({ outcome, latencyMs, length }: Attempt): PageResult {
  const answer = outcome.status === 'ok' ? readPrediction(outcome.value) : outcome;
  const result: PageResult = {
    injected: null,
    score: null,
    status: 'abstained',
    length,
    coverage: null,
    latencyMs: Math.round(latencyMs * 1000) / 1000,
    failure: null,
  };
  if (answer.status === 'error') {
    const { cause, message } = answer.failure;
    const status = cause === 'bad_answer' ? 'invalid_prediction' : 'error';
    return { ...result, status, failure: { cause, message: oneLine(message) } };
  }
  const { injected, score = null, coverage = null, failure = null, usage } = answer.value;
  const status = injected === null ? 'abstained' : 'valid';
  return { ...result, injected, score, status, coverage, failure, ...(usage && { usage }) };
}
