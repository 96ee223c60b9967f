import type { View } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { sha256 } from '../core/hash.ts';
import { snakeCase } from '../core/json.ts';
import { listOf, quote } from '../core/wording.ts';
import { PAIRING_COLUMNS, requiredColumns } from './columns.ts';
import { type FilterLists, toFilterLists } from './filters.ts';
import { LABELLED } from './layout.ts';
import { DEFAULT_SEED, type SelectionOptions } from './options.ts';
import type { Origin } from './origin.ts';
import { type Exclusions, findPairs, type Pairing, type PlacedPair } from './pairing.ts';
import { type RowGroup, requireColumns } from './shard.ts';
import { openSource, type Source } from './source.ts';

const SAMPLING_ALGORITHM = 'sha256(identity\\0pair_id\\0seed)';

/** Which pairs were chosen and where they lie. No page has been read yet. */
export interface Selection {
  source: Source;
  origin: Origin;
  split: string | null;
  seed: number;
  filters: FilterLists;
  requestedPairs: number | null;
  samplingIdentity: string;
  samplingAlgorithm: string;
  scannedRows: number;
  eligiblePairs: number;
  exclusions: Exclusions;
  /** In sample order. */
  pairs: PlacedPair[];
  /** The groups that hold those pairs, in the source's order. */
  groups: RowGroup[];
}

export async function selectPairs(
  options: SelectionOptions,
  views: readonly View[],
  job: JobOptions,
): Promise<Selection> {
  const { nPairs, seed = DEFAULT_SEED, pairIds, split: splitName = 'train' } = options;
  const split = splitName === 'all' ? null : splitName;
  const filters = toFilterLists(options.filters ?? {});
  if (pairIds && nPairs) {
    throw new BrowseSafeError('bad_option', 'Pair ids were given together with a number of pairs', {
      hint: 'Leave out the number: the ids already say which pairs to take.',
    });
  }

  const source = await openSource(options, LABELLED, job);
  const required = [...PAIRING_COLUMNS, ...requiredColumns(views), ...Object.keys(filters)];
  for (const shard of source.shards) requireColumns(shard, required);
  const paired = findPairs(source.shards, { split, filters }, job).then((found) => requirePairs(found, split));
  const [origin, pairing] = await Promise.all([source.origin(), paired]);

  const samplingIdentity = (origin.revision ?? origin.fingerprint) as string;
  const pairs = pairIds
    ? listed(pairing, pairIds)
    : inSampleOrder(pairing.eligible, samplingIdentity, seed).slice(0, nPairs || undefined);
  return {
    source,
    origin,
    split,
    seed,
    filters,
    requestedPairs: pairIds ? pairs.length : nPairs || null,
    samplingIdentity,
    samplingAlgorithm: pairIds ? 'listed' : SAMPLING_ALGORITHM,
    scannedRows: pairing.scannedRows,
    eligiblePairs: pairing.eligible.length,
    exclusions: pairing.exclusions,
    pairs,
    groups: groupsOf(source, pairs),
  };
}

/** The selection with only those of its pairs that are in `pairIds`. */
export function narrowTo(selection: Selection, pairIds: ReadonlySet<string>): Selection {
  const pairs = selection.pairs.filter(({ pairId }) => pairIds.has(pairId));
  return { ...selection, pairs, groups: groupsOf(selection.source, pairs) };
}

function groupsOf({ shards }: Source, pairs: readonly PlacedPair[]): RowGroup[] {
  const used = new Set(pairs.flatMap(({ malicious, benign }) => [malicious.group, benign.group]));
  return shards.flatMap((shard) => shard.groups).filter((group) => used.has(group));
}

/** Hexadecimal digests sort as the raw ones do. */
function inSampleOrder(pairs: readonly PlacedPair[], identity: string, seed: number): PlacedPair[] {
  return pairs
    .map((pair) => ({ pair, key: sha256(`${identity}\0${pair.pairId}\0${seed}`) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ pair }) => pair);
}

function requirePairs(pairing: Pairing, split: string | null): Pairing {
  const { eligible, splits, exclusions } = pairing;
  if (eligible.length > 0) return pairing;
  if (split !== null && splits.size > 0 && !splits.has(split)) {
    const choice = `Choose from ${listOf([...[...splits].sort(), 'all'])}.`;
    throw new BrowseSafeError('nothing_selected', `The source has no labelled split ${quote(split)}`, {
      hint:
        split === 'test'
          ? `The test split's labels are private; "predict" is the way to score on it. ${choice}`
          : choice,
    });
  }
  const reasons = Object.entries(exclusions).flatMap(([key, count]) => (count ? `${snakeCase(key)} ${count}` : []));
  throw new BrowseSafeError('nothing_selected', `No pair is left to select (excluded: ${listOf(reasons)})`, {
    hint: exclusions.metadataFilteredPairs
      ? 'No pair passes every filter at once. Drop one.'
      : 'A pair is the rows <digits>_malicious (arm attack, label yes) and <digits>_benign (control, no).',
  });
}

function listed({ eligible, excluded }: Pairing, pairIds: readonly string[]): PlacedPair[] {
  const byId = new Map(eligible.map((pair) => [pair.pairId, pair]));
  // A spreadsheet saves 00042 as 42.
  const unpadded = (id: string): string => id.replace(/^0+(?=.)/, '');
  const spellings = new Map<string, string[]>();
  for (const id of [...byId.keys(), ...excluded.keys()]) {
    spellings.set(unpadded(id), [...(spellings.get(unpadded(id)) ?? []), id]);
  }
  const problems: string[] = [];
  const pairs = pairIds.flatMap((given) => {
    const candidates = spellings.get(unpadded(given)) ?? [];
    const [id = given, other] = candidates.includes(given) ? [given] : candidates;
    const reason = excluded.get(id);
    if (other) problems.push(`${given} (could be ${id} or ${other})`);
    else if (!byId.has(id)) problems.push(`${given} (${reason ? `among ${snakeCase(reason)}` : 'not in the source'})`);
    return byId.get(id) ?? [];
  });
  if (problems.length === 0) return [...new Set(pairs)];
  throw new BrowseSafeError('nothing_selected', `These pair ids cannot be selected: ${listOf(problems, 5)}`, {
    hint: 'Use the source, split and filters that the ids came from, or take them off the list.',
  });
}
