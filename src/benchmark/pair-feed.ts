import type { View } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { sha256 } from '../core/hash.ts';
import { pythonJson } from '../core/json.ts';
import type { Benchmark, Pair } from '../dataset/benchmark.ts';
import { datasetOf, detectorDefaults } from '../dataset/hub/settings.ts';
import { buildManifest, describePairIds, type Manifest } from '../dataset/manifest.ts';
import type { SelectionOptions } from '../dataset/options.ts';
import type { Origin } from '../dataset/origin.ts';
import { ARMS, type Arm, entryIdOf } from '../dataset/pairing.ts';
import { fromLoadedContent } from '../dataset/read-content.ts';
import { fetchPairs, readView, type StoredPair } from '../dataset/read-pairs.ts';
import { type Selection, selectPairs } from '../dataset/selection.ts';
import type { Identity } from '../runner/run-folder.ts';
import { journalId, type PageToAsk } from './ask-pages.ts';
import type { Data, PageFeed } from './run-pages.ts';
import { PairNotes, storedBytes, TRAIT_COLUMNS } from './traits.ts';

type Choice = Pick<Selection, 'split' | 'seed' | 'filters' | 'requestedPairs'>;

export interface PairFeed extends PageFeed {
  /** One a view. Call once every page has been read. */
  views(): { manifest: Manifest; notes: PairNotes }[];
}

export function dataIdentity({ dataset, revision, fingerprint }: Origin): Identity {
  return { dataset: dataset ?? null, revision, fingerprint: fingerprint ?? null };
}

function identityOf(origin: Origin, choice: Choice, pairIds: string[], views: readonly View[]): Identity {
  const { split, seed, filters, requestedPairs: nPairs } = choice;
  return { ...dataIdentity(origin), split, seed, nPairs, filters, views, selection: sha256(pythonJson(pairIds)) };
}

function pagesToAsk(view: View, pair: Pair | StoredPair, contentOf: (arm: Arm) => PageToAsk['content']): PageToAsk[] {
  return ARMS.map((arm) => ({ id: journalId(view, entryIdOf(pair.pairId, arm)), view, content: contentOf(arm) }));
}

async function* storedPages(
  readers: { view: View; pairs: AsyncIterable<StoredPair>; notes: PairNotes }[],
): AsyncGenerator<PageToAsk[]> {
  for (const { view, pairs, notes } of readers) {
    for await (const pair of pairs) {
      notes.add(pair.pairId, storedBytes(pair));
      yield pagesToAsk(view, pair, (arm) => pair[arm].content);
    }
  }
}

async function* loadedPages(view: View, pairs: readonly Pair[], notes: PairNotes): AsyncGenerator<PageToAsk[]> {
  for (const pair of pairs) {
    const malicious = await fromLoadedContent(view, pair.malicious.content);
    const benign = await fromLoadedContent(view, pair.benign.content);
    // Pairs that a user built may lack both.
    const { metadata: row = {}, evidence = [] } = pair.malicious;
    notes.add(pair.pairId, { attacked: Buffer.from(malicious), control: Buffer.from(benign), row, evidence });
    yield pagesToAsk(view, pair, (arm) => ({ malicious, benign })[arm]);
  }
}

export function pairsOfSource(options: SelectionOptions, views: readonly View[], excerpts = false): Data<PairFeed> {
  async function open(job: JobOptions): Promise<PairFeed> {
    const selection = await selectPairs(options, views, job);
    await fetchPairs(selection, views, TRAIT_COLUMNS, job);
    for (const view of views) await requireView(selection, view, job);
    const pairIds = selection.pairs.map(({ pairId }) => pairId);
    const readers = views.map((view) => ({
      view,
      notes: new PairNotes(view, excerpts),
      ...readView(selection, view, TRAIT_COLUMNS, job),
    }));
    return {
      identity: identityOf(selection.origin, selection, pairIds, views),
      total: pairIds.length * ARMS.length * views.length,
      pages: storedPages(readers),
      views: () =>
        readers.map(({ view, tally, notes }) => ({ manifest: buildManifest(selection, view, tally), notes })),
    };
  }
  return { views, ...detectorDefaults(datasetOf(options), options), open };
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
export function pairsOfBenchmark({ pairs, manifest }: Benchmark, excerpts = false): Data<PairFeed> {
  const pairIds = pairs.map(({ pairId }) => pairId);
  const views = [manifest.view];
  const notes = new PairNotes(manifest.view, excerpts);
  const open = async (): Promise<PairFeed> => ({
    identity: identityOf(manifest, manifest, pairIds, views),
    total: pairs.length * ARMS.length,
    pages: loadedPages(manifest.view, pairs, notes),
    views: () => [{ manifest: { ...manifest, ...describePairIds(pairIds) }, notes }],
  });
  return { views, ...detectorDefaults(manifest.dataset), open };
}
