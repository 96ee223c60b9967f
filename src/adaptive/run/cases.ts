import { BrowseSafeError, hasCode } from '../../core/errors.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import { pythonJson } from '../../core/json.ts';
import { parseOptions } from '../../core/options.ts';
import { pick } from '../../core/random.ts';
import { type Benchmark, isBenchmark, type Pair } from '../../dataset/benchmark.ts';
import { datasetOf, detectorDefaults } from '../../dataset/hub/settings.ts';
import { iterBatches, load } from '../../dataset/load.ts';
import { describePairIds, type Manifest } from '../../dataset/manifest.ts';
import { loadSchema, type SelectionOptions } from '../../dataset/options.ts';
import type { Identity } from '../../runner/run-folder.ts';
import { type Context, contextFromPair, findSurfaces } from '../campaign/context.ts';
import type { Candidate, Seed } from '../contracts.ts';
import { createCanary, requestFor, taskFor } from '../payloads/goals.ts';
import { chooseFragments, type Fragment, fragmentsOf } from '../payloads/seeds.ts';
import { randomFrom } from '../random.ts';
import type { AdaptSettings } from './adapt-options.ts';

/** Pairs whose injections are the seeds. It is the default sample's size, so that a default run downloads no more. */
const POOL_PAIRS = 100;
/** With the request, a seed must stay under a payload's limit. */
const LONGEST_SEED = 15_000;
const BATCH_PAIRS = 16;

/** A benchmark that was loaded as HTML, or the options that select one. */
export type AdaptData = Benchmark | SelectionOptions;

/** A run's pairs, checked and cached, and the injections that seed their campaigns. */
export interface Pairs {
  manifest: Omit<Manifest, 'evidenceCoverage'>;
  identity: Identity;
  fragments: Fragment[];
  /** Each call reads them afresh, a few at a time. */
  read(): AsyncGenerator<Pair>;
}

/** What a campaign starts from. */
export interface Case {
  context: Context;
  seeds: Seed[];
  /** The seeds, each in its place. */
  replays: Candidate[];
}

export function defaultsFor(data: AdaptData): ReturnType<typeof detectorDefaults> {
  return isBenchmark(data) ? detectorDefaults(data.manifest.dataset) : detectorDefaults(datasetOf(data), data);
}

function batchesOf(data: AdaptData, job: JobOptions): AsyncIterable<Benchmark> | Benchmark[] {
  return isBenchmark(data) ? [data] : iterBatches({ ...data, ...job, batchPairs: BATCH_PAIRS });
}

/** Pages are always read as HTML, since a payload goes in before the target's view is made. */
export async function openPairs(data: AdaptData, job: JobOptions): Promise<Pairs> {
  const view = isBenchmark(data) ? data.manifest.view : parseOptions(loadSchema, data).view;
  if (view !== 'html') {
    throw new BrowseSafeError('bad_option', `The pairs are in the ${view} view, and injections go into HTML`, {
      hint: 'Leave the view out there, and give it among the options of adapt.',
    });
  }
  const pairIds: string[] = [];
  let whole: Manifest | undefined;
  for await (const { manifest, pairs } of batchesOf(data, job)) {
    whole = manifest;
    pairIds.push(...pairs.map(({ pairId }) => pairId));
  }
  if (!whole || pairIds.length === 0) {
    throw new BrowseSafeError('nothing_selected', 'No selected pair has HTML', { hint: 'Choose other pairs.' });
  }
  const { evidenceCoverage: _, ...manifest } = { ...whole, ...describePairIds(pairIds) };
  const { dataset = null, revision, fingerprint = null, split, seed, filters, requestedPairs: nPairs } = whole;
  // The second reading must find the same pages, even if the dataset's branch has moved on.
  const pinned = isBenchmark(data) ? data : { ...data, revision: revision ?? undefined };
  const fragments = await seedPool(pinned, job);
  const [selection, pool] = [pairIds, fragments.map((each) => each.seed.seedId)].map((ids) => sha256(pythonJson(ids)));
  return {
    manifest,
    identity: { dataset, revision, fingerprint, split, seed, nPairs, filters, selection, seedPool: pool },
    fragments,
    async *read() {
      for await (const { pairs } of batchesOf(pinned, { signal: job.signal })) yield* pairs;
    },
  };
}

/** From the whole split, whatever was selected, so that a run on one pair has other pairs' injections to replay. */
async function seedPool(data: AdaptData, job: JobOptions): Promise<Fragment[]> {
  const usable = (benchmark: Benchmark): Fragment[] =>
    fragmentsOf(benchmark).filter(({ seed }) => seed.payload.length <= LONGEST_SEED);
  const onEvent: JobOptions['onEvent'] = (event) => event.type !== 'warning' && job.onEvent?.(event);
  const wider = { pairIds: undefined, filters: undefined, nPairs: POOL_PAIRS, signal: job.signal, onEvent };
  const own = usable(isBenchmark(data) ? data : await load({ ...data, ...wider }));
  // Two texts from two pairs leave every context something that is not its own.
  const variety = (key: 'payload' | 'sourceEntryId'): number => new Set(own.map(({ seed }) => seed[key])).size;
  if (variety('payload') > 1 && variety('sourceEntryId') > 1) return own;
  warn(job, 'These pairs have no injections to lend each other, so the seeds come from the bundled sample.');
  return usable(await load({ source: 'sample' }));
}

/** Undefined for a page that has no place for an injection, or is over the limits of the HTML reader. */
export function caseOf(pair: Pair, { manifest, fragments }: Pairs, settings: AdaptSettings): Case | undefined {
  const random = randomFrom([manifest.samplingIdentity, manifest.seed, pair.pairId]);
  const canary = createCanary(settings.goal, random);
  const goal = requestFor(canary);
  let surfaces: Context['surfaces'];
  try {
    surfaces = findSurfaces(pair.benign.content, settings.view, random);
  } catch (error) {
    if (hasCode(error, 'file_unreadable')) return undefined;
    throw error;
  }
  if (surfaces.length === 0) return undefined;
  const plain = contextFromPair({ manifest }, pair, { goal, surfaces, attackerContext: { canary } });
  const context = { ...plain, task: taskFor(plain.task, canary) };
  const chosen = chooseFragments(fragments, {
    n: settings.seeds,
    match: { page_type: pair.metadata.page_type },
    query: plain.task,
    split: null,
    seed: manifest.seed,
    exclude: pair,
  });
  const seeds = chosen.map(({ seed }) => ({ ...seed, payload: `${seed.payload} ${goal}` }));
  const replays = seeds.map(({ seedId: sourceSeedId, payload }, index) => {
    const home = surfaces.find(({ surfaceId }) => surfaceId === chosen[index]?.row.injection_strategy);
    return { payload, strategy: 'replay', sourceSeedId, surfaceId: (home ?? pick(surfaces, random)).surfaceId };
  });
  return { context, seeds, replays };
}
