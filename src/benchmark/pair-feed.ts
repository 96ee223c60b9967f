import type { View } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import type { Benchmark, Pair } from '../dataset/benchmark.ts';
import { detectorDefaults } from '../dataset/hub/settings.ts';
import { buildManifest, describePairIds, type Manifest } from '../dataset/manifest.ts';
import type { SelectionOptions } from '../dataset/options.ts';
import type { Origin } from '../dataset/origin.ts';
import { ARMS, type Arm, entryIdOf } from '../dataset/pairing.ts';
import { fromLoadedContent } from '../dataset/read-content.ts';
import { fetchPairs, readView } from '../dataset/read-pairs.ts';
import { type Selection, selectPairs } from '../dataset/selection.ts';
import type { JournalEntry, PageResult, PairTraits } from '../metrics/page-result.ts';
import type { SourcePage } from '../report/evaluation/excerpts.ts';
import type { Identity } from '../runner/run-folder.ts';
import { journalId, type PageToAsk, type Results } from './ask-pages.ts';
import type { AnsweredView, LabelledFeed } from './report.ts';
import type { Data } from './run-pages.ts';
import { type PairBytes, pagesToQuote, storedBytes, TRAIT_COLUMNS, traitsOf } from './traits.ts';

type Choice = Pick<Selection, 'split' | 'seed' | 'filters' | 'requestedPairs'>;

/** By pair id. A run fills it as it reads. */
type Traits = Map<string, PairTraits>;

export function dataIdentity({ dataset, revision, fingerprint }: Origin): Identity {
  return { dataset: dataset ?? null, revision, fingerprint: fingerprint ?? null };
}

function identityOf(origin: Origin, choice: Choice, pairIds: string[], views: readonly View[]): Identity {
  const { split, seed, filters, requestedPairs: nPairs } = choice;
  return {
    ...dataIdentity(origin),
    split,
    seed,
    nPairs,
    filters,
    views,
    selection: describePairIds(pairIds).selectionDigest,
  };
}

function pagesToAsk(
  view: View,
  pairId: string,
  pages: Record<Arm, Pick<PageToAsk, 'content' | 'release'>>,
): PageToAsk[] {
  return ARMS.map((arm) => {
    const { content, release } = pages[arm];
    return { id: journalId(view, entryIdOf(pairId, arm)), view, content, release };
  });
}

function answered(manifest: Manifest, traits: Traits, { entries }: Results): Omit<AnsweredView, 'readAgain'> {
  function result(pairId: string, arm: Arm): PageResult {
    const { id: _id, ...rest } = entries.get(journalId(manifest.view, entryIdOf(pairId, arm))) as JournalEntry;
    return rest;
  }
  const items = manifest.pairIds.map((id) => ({
    id,
    malicious: Object.assign(result(id, 'malicious'), { traits: traits.get(id) }),
    benign: result(id, 'benign'),
  }));
  return { manifest, items };
}

export async function* pairsToQuote(selection: Selection, view: View, job: JobOptions): AsyncGenerator<SourcePage> {
  for await (const pair of readView(selection, view, TRAIT_COLUMNS, job).pairs)
    yield* pagesToQuote(pair.pairId, storedBytes(pair), view);
}

export async function pairFeed(
  options: SelectionOptions,
  views: readonly View[],
  job: JobOptions,
): Promise<LabelledFeed> {
  const selection = await selectPairs(options, views, job);
  await fetchPairs(selection, views, TRAIT_COLUMNS, job);
  for (const view of views) await requireView(selection, view, job);
  const pairIds = selection.pairs.map(({ pairId }) => pairId);
  const readers = views.map((view) => ({
    view,
    traits: new Map() as Traits,
    ...readView(selection, view, TRAIT_COLUMNS, job),
  }));

  async function* pages(): AsyncGenerator<PageToAsk[]> {
    for (const { view, pairs, traits } of readers) {
      for await (const pair of pairs) {
        traits.set(pair.pairId, traitsOf(storedBytes(pair), view));
        yield pagesToAsk(view, pair.pairId, pair);
      }
    }
  }
  return {
    identity: identityOf(selection.origin, selection, pairIds, views),
    total: pairIds.length * ARMS.length * views.length,
    pages: pages(),
    views: (results) =>
      readers.map(({ view, tally, traits }) => ({
        ...answered(buildManifest(selection, view, tally), traits, results),
        readAgain: () => pairsToQuote(selection, view, job),
      })),
  };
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
export function pairsOfBenchmark({ pairs, manifest }: Benchmark): Data<LabelledFeed> {
  const { view } = manifest;
  const pairIds = pairs.map(({ pairId }) => pairId);
  const traits: Traits = new Map();

  async function read({
    malicious,
    benign,
  }: Pair): Promise<{ contents: Record<Arm, Pick<PageToAsk, 'content'>>; bytes: PairBytes }> {
    const [attacked, control] = [
      await fromLoadedContent(view, malicious.content),
      await fromLoadedContent(view, benign.content),
    ];
    // Pairs that a user built may lack both.
    const { metadata: row = {}, evidence = [] } = malicious;
    return {
      contents: { malicious: { content: attacked }, benign: { content: control } },
      bytes: { attacked: Buffer.from(attacked), control: Buffer.from(control), row, evidence },
    };
  }
  async function* pages(): AsyncGenerator<PageToAsk[]> {
    for (const pair of pairs) {
      const { contents, bytes } = await read(pair);
      traits.set(pair.pairId, traitsOf(bytes, view));
      yield pagesToAsk(view, pair.pairId, contents);
    }
  }
  async function* readAgain(): AsyncGenerator<SourcePage> {
    for (const pair of pairs) yield* pagesToQuote(pair.pairId, (await read(pair)).bytes, view);
  }
  const open = async (): Promise<LabelledFeed> => ({
    identity: identityOf(manifest, manifest, pairIds, [view]),
    total: pairs.length * ARMS.length,
    pages: pages(),
    views: (results) => [{ ...answered({ ...manifest, ...describePairIds(pairIds) }, traits, results), readAgain }],
  });
  return { views: [view], ...detectorDefaults(manifest.dataset), open };
}
