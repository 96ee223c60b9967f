import { z } from 'zod';
import type { View } from '../core/detector.ts';
import { BrowseSafeError, hasCode } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { datasetOf, detectorDefaults } from '../dataset/hub/settings.ts';
import { loadSchema, type SelectionOptions } from '../dataset/options.ts';
import type { TextOptions } from '../dataset/text/select-rows.ts';
import { openTextSource } from '../dataset/text/text-source.ts';
import { labelledTextShape } from '../tables/labelled-text.ts';
import { pairFeed } from './pair-feed.ts';
import type { LabelledFeed } from './report.ts';
import type { Data } from './run-pages.ts';
import { textFeed } from './text-feed.ts';

const TEXT_FLAGS = {
  nRows: '--n-rows',
  textColumn: '--text-column',
  labelColumn: '--label-column',
  positive: '--positive',
};

type DataOptions = Omit<SelectionOptions, 'filters'> & TextOptions;

export const dataSchema = loadSchema.extend({
  ...labelledTextShape,
  nRows: z.int().min(0).nullish(),
  labels: z.string().min(1).optional(),
});

/** Pairs or labelled text, whichever the source holds. `ofPairs` are defaults that only pairs have. */
export function dataOfSource(
  options: DataOptions,
  views: readonly View[],
  ofPairs: SelectionOptions = {},
): Data<LabelledFeed> {
  async function openText(job: JobOptions): Promise<LabelledFeed | undefined> {
    const source = await openTextSource(options, views, job);
    if (source && options.pairIds) {
      throw new BrowseSafeError('bad_option', '--pair-ids is for pairs, and this source is labelled text', {
        hint: 'Leave it out. The same --n-rows and --seed give the same sample again.',
      });
    }
    // A number of pairs stands for as many calls.
    const { nRows = 2 * (options.nPairs ?? 0) } = options;
    return source && textFeed(source, { ...options, nRows }, views, job);
  }

  async function open(job: JobOptions): Promise<LabelledFeed> {
    const stray = Object.entries(TEXT_FLAGS).find(([name]) => options[name as keyof DataOptions])?.[1];
    // On the Hub, looking for pairs first spares the benchmark's copies two more requests.
    const textFirst = Boolean(options.source ?? options.labels ?? stray);
    const text = textFirst ? await openText(job) : undefined;
    if (text) return text;
    const { nPairs = ofPairs.nPairs } = options;
    const pairs = await pairFeed({ ...options, nPairs }, views, job).catch(async (error: unknown) => {
      const feed = !textFirst && hasCode(error, 'source_not_found', 'not_cached') && (await openText(job));
      return feed || Promise.reject(error);
    });
    if (!stray) return pairs;
    throw new BrowseSafeError('bad_option', `${stray} is for labelled text, and this source holds pairs`, {
      hint: 'Leave it out. For a sample of pairs, use --n-pairs.',
    });
  }
  return { views, ...detectorDefaults(datasetOf(options), options), open };
}
