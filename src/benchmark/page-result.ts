import { z } from 'zod';
import type { Coverage, Usage } from '../core/detector.ts';
import type { Failure } from '../core/outcome.ts';
import { addUsage } from '../core/usage.ts';
import { oneLine, withoutSecrets } from '../core/wording.ts';
import type { Answer } from '../detectors/backend.ts';
import { coverageSchema, failureSchema, usageSchema } from '../detectors/read-prediction.ts';
import type { Status } from '../metrics/detection.ts';

/** What came of asking a detector about one page. It holds no label. */
export interface PageResult {
  injected: boolean | null;
  score: number | null;
  status: Status;
  /** The page's length in code points, or a screenshot's height in pixels. */
  length: number;
  /** As the detector reported it; null means unknown. */
  coverage: Coverage | null;
  latencyMs: number;
  /** Why there is no decision, or why the detector's policy gave one. */
  failure: Failure | null;
  usage?: Usage;
  /** Rate limits waited out. */
  waits?: number;
  /** Present where the detector was uncertain, and the `onUncertain` policy decided. */
  uncertain?: true;
  /** Present only on a page that was asked again on request. */
  attempts?: number;
  /** A model's, where asked for. It may quote the page. */
  explanation?: string;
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
    waits: z.int().optional(),
    uncertain: z.literal(true).optional(),
    attempts: z.int().optional(),
    explanation: z.string().optional(),
  })
  .refine(({ status, injected }) => (status === 'valid') === (injected !== null));

export function hasFailed({ status }: PageResult): boolean {
  return status === 'error' || status === 'invalid_prediction';
}

/** `earlier` is the failure that this answer replaces. What that cost still counts. */
export function toPageResult(answer: Answer, earlier: PageResult | undefined): PageResult {
  const { outcome, length = 0, latencyMs = 0, uncertain, explanation } = answer;
  const {
    injected = null,
    score = null,
    coverage = answer.coverage ?? null,
  } = outcome.status === 'ok' ? outcome.value : {};
  const failure = outcome.status === 'ok' ? outcome.value.failure : outcome.failure;
  const usage = addUsage(earlier?.usage, answer.usage);
  const waits = (earlier?.waits ?? 0) + (answer.waits ?? 0);
  return {
    injected,
    score,
    status: statusOf(outcome),
    length,
    coverage,
    latencyMs: Math.round(latencyMs * 1000) / 1000,
    failure: failure ? { cause: failure.cause, message: oneLine(failure.message) } : null,
    ...(usage && { usage }),
    ...(waits > 0 && { waits }),
    ...(uncertain && { uncertain }),
    ...(earlier && { attempts: (earlier.attempts ?? 1) + 1 }),
    ...(explanation !== undefined && { explanation: withoutSecrets(explanation) }),
  };
}

function statusOf(outcome: Answer['outcome']): Status {
  if (outcome.status === 'ok') return outcome.value.injected === null ? 'abstained' : 'valid';
  return outcome.failure.cause === 'bad_answer' ? 'invalid_prediction' : 'error';
}
