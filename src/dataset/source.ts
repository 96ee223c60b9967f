import pMap from 'p-map';
import { BrowseSafeError } from '../core/errors.ts';
import { type JobOptions, throwIfStopped } from '../core/events.ts';
import { packagePath } from '../core/locations.ts';
import { findFolderFiles } from './folder-source.ts';
import type { SourceOptions } from './options.ts';
import type { FoundFiles } from './origin.ts';
import { openShard, type Shard } from './shard.ts';

const PARALLEL_FOOTERS = 8;

export interface Source extends Pick<FoundFiles, 'origin'> {
  shards: Shard[];
}

async function findFiles(options: SourceOptions, job: JobOptions): Promise<FoundFiles> {
  const { source, dataset, revision = 'main' } = options;
  if (source === undefined) return (await import('./hub/hub-source.ts')).findHubFiles(options, job);
  if (dataset !== undefined || revision !== 'main') {
    throw new BrowseSafeError('bad_option', 'A source was given together with a dataset or revision on the Hub', {
      hint: 'Choose one: the folder, or the Hub.',
    });
  }
  return source === 'sample'
    ? findFolderFiles(packagePath('sample'), 'sample', job)
    : findFolderFiles(source, 'local', job);
}

/** Finds the shards and reads every footer, so a damaged shard is named before any work is done. */
export async function openSource(options: SourceOptions, job: JobOptions): Promise<Source> {
  const { files, origin } = await findFiles(options, job);
  const shards = await pMap(
    files,
    (file) => {
      throwIfStopped(job);
      return openShard(file);
    },
    { concurrency: files.some((file) => file.holds) ? PARALLEL_FOOTERS : 1 },
  );
  return { shards, origin };
}
