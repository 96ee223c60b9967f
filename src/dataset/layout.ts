/** Where a split's files lie in a dataset. */
export interface Layout {
  /** The folder that holds `data/` and `screenshots/`, with a final slash unless it is the root. */
  base: string;
  /** Begins the name of each shard. */
  stem: string;
}

export const LABELLED: Layout = { base: '', stem: 'members-' };
export const TEST: Layout = { base: 'test/', stem: 'test-' };

export function isShardName({ stem }: Layout, name: string): boolean {
  return name.startsWith(stem) && name.endsWith('.parquet');
}

export function shardPattern({ base, stem }: Layout): string {
  return `${base}data/${stem}*.parquet`;
}

/** Where a page's screenshot may be, under `base`. An id that could lead out of the folder has no file. */
export function screenshotPaths(id: string): string[] {
  return /^[\p{L}\p{N}_][\p{L}\p{N}_-]*$/u.test(id)
    ? [`screenshots/${id.slice(0, 2)}/${id}.jpg`, `screenshots/${id}.jpg`]
    : [];
}
