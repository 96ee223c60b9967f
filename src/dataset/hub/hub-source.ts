import { basename, join } from 'node:path';
import { type BrowseSafeError, hasCode } from '../../core/errors.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import { isShardName, type Layout } from '../layout.ts';
import type { SourceOptions } from '../options.ts';
import type { FoundFiles, Origin } from '../origin.ts';
import { type ByteRange, byName, localFile, type ShardFile } from '../shard-file.ts';
import { HubClient, noShards } from './client.ts';
import { rangeDownloader } from './download.ts';
import { datasetCache, fetchListing, type Listing, notCached, recallListing } from './listing.ts';
import { PythonCache } from './python-cache.ts';
import { RangeCache } from './range-cache.ts';
import { screenshotReader } from './screenshot-files.ts';
import { COMMIT, type HubFile, hubSettings } from './settings.ts';

type Download = (range: ByteRange) => Promise<Buffer>;

interface HubFolder {
  files: ShardFile[];
  origin: Omit<Origin, 'shardCount'>;
  screenshots(layout: Layout): FoundFiles['screenshot'];
}

export async function findHubFiles(options: SourceOptions, layout: Layout, job: JobOptions): Promise<FoundFiles> {
  const { files: all, origin, screenshots } = await openHubFolder(options, `${layout.base}data`, job);
  const files = all.filter(({ name }) => isShardName(layout, name));
  if (files.length === 0) throw noShards(origin.dataset as string);
  return {
    files,
    origin: async () => ({ ...origin, shardCount: files.length }),
    screenshot: screenshots(layout),
    remote: true,
  };
}

/** The files of one folder: whole from Python's cache where it has them, and otherwise by byte range through ours. */
export async function openHubFolder(options: SourceOptions, folder: string, job: JobOptions): Promise<HubFolder> {
  const settings = await hubSettings(options);
  const { dataset, revision, offline } = settings;
  const client = new HubClient(settings, job);
  const python = new PythonCache(dataset);
  /** Set when the Hub was meant to be used and could not be reached. */
  let outage: BrowseSafeError | undefined;

  async function list(): Promise<Listing> {
    try {
      if (!offline) return await fetchListing(client, settings, folder);
    } catch (error) {
      if (!hasCode(error, 'hub_unavailable')) throw error;
      outage = error;
    }
    const listing = await recallListing(settings, folder, python, job);
    if (!listing) throw outage ?? notCached(`${dataset} at ${revision}`);
    if (outage) warn(job, `${outage.message}. Using the cached commit ${listing.commit}.`);
    return listing;
  }
  const { commit, files: listed } = await list();

  function open(file: HubFile): ShardFile {
    const name = basename(file.path);
    const copy = python.pathOf(commit, file);
    if (copy) return localFile(copy, file.size, name);
    const refuse: Download = () => Promise.reject(outage ?? notCached(`the part of ${name} that this needs`));
    return cachedFile(dataset, file, offline || outage ? refuse : rangeDownloader(client, commit, file));
  }

  const origin: HubFolder['origin'] = {
    sourceKind: 'huggingface',
    dataset,
    requestedRevision: revision,
    revision: commit,
    revisionPinned: COMMIT.test(revision),
  };
  const screenshots: HubFolder['screenshots'] = (layout) =>
    screenshotReader({ dataset, commit, layout, python }, (path) =>
      offline || outage ? Promise.reject(outage ?? notCached(path)) : client.download(commit, path),
    );
  return { files: listed.map(open).sort(byName), origin, screenshots };
}

/** Cached by content, so a commit that leaves a shard alone costs nothing. */
function cachedFile(dataset: string, { path, size, oid }: HubFile, download: Download): ShardFile {
  const cache = new RangeCache(join(datasetCache(dataset), 'ranges', sha256(`${oid}\0${size}`)));
  async function read(range: ByteRange): Promise<Buffer> {
    const cached = cache.read(range);
    if (cached) return cached;
    const bytes = await download(range);
    await cache.write(range, bytes);
    return bytes;
  }
  return { name: basename(path), size, read, holds: (range) => cache.holds(range) };
}
