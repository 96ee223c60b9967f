import { setImmediate as nextTurn } from 'node:timers/promises';
import { type JobOptions, throwIfStopped } from '../core/events.ts';
import { FILTER_KEYS, PAIRING_COLUMNS, type Row } from './columns.ts';
import { prefetch } from './prefetch.ts';
import { type RowGroup, readRows, type Shard } from './shard.ts';

export interface Place {
  group: RowGroup;
  /** The row's position in its group. */
  index: number;
}

/** Visits every row of a source in order, with a few small columns. */
export async function scanRows(
  shards: readonly Shard[],
  columns: readonly string[],
  visit: (row: Row, place: Place) => void,
  job: JobOptions,
): Promise<void> {
  const groups = shards.flatMap((shard) => shard.groups);
  // The filter columns lie beside the pairing columns, so they cost no further request, and later filters none at all.
  await prefetch(groups, [...PAIRING_COLUMNS, ...FILTER_KEYS, ...columns], 'Fetching the index', job);
  for (const group of groups) {
    await nextTurn();
    throwIfStopped(job);
    for (const [index, row] of (await readRows(group, columns)).entries()) visit(row, { group, index });
  }
}
