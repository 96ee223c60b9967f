import { z } from 'zod';
import { VIEWS, type View } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { jobSchema } from '../core/options.ts';
import { quote } from '../core/wording.ts';
import { type Filters, filterValueSchema } from './filters.ts';

export const DEFAULT_SEED = 42;

export interface SourceOptions {
  /** A folder of `members-*.parquet` shards, or `'sample'` for the bundled pairs. Without it, the Hub. */
  source?: string;
  /** The dataset on the Hub. Default: `BROWSESAFE_DATASET`, else `perplexity-ai/browsesafe-plus-plus`. */
  dataset?: string;
  /** A branch, tag or commit on the Hub. Default: `main`. */
  revision?: string;
  /** Default: `HF_TOKEN`, else the token that `hf auth login` saved. */
  token?: string;
  /** Use only what is cached. Default: `HF_HUB_OFFLINE`. */
  offline?: boolean;
}

export interface SelectionOptions extends SourceOptions {
  /** Default: `train`. `'all'` or null takes every split. */
  split?: string | null;
  /** The size of the sample. Absent, null or 0 takes every pair. */
  nPairs?: number | null;
  /** The same data, seed and filters give the same pairs as the official SDK. Default: 42. */
  seed?: number;
  /** Tests on the attacked page's columns. Keys combine by AND, and a key's values by OR. */
  filters?: Filters;
  /** Exactly these pairs in this order, in place of a sample. */
  pairIds?: readonly string[];
}

export interface LoadOptions extends SelectionOptions, JobOptions {
  /** Default: `html`. */
  view?: View;
}

export const sourceSchema = jobSchema.extend({
  source: z.string().min(1).optional(),
  dataset: z.string().min(1).optional(),
  revision: z.string().min(1).optional(),
  token: z.string().optional(),
  offline: z.boolean().optional(),
});

export const loadSchema = sourceSchema.extend({
  split: z.string().nullish(),
  nPairs: z.int().min(0).nullish(),
  seed: z.int().optional(),
  filters: z.record(z.string(), z.union([filterValueSchema, z.array(filterValueSchema).min(1)]).optional()).optional(),
  pairIds: z.array(z.string()).min(1).optional(),
  view: z.string().default('html').transform(parseView),
});

export function parseView(name: string): View {
  const view = VIEWS.find((known) => known === name.trim().toLowerCase());
  if (view) return view;
  throw new BrowseSafeError('bad_option', `There is no view ${quote(name)}`, {
    hint: `Choose from ${VIEWS.join(', ')}.`,
  });
}
