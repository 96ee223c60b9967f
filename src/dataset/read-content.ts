import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pMap, { pMapIterable } from 'p-map';
import { decodeText, isBlank, type Text } from '../core/code-points.ts';
import type { View } from '../core/detector.ts';
import { type JobOptions, throwIfStopped } from '../core/events.ts';
import { writeWhole } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { jpegSize } from '../core/jpeg.ts';
import { cacheFolder, statOf } from '../core/locations.ts';
import { type Row, VIEW_COLUMNS } from './columns.ts';
import { prefetch } from './prefetch.ts';
import { type RowGroup, readBytes, readRows } from './shard.ts';
import { freeCells } from './snappy.ts';
import type { Source } from './source.ts';

/** Groups are decoded while the pages of an earlier one are in use. */
const READ_AHEAD = { concurrency: 2, backpressure: 2 };
const PARALLEL_SCREENSHOTS = 16;

/** A row that is wanted: its id, and its position in its group. */
export interface WantedRow {
  id: string;
  index: number;
}

/** Rows of a source, by group, in the source's order. */
export interface Wanted<Member extends WantedRow> {
  source: Source;
  groups: Map<RowGroup, Member[]>;
}

export type ReadRow<Member> = Member & {
  /** Undefined where the page lacks the view: a null or blank text, or no readable image. */
  content: Buffer | undefined;
  row: Row;
  /** Optional, and at most once: says that `content` is done with. A group's memory is freed once all of it is. */
  release(): void;
};

/** Downloads all that these views need, so that the network is done with before the first page is used. */
export async function fetchContent(
  wanted: Wanted<WantedRow>,
  views: readonly View[],
  annotations: readonly string[],
  job: JobOptions,
): Promise<void> {
  await prefetch(
    wanted.groups.keys(),
    [...views.map((view) => VIEW_COLUMNS[view]), ...annotations],
    'Downloading',
    job,
  );
  if (!views.includes('screenshot') || !wanted.source.remote) return;
  // Only a row can tell whether its screenshot is a file of its own.
  const total = [...wanted.groups.values()].flat().length;
  let done = 0;
  for await (const rows of readContent(wanted, 'screenshot', [], job)) {
    done += rows.length;
    job.onEvent?.({ type: 'progress', stage: 'Fetching screenshots', done, total, unit: 'pages' });
  }
}

/** Streams the wanted rows a group at a time, decoding each group once. `annotations` are the columns for `row`. */
export function readContent<Member extends WantedRow>(
  { source, groups }: Wanted<Member>,
  view: View,
  annotations: readonly string[],
  job: JobOptions,
): AsyncIterable<ReadRow<Member>[]> {
  async function read([group, members]: [RowGroup, Member[]]): Promise<ReadRow<Member>[]> {
    await nextTurn();
    throwIfStopped(job);
    const rows = await readRows(group, annotations);
    const cells = await readBytes(group, VIEW_COLUMNS[view]);
    // A cell keeps its whole group in memory, which is a waste when little of the group is wanted.
    const sparse = members.length * 2 < group.rowCount;
    const stored = members
      .map(({ index }) => cells[index] ?? undefined)
      .map((cell) => (cell && sparse ? Buffer.from(cell) : cell));
    const contents =
      view === 'screenshot'
        ? await pMap(members, ({ id }, position) => readableImage(stored[position], id, source), {
            concurrency: PARALLEL_SCREENSHOTS,
          })
        : stored.map((text) => (text && !isBlank(text) ? text : undefined));
    const release = freeAfter(members.length, sparse ? [] : cells);
    return members.map((member, position) => ({
      ...member,
      content: contents[position],
      row: rows[member.index] ?? {},
      release,
    }));
  }
  return pMapIterable(groups, read, READ_AHEAD);
}

/** Left to the collector, a run's pages cost a full collection for every 64 MB. */
function freeAfter(count: number, cells: (Buffer | null)[]): () => void {
  let left = count;
  return () => {
    if (--left === 0) freeCells(cells);
  };
}

async function readableImage(embedded: Buffer | undefined, id: string, source: Source): Promise<Buffer | undefined> {
  const image = embedded?.length ? embedded : await source.screenshot(id);
  return image && jpegSize(image) ? image : undefined;
}

/** A page's `content` in the library: its text, or the path of a cached screenshot, named by its hash and not its id. */
export async function toLoadedContent(view: View, bytes: Buffer): Promise<string> {
  if (view !== 'screenshot') return decodeText(bytes).content;
  const path = join(cacheFolder(), 'v1', 'screenshots', `${sha256(bytes)}.jpg`);
  if (statOf(path)?.size !== bytes.length) await writeWhole(path, bytes);
  return path;
}

export async function fromLoadedContent(view: View, content: Text): Promise<Text> {
  return view === 'screenshot' && typeof content === 'string' ? readFile(content) : content;
}
