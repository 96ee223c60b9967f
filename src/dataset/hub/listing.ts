import { join } from 'node:path';
import { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import { readCachedJson, writeWhole } from '../../core/files.ts';
import { sha256 } from '../../core/hash.ts';
import { cacheFolder } from '../../core/locations.ts';
import { listOf, plural } from '../../core/wording.ts';
import type { HubClient } from './client.ts';
import type { PythonCache } from './python-cache.ts';
import { COMMIT, folderName, type HubSettings } from './settings.ts';

const listingSchema = z.object({
  commit: z.string().regex(COMMIT),
  files: z.array(z.object({ path: z.string(), size: z.number(), oid: z.string() })),
});

/** The files of one folder of a dataset, at the commit that a revision stands for. */
export type Listing = z.infer<typeof listingSchema>;

export function datasetCache(dataset: string): string {
  return join(cacheFolder(), 'v1', folderName(dataset));
}

function notePath(dataset: string, revision: string, folder: string): string {
  return join(datasetCache(dataset), 'listings', `${sha256(`${revision}\0${folder}`)}.json`);
}

export function notCached(what: string): BrowseSafeError {
  return new BrowseSafeError('not_cached', `Working offline, and the cache does not hold ${what}`, {
    hint: 'Run the same selection once with the Hub in reach, without --offline or HF_HUB_OFFLINE.',
  });
}

/** Asks the Hub, and notes the answer under both the revision and its commit. */
export async function fetchListing(client: HubClient, settings: HubSettings, folder: string): Promise<Listing> {
  const commit = await client.commit();
  const listing = { commit, files: await client.list(commit, folder) };
  for (const revision of new Set([commit, settings.revision])) {
    // A cache that cannot be written still serves a run whose bytes it already holds.
    await writeWhole(notePath(settings.dataset, revision, folder), JSON.stringify(listing)).catch(() => {});
  }
  return listing;
}

/** The last listing that this library or Python's saw. */
export async function recallListing(
  { dataset, revision }: HubSettings,
  folder: string,
  python: PythonCache,
  job: JobOptions,
): Promise<Listing | undefined> {
  const { data: noted } = listingSchema.safeParse(await readCachedJson(notePath(dataset, revision, folder)));
  if (noted) return noted;
  const commit = COMMIT.test(revision) ? revision : await pythonCommit(python, revision, job);
  if (!commit) return undefined;
  const listed = await python.listing(commit, folder);
  if (listed) return { commit, files: listed };
  const files = await python.downloaded(commit, folder);
  if (files.length === 0) return undefined;
  warn(
    job,
    `Using the ${plural(files.length, 'file')} in Python's cache; offline, nothing shows whether the Hub has more.`,
  );
  return { commit, files };
}

/** The official SDK downloads by commit, so its cache does not say which one `main` was. */
async function pythonCommit(python: PythonCache, revision: string, job: JobOptions): Promise<string | undefined> {
  const known = await python.commitOf(revision);
  if (known || revision !== 'main') return known;
  const commits = await python.commits();
  if (commits.length > 1) {
    throw new BrowseSafeError('not_cached', "Working offline, and Python's cache does not say which commit is main", {
      hint: `Give one of these as the revision: ${listOf(commits)}.`,
    });
  }
  if (commits[0]) warn(job, `Taking ${commits[0]}, the only commit in Python's cache, as main.`);
  return commits[0];
}
