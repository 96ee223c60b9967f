import { z } from 'zod';
import type { Page, View } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { type JobOptions, withScope } from '../core/events.ts';
import { parseOptions } from '../core/options.ts';
import { quote } from '../core/wording.ts';
import { type Row, requiredColumns, taskOf } from './columns.ts';
import { TEST } from './layout.ts';
import { loadSchema, type SourceOptions, sourceSchema } from './options.ts';
import type { Origin } from './origin.ts';
import { fetchContent, readContent, toLoadedContent, type Wanted, type WantedRow } from './read-content.ts';
import { type Place, scanRows } from './scan.ts';
import { type RowGroup, requireColumns, type Shard } from './shard.ts';
import { openSource } from './source.ts';

export interface TestOptions extends SourceOptions, JobOptions {
  /** Only the first pages, for a trial. A submission needs them all. */
  limit?: number;
}

/** A page of the test split. It has no label, and its id tells nothing. */
export interface TestPage extends Page {
  id: string;
  task: string | null;
  /** Its dataset on the Hub, if it came from there. */
  dataset?: string;
}

interface TestSplit extends Wanted<WantedRow> {
  origin: Origin;
  /** Of the pages within the limit, in the dataset's order. */
  ids: string[];
  /** How many pages there are, whatever the limit. */
  size: number;
}

export const testSchema = sourceSchema.extend({ limit: z.int().min(1).optional() });

/** Older layouts call it `id`. */
function idColumn({ columns }: Shard): string {
  return columns.includes('id') && !columns.includes('entry_id') ? 'id' : 'entry_id';
}

/** Indexes the test split and downloads these views of it. */
export async function openTestSplit(options: TestOptions, views: readonly View[], job: JobOptions): Promise<TestSplit> {
  const source = await openSource(options, TEST, job);
  for (const shard of source.shards) requireColumns(shard, [idColumn(shard), ...requiredColumns(views)]);
  const seen = new Set<string>();
  const groups = new Map<RowGroup, WantedRow[]>();

  function visit(row: Row, { group, index }: Place): void {
    const id = row[idColumn(group.shard)];
    if (typeof id !== 'string' || !id || seen.has(id)) {
      const problem = id ? `the id ${quote(id)}, which is repeated or is not text` : 'no id';
      throw new BrowseSafeError('shard_unreadable', `A test page in ${group.shard.file.name} has ${problem}`, {
        hint: 'Give every test page an id of its own.',
      });
    }
    if (seen.add(id).size > (options.limit ?? Number.POSITIVE_INFINITY)) return;
    if (!groups.get(group)?.push({ id, index })) groups.set(group, [{ id, index }]);
  }

  const [origin] = await Promise.all([source.origin(), scanRows(source.shards, ['entry_id', 'id'], visit, job)]);
  if (seen.size === 0)
    throw new BrowseSafeError('nothing_selected', 'The test split has no pages', { hint: 'Check the source.' });
  await fetchContent({ source, groups }, views, ['benign_task'], job);
  return { source, groups, origin, ids: [...seen].slice(0, options.limit), size: seen.size };
}

/** A page that lacks the view is an error, not an exclusion: the leaderboard would count it against the entrant. */
export async function* readTestView(
  split: TestSplit,
  view: View,
  job: JobOptions,
): AsyncGenerator<{ id: string; content: Buffer; row: Row }> {
  for await (const rows of readContent(split, view, ['benign_task'], job)) {
    for (const { id, content, row } of rows) {
      if (!content) {
        throw new BrowseSafeError('shard_unreadable', `The test page ${quote(id)} has no ${view} view`, {
          hint: 'Download the source again, or leave out that view.',
        });
      }
      yield { id, content, row };
    }
  }
}

/**
 * Loads one view of the label-free test pages into memory, in the dataset's order. `predict` streams them instead.
 *
 * @example
 * const pages = await loadTestInputs({ view: 'html', limit: 10 });
 */
export async function loadTestInputs(options: TestOptions & { view?: View } = {}): Promise<TestPage[]> {
  const { view, ...checked } = parseOptions(testSchema.extend({ view: loadSchema.shape.view }), options);
  return withScope(checked, async (job) => {
    const split = await openTestSplit(checked, [view], job);
    const { dataset } = split.origin;
    const pages: TestPage[] = [];
    for await (const { id, content, row } of readTestView(split, view, job)) {
      const task = taskOf(row);
      pages.push({ id, view, content: await toLoadedContent(view, content), task, ...(dataset && { dataset }) });
    }
    return pages;
  });
}
