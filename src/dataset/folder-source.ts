import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { BrowseSafeError, systemCode } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { expandHome, statOf } from '../core/files.ts';
import { pythonJson, sha256 } from '../core/json.ts';
import { digestShards } from './digest-shards.ts';
import type { FoundFiles, Origin } from './origin.ts';
import { byName, localFile, SHARD_NAME } from './shard-file.ts';

const HINT = 'Give the folder that holds members-*.parquet or its data/ folder, or use the source "sample".';

/** `root` is a dataset's root, or the folder of shards itself. */
export function findFolderFiles(root: string, sourceKind: 'local' | 'sample', job: JobOptions): FoundFiles {
  const data = join(expandHome(root), 'data');
  const folder = statOf(data)?.isDirectory() ? data : expandHome(root);
  const shards = shardNames(folder)
    .map((name) => ({ name, path: join(folder, name), bytes: statOf(join(folder, name))?.size ?? 0 }))
    .sort(byName);

  async function origin(): Promise<Origin> {
    const files = await digestShards(shards, job);
    const fingerprint = sha256(pythonJson(files.map((file) => ({ ...file }))));
    return { sourceKind, revision: null, fingerprint, files, shardCount: files.length };
  }
  return { files: shards.map(({ path, bytes }) => localFile(path, bytes)), origin };
}

function shardNames(folder: string): string[] {
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => SHARD_NAME.test(name));
  } catch (cause) {
    const code = systemCode(cause);
    const problem = { ENOENT: 'does not exist', ENOTDIR: 'is not a folder' }[code ?? ''] ?? `cannot be read (${code})`;
    throw new BrowseSafeError('source_not_found', `The source ${folder} ${problem}`, { hint: HINT, cause });
  }
  if (names.length > 0) return names;
  throw new BrowseSafeError('source_not_found', `${folder} holds no members-*.parquet shard`, { hint: HINT });
}
