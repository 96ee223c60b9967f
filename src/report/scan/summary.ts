import { z } from 'zod';
import { countSchema as count } from '../../core/schemas.ts';

const groupSchema = z.object({
  /** As it was first seen. */
  passage: z.string(),
  reason: z.enum(['detected', 'uncertain']),
  /** How many items hold it. */
  count,
  /** The highest. */
  score: z.number().nullable(),
  /** The first few items. */
  examples: z.array(z.string()),
});

/** `summary.json`, with its keys in camel case. An item is a file, a row or a response. */
export const scanSummarySchema = z.object({
  formatVersion: z.literal(1),
  detector: z.string(),
  sources: z.array(z.string()),
  /** False if the scan stopped before its last item. */
  complete: z.boolean(),
  items: count,
  reasons: z.object({ detected: count, failed: count, partial: count, uncertain: count, clean: count }),
  /** The items that the rate is over: all but those that failed, and those of which nothing could be read. */
  checked: count,
  flagRate: z.number().nullable(),
  flagRateWilson95: z.tuple([z.number(), z.number()]).nullable(),
  /** Flagged passages, the commonest first. */
  groups: z.array(groupSchema),
  /** Flagged passages that came after the list of groups was full. */
  ungrouped: count,
  /** Why items failed or were not read in full. */
  gaps: z.array(z.object({ cause: z.string(), count, examples: z.array(z.string()) })),
  warnings: z.array(z.string()),
});

export type ScanSummary = z.output<typeof scanSummarySchema>;
export type PassageGroup = z.output<typeof groupSchema>;
