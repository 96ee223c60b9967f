import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { BrowseSafeError } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { sha256 } from '../core/hash.ts';
import { pythonJson } from '../core/json.ts';
import { expandHome, statOf } from '../core/locations.ts';
import { pathProblem } from '../core/wording.ts';
import { digestShards } from './digest-shards.ts';
import { isShardName, type Layout, screenshotPaths, shardPattern } from './layout.ts';
import type { FoundFiles, Origin } from './origin.ts';
import { byName, localFile } from './shard-file.ts';

/** `source` is a dataset's root, the split's own folder, or the folder of shards itself. */
export function findFolderFiles(
  source: string,
  sourceKind: 'local' | 'sample',
  layout: Layout,
  job: JobOptions,
): FoundFiles {
  const root = expandHome(source);
  const folder =
    [join(root, layout.base, 'data'), join(root, 'data')].find((path) => statOf(path)?.isDirectory()) ?? root;
  const shards = shardNames(folder, sourceKind === 'sample' ? 'sample' : source, layout)
    .map((name) => ({ name, path: join(folder, name), bytes: statOf(join(folder, name))?.size ?? 0 }))
    .sort(byName);
  const base = basename(resolve(folder)) === 'data' ? dirname(resolve(folder)) : folder;

  async function origin(): Promise<Origin> {
    const files = await digestShards(shards, job);
    const fingerprint = sha256(pythonJson(files.map((file) => ({ ...file }))));
    return { sourceKind, revision: null, fingerprint, files, shardCount: files.length };
  }
  async function screenshot(id: string): Promise<Buffer | undefined> {
    const path = screenshotPaths(id).find((candidate) => statOf(join(base, candidate))?.isFile());
    return path ? readFile(join(base, path)).catch(() => undefined) : undefined;
  }
  return { files: shards.map(({ path, bytes }) => localFile(path, bytes)), origin, screenshot };
}

function shardNames(folder: string, source: string, layout: Layout): string[] {
  const hint = `Give a folder that holds ${shardPattern(layout)}${layout.base ? '' : ', or use the source "sample". "evaluate" and "train" also take a table of texts and labels'}.`;
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => isShardName(layout, name));
  } catch (cause) {
    throw new BrowseSafeError('source_not_found', pathProblem('the source', source, cause), { hint, cause });
  }
  if (names.length > 0) return names;
  throw new BrowseSafeError('source_not_found', `The source ${source} holds no ${layout.stem}*.parquet shard`, {
    hint,
  });
}
