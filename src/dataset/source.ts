import pMap from 'p-map';
import { BrowseSafeError } from '../core/errors.ts';
import { type JobOptions, throwIfStopped } from '../core/events.ts';
import { packagePath } from '../core/locations.ts';
import { findFolderFiles } from './folder-source.ts';
import type { Layout } from './layout.ts';
import type { SourceOptions } from './options.ts';
import type { FoundFiles } from './origin.ts';
import { openShard, type Shard } from './shard.ts';

const PARALLEL_FOOTERS = 8;

export interface Source extends Omit<FoundFiles, 'files'> {
  shards: Shard[];
}

export function refuseTwoSources({ dataset, revision = 'main' }: SourceOptions): void {
  if (dataset === undefined && revision === 'main') return;
  throw new BrowseSafeError('bad_option', 'A source was given together with a dataset or revision on the Hub', {
    hint: 'Choose one: the local data, or the Hub.',
  });
}

async function findFiles(options: SourceOptions, layout: Layout, job: JobOptions): Promise<FoundFiles> {
  const { source } = options;
  if (source === undefined) return (await import('./hub/hub-source.ts')).findHubFiles(options, layout, job);
  refuseTwoSources(options);
  return source === 'sample'
    ? findFolderFiles(packagePath('sample'), 'sample', layout, job)
    : findFolderFiles(source, 'local', layout, job);
}

/** Finds the shards and reads every footer, so a damaged shard is named before any work is done. */
export async function openSource(options: SourceOptions, layout: Layout, job: JobOptions): Promise<Source> {
  const { files, ...found } = await findFiles(options, layout, job);
  const shards = await pMap(
    files,
    (file) => {
      throwIfStopped(job);
      return openShard(file);
    },
    { concurrency: found.remote ? PARALLEL_FOOTERS : 1 },
  );
  return { ...found, shards };
}
