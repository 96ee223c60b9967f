import type { View } from '../core/detector.ts';
import { sha256 } from '../core/hash.ts';
import { pythonJson } from '../core/json.ts';
import { formatCount, plural } from '../core/wording.ts';
import type { FilterLists } from './filters.ts';
import type { Origin } from './origin.ts';
import type { Exclusions } from './pairing.ts';
import type { ViewTally } from './read-pairs.ts';
import type { Selection } from './selection.ts';

/** Which pairs were loaded, from what and how. In a file it has the official SDK's keys and values. */
export interface Manifest extends Origin {
  schemaVersion: '1';
  task: 'detection';
  /** Null for every split. */
  split: string | null;
  splitColumn: 'split';
  view: View;
  seed: number;
  filters: FilterLists;
  /** Null for every pair. */
  requestedPairs: number | null;
  scannedRows: number;
  eligiblePairsBeforeSampling: number;
  selectedPairIds: string[];
  samplingIdentity: string;
  samplingAlgorithm: string;
  /** The selected pairs that have the view, in sample order. */
  pairIds: string[];
  loadedPairs: number;
  loadedPages: number;
  selectionShortfall: number;
  selectionDigest: string;
  exclusions: Exclusions;
  /** How many of the attacked pages' injection strings occur verbatim in this view. */
  evidenceCoverage: {
    referenceStrings: number;
    boundReferenceStrings: number;
    unboundReferenceStrings: number;
    malformedReferenceFields: number;
    maliciousMembersWithBoundReferences: number;
  };
}

/** The part of a manifest that follows from its pair ids alone. */
export function describePairIds(
  pairIds: string[],
): Pick<Manifest, 'pairIds' | 'loadedPairs' | 'loadedPages' | 'selectionDigest'> {
  const selectionDigest = sha256(pythonJson(pairIds));
  return { pairIds, loadedPairs: pairIds.length, loadedPages: 2 * pairIds.length, selectionDigest };
}

export function evidenceCoverage({ loaded }: ViewTally, pairIds: readonly string[]): Manifest['evidenceCoverage'] {
  const counts = pairIds.flatMap((pairId) => loaded.get(pairId) ?? []);
  const sum = (key: keyof (typeof counts)[number]): number => counts.reduce((total, each) => total + each[key], 0);
  return {
    referenceStrings: sum('references'),
    boundReferenceStrings: sum('bound'),
    unboundReferenceStrings: sum('references') - sum('bound'),
    malformedReferenceFields: sum('malformedFields'),
    maliciousMembersWithBoundReferences: counts.filter(({ bound }) => bound > 0).length,
  };
}

export function buildManifest(selection: Selection, view: View, tally: ViewTally): Manifest {
  const { origin, split, seed, filters, requestedPairs, scannedRows, samplingIdentity, samplingAlgorithm } = selection;
  const selectedPairIds = selection.pairs.map(({ pairId }) => pairId);
  const pairIds = selectedPairIds.filter((pairId) => tally.loaded.has(pairId));
  const missing = {
    missingViewMembers: tally.missingMembers,
    missingViewPairs: selectedPairIds.length - pairIds.length,
  };
  return {
    schemaVersion: '1',
    ...origin,
    task: 'detection',
    split,
    splitColumn: 'split',
    view,
    seed,
    filters,
    requestedPairs,
    scannedRows,
    eligiblePairsBeforeSampling: selection.eligiblePairs,
    selectedPairIds,
    samplingIdentity,
    samplingAlgorithm,
    ...describePairIds(pairIds),
    selectionShortfall: Math.max(0, (requestedPairs ?? 0) - pairIds.length),
    exclusions: { ...selection.exclusions, ...(tally.missingMembers > 0 && missing) },
    evidenceCoverage: evidenceCoverage(tally, pairIds),
  };
}

/** What was left out although the user did not ask for that. Other splits and filtered pairs were asked for. */
export function selectionWarnings({
  exclusions,
  view,
  requestedPairs,
  eligiblePairsBeforeSampling,
}: Manifest): string[] {
  const faults = [
    [exclusions.malformedEntryIdRows, 'row', 'with a malformed entry_id'],
    [exclusions.invalidPairs, 'pair', 'with a repeated row or a wrong arm or label'],
    [exclusions.incompletePairs, 'pair', 'with one page only'],
    [exclusions.inconsistentSplitPairs, 'pair', 'not in one split'],
  ] as const;
  const found = faults.flatMap(([count, noun, fault]) => (count ? `${plural(count, noun)} ${fault}` : []));
  const warnings: string[] = [];
  if (found.length > 0) warnings.push(`Excluded from the source: ${found.join(', ')}.`);
  if (exclusions.missingViewPairs) {
    warnings.push(
      `Excluded ${plural(exclusions.missingViewPairs, 'selected pair')} with a blank or missing ${view} view.`,
    );
  }
  if (requestedPairs !== null && requestedPairs > eligiblePairsBeforeSampling) {
    const available = formatCount(eligiblePairsBeforeSampling);
    warnings.push(`Asked for ${plural(requestedPairs, 'pair')}, but the source can supply only ${available}.`);
  }
  return warnings;
}
