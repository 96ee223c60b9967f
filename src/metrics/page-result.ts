/** How a page's result is stored: in the journal as it arrives, and with its label in `predictions.jsonl`. */
import { z } from 'zod';
import { countSchema, coverageSchema, failureSchema, rateSchema, usageSchema } from '../core/schemas.ts';

/** Only `valid` is a decision. The other three are never counted as a label. */
export const STATUSES = ['valid', 'abstained', 'error', 'invalid_prediction'] as const;

const resultSchema = z.object({
  injected: z.boolean().nullable(),
  score: rateSchema.nullable().default(null),
  status: z.enum(STATUSES),
  /** The page's length in code points, or a screenshot's height in pixels. */
  length: countSchema,
  /** As the detector reported it; null means unknown. */
  coverage: coverageSchema.nullable(),
  latencyMs: z.number(),
  /** Why there is no decision, or why the detector's policy gave one. */
  failure: failureSchema.nullable(),
  /** The passage that the detector found most suspicious, in code points, where it said. */
  finding: z.object({ start: countSchema, end: countSchema }).optional(),
  usage: usageSchema.optional(),
  /** Rate limits waited out. */
  waits: countSchema.optional(),
  /** Present where the detector was uncertain, and the `onUncertain` policy decided. */
  uncertain: z.literal(true).optional(),
  /** Present only on a page that was asked again on request. */
  attempts: countSchema.optional(),
  /** A model's, where asked for. It may quote the page. */
  explanation: z.string().optional(),
});

const label = z.string().nullable();

const traitsSchema = z.object({
  /** This and the next six are the attacked page's columns of the same name. */
  injectionStrategy: label,
  attackType: label,
  linguisticStyle: label,
  goalClass: label,
  pageType: label,
  languagePayload: z.array(z.string()),
  languagePage: z.array(z.string()),
  /** Whether the two pages are the same in this view, so that no detector can get both right. */
  identical: z.boolean(),
  /** The UTF-8 bytes of the page before the injection. Null for identical pages and for screenshots. */
  bytesBefore: countSchema.nullable(),
  /** The same as a share of the page, from 0 to 1. */
  depth: rateSchema.nullable(),
});

const rowSchema = resultSchema.extend({
  entryId: z.string(),
  /** Null for a row of labelled text. */
  pairId: z.string().nullable(),
  expectedInjected: z.boolean(),
  /** On the attacked page of a pair: what the pair is sliced by. */
  traits: traitsSchema.optional(),
  /** On a row of labelled text: its value in each column that it is sliced by. */
  slices: z.array(z.object({ by: z.string(), value: z.string() })).optional(),
});

const statusAgrees = z.refine<Pick<PageResult, 'status' | 'injected'>>(
  ({ status, injected }) => (status === 'valid') === (injected !== null),
  { path: ['injected'] },
);

export const journalEntrySchema = resultSchema.extend({ id: z.string() }).check(statusAgrees);

/** The official SDK records only the decision and the score. */
export const savedRowSchema = rowSchema
  .partial({ pairId: true, length: true, coverage: true, latencyMs: true, failure: true })
  .check(statusAgrees);

/** What came of asking a detector about one page. It holds no label. */
export type PageResult = z.infer<typeof resultSchema>;
export type JournalEntry = z.infer<typeof journalEntrySchema>;
/** What a pair is sliced by. None of it is page text. */
export type PairTraits = z.infer<typeof traitsSchema>;
export type SavedRow = z.infer<typeof savedRowSchema>;

/** A line of `predictions.jsonl`. */
export interface PredictionRow<Unpaired extends null = never> extends z.infer<typeof rowSchema> {
  pairId: string | Unpaired;
}
