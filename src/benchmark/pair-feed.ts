import type { Text } from '../core/code-points.ts';
import type { View } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { pythonJson, sha256 } from '../core/json.ts';
import type { Benchmark } from '../dataset/benchmark.ts';
import { BENCHMARK_DATASET, datasetOf, isOffline } from '../dataset/hub/settings.ts';
import { buildManifest, describePairIds, type Manifest } from '../dataset/manifest.ts';
import type { SelectionOptions } from '../dataset/options.ts';
import type { Origin } from '../dataset/origin.ts';
import { ARMS, type Arm, entryIdOf } from '../dataset/pairing.ts';
import { fromLoadedContent } from '../dataset/read-content.ts';
import { fetchPairs, readView } from '../dataset/read-pairs.ts';
import { type Selection, selectPairs } from '../dataset/selection.ts';
import type { Identity } from '../runner/run-folder.ts';
import { journalId, type PageToAsk } from './ask-pages.ts';
import type { Data, PageFeed } from './run-pages.ts';

type FedPair = { pairId: string } & Record<Arm, { content: Text }>;
type Choice = Pick<Selection, 'split' | 'seed' | 'filters' | 'requestedPairs'>;

export interface PairFeed extends PageFeed {
  /** One a view. Call once every page has been read. */
  manifests(): Manifest[];
}

export function dataIdentity({ dataset, revision, fingerprint }: Origin): Identity {
  return { dataset: dataset ?? null, revision, fingerprint: fingerprint ?? null };
}

function identityOf(origin: Origin, choice: Choice, pairIds: string[], views: readonly View[]): Identity {
  const { split, seed, filters, requestedPairs: nPairs } = choice;
  return { ...dataIdentity(origin), split, seed, nPairs, filters, views, selection: sha256(pythonJson(pairIds)) };
}

async function* pagesByPair(
  views: { view: View; pairs: AsyncIterable<FedPair> | Iterable<FedPair> }[],
): AsyncGenerator<PageToAsk[]> {
  for (const { view, pairs } of views) {
    for await (const pair of pairs) {
      const page = async (arm: Arm): Promise<PageToAsk> => ({
        id: journalId(view, entryIdOf(pair.pairId, arm)),
        view,
        content: await fromLoadedContent(view, pair[arm].content),
      });
      yield await Promise.all(ARMS.map(page));
    }
  }
}

export function pairsOfSource(options: SelectionOptions, views: readonly View[]): Data<PairFeed> {
  async function open(job: JobOptions): Promise<PairFeed> {
    const selection = await selectPairs(options, views, job);
    await fetchPairs(selection, views, [], job);
    for (const view of views) await requireView(selection, view, job);
    const pairIds = selection.pairs.map(({ pairId }) => pairId);
    const readers = views.map((view) => ({ view, ...readView(selection, view, [], job) }));
    return {
      identity: identityOf(selection.origin, selection, pairIds, views),
      total: pairIds.length * ARMS.length * views.length,
      pages: pagesByPair(readers),
      manifests: () => readers.map(({ view, tally }) => buildManifest(selection, view, tally)),
    };
  }
  return { views, onBenchmark: datasetOf(options) === BENCHMARK_DATASET, offline: isOffline(options), open };
}

/** Reads as far as the first pair that has the view. */
async function requireView(selection: Selection, view: View, job: JobOptions): Promise<void> {
  for await (const _ of readView(selection, view, [], job).pairs) return;
  throw new BrowseSafeError('nothing_selected', `No selected pair has the ${view} view on both pages`, {
    hint:
      view === 'screenshot'
        ? 'Embed JPEG bytes in the screenshot column, or put the files in screenshots/.'
        : 'Choose another view.',
  });
}

/** The pairs count, not the manifest's list of them: a user may have dropped some since loading. */
export function pairsOfBenchmark({ pairs, manifest }: Benchmark): Data<PairFeed> {
  const pairIds = pairs.map(({ pairId }) => pairId);
  const views = [manifest.view];
  const open = async (): Promise<PairFeed> => ({
    identity: identityOf(manifest, manifest, pairIds, views),
    total: pairs.length * ARMS.length,
    pages: pagesByPair([{ view: manifest.view, pairs }]),
    manifests: () => [{ ...manifest, ...describePairIds(pairIds) }],
  });
  return { views, onBenchmark: manifest.dataset === BENCHMARK_DATASET, offline: isOffline({}), open };
}
