import pMap from 'p-map';
import { type JobOptions, throwIfStopped } from '../core/events.ts';
import { chunksOf, type RowGroup } from './shard.ts';
import type { ByteRange, ShardFile } from './shard-file.ts';

/** Small chunks this close are fetched together: the bytes between them cost less than another round trip. */
const GAP = 8 * 1024;
const SMALL_CHUNK = 64 * 1024;
const MERGED_LIMIT = 1024 * 1024;
const PARALLEL_REQUESTS = 32;
/** Each range is held whole until it is cached, so fewer large ones run at once. */
const BYTES_IN_FLIGHT = 128 * 2 ** 20;

const sizeOf = ({ start, end }: ByteRange): number => end - start;

export function mergeRanges(ranges: readonly ByteRange[]): ByteRange[] {
  const merged: ByteRange[] = [];
  let open: ByteRange | undefined;
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const small = end - start <= SMALL_CHUNK;
    if (small && open && start - open.end <= GAP && end - open.start <= MERGED_LIMIT) {
      open.end = Math.max(open.end, end);
    } else {
      merged.push({ start, end });
      open = small ? merged.at(-1) : undefined;
    }
  }
  return merged;
}

/** Brings these columns of these groups into the cache, so that reading them needs no network. Local groups cost nothing. */
export async function prefetch(
  groups: Iterable<RowGroup>,
  columns: readonly string[],
  stage: string,
  job: JobOptions,
): Promise<void> {
  const missing = new Map<ShardFile, ByteRange[]>();
  for (const group of groups) {
    const { file } = group.shard;
    if (!file.holds) continue;
    const ranges = missing.get(file) ?? [];
    ranges.push(...chunksOf(group, columns).filter((chunk) => !file.holds?.(chunk)));
    missing.set(file, ranges);
  }
  const requests = [...missing].flatMap(([file, ranges]) => mergeRanges(ranges).map((range) => ({ file, range })));
  if (requests.length === 0) return;

  const total = requests.reduce((sum, { range }) => sum + sizeOf(range), 0);
  const largest = requests.reduce((most, { range }) => Math.max(most, sizeOf(range)), 1);
  const concurrency = Math.min(PARALLEL_REQUESTS, Math.ceil(BYTES_IN_FLIGHT / largest));
  let done = 0;
  const report = (): void => job.onEvent?.({ type: 'progress', stage, done, total, unit: 'bytes' });
  report();
  await pMap(
    requests,
    async ({ file, range }) => {
      throwIfStopped(job);
      await file.read(range);
      done += sizeOf(range);
      report();
    },
    { concurrency },
  );
}
