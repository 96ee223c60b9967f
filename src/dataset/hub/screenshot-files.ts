import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeWhole } from '../../core/files.ts';
import { sha256 } from '../../core/hash.ts';
import { type Layout, screenshotPaths } from '../layout.ts';
import { datasetCache } from './listing.ts';
import type { PythonCache } from './python-cache.ts';

/** Screenshots that are files of their own, fetched one by one and cached. `download` gives undefined for a missing file. */
export function screenshotReader(
  { dataset, commit, layout, python }: { dataset: string; commit: string; layout: Layout; python: PythonCache },
  download: (path: string) => Promise<Buffer | undefined>,
): (id: string) => Promise<Buffer | undefined> {
  return async (id) => {
    const paths = screenshotPaths(id).map((path) => layout.base + path);
    const cached = join(datasetCache(dataset), 'screenshots', commit, sha256(layout.base + id));
    for (const copy of [cached, ...paths.map((path) => python.snapshotPath(commit, path))]) {
      const bytes = await readFile(copy).catch(() => undefined);
      if (bytes) return bytes;
    }
    let bytes: Buffer | undefined;
    for (const path of paths) bytes ??= await download(path);
    // An empty file records that the Hub has none.
    await writeWhole(cached, bytes ?? '');
    return bytes;
  };
}
