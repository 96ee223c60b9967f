import type { Text } from '../core/code-points.ts';
import type { View } from '../core/detector.ts';
import type { JobOptions } from '../core/events.ts';
import { pythonJson, sha256 } from '../core/json.ts';
import type { Benchmark } from '../dataset/benchmark.ts';
import { buildManifest, describePairIds, type Manifest } from '../dataset/manifest.ts';
import type { SelectionOptions } from '../dataset/options.ts';
import type { Origin } from '../dataset/origin.ts';
import type { Arm } from '../dataset/pairing.ts';
import { fetchViews, readView } from '../dataset/read-pairs.ts';
import { type Selection, selectPairs } from '../dataset/selection.ts';
import type { Identity } from '../runner/run-folder.ts';

type FedPair = { pairId: string } & Record<Arm, { content: Text }>;

export interface ViewFeed {
  view: View;
  pairs: AsyncIterable<FedPair> | Iterable<FedPair>;
  /** Call once every pair has been read. */
  manifest(): Manifest;
}

/** The pairs of an evaluation, checked and ready to read with no network. */
export interface PairFeed {
  identity: Identity;
  /** At most this many in each view. */
  pairCount: number;
  views: ViewFeed[];
}

type Choice = Pick<Selection, 'split' | 'seed' | 'filters' | 'requestedPairs'>;

function identityOf(origin: Origin, choice: Choice, pairIds: string[], views: readonly View[]): Identity {
  const { dataset = null, revision, fingerprint = null } = origin;
  const { split, seed, filters, requestedPairs } = choice;
  const selection = sha256(pythonJson(pairIds));
  return { dataset, revision, fingerprint, split, seed, nPairs: requestedPairs, filters, views, selection };
}

export async function feedFromSource(
  options: SelectionOptions,
  views: readonly View[],
  job: JobOptions,
): Promise<PairFeed> {
  const selection = await selectPairs(options, views, job);
  await fetchViews(selection, views, [], job);
  const pairIds = selection.pairs.map(({ pairId }) => pairId);
  return {
    identity: identityOf(selection.origin, selection, pairIds, views),
    pairCount: pairIds.length,
    views: views.map((view) => {
      const { pairs, tally } = readView(selection, view, [], job);
      return { view, pairs, manifest: () => buildManifest(selection, view, tally) };
    }),
  };
}

/** The pairs count, not the manifest's list of them: a user may have dropped some since loading. */
export function feedFromBenchmark({ pairs, manifest }: Benchmark): PairFeed {
  const pairIds = pairs.map(({ pairId }) => pairId);
  const { view } = manifest;
  return {
    identity: identityOf(manifest, manifest, pairIds, [view]),
    pairCount: pairs.length,
    views: [{ view, pairs, manifest: () => ({ ...manifest, ...describePairIds(pairIds) }) }],
  };
}
