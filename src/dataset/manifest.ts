import { z } from 'zod';
import { VIEWS, type View } from '../core/detector.ts';
import { sha256 } from '../core/hash.ts';
import { pythonJson } from '../core/json.ts';
import { countSchema as count } from '../core/schemas.ts';
import { formatCount, plural } from '../core/wording.ts';
import { type FilterLists, filterValueSchema } from './filters.ts';
import { originSchema } from './origin.ts';
import type { Exclusions } from './pairing.ts';
import type { ViewTally } from './read-pairs.ts';
import type { Selection } from './selection.ts';

/** The official SDK writes a single value bare. */
const filterList = z.union([z.array(filterValueSchema), filterValueSchema.transform((value) => [value])]);

/** How labelled text was read. */
const textSchema = z.object({
  /** Those that were evaluated, and those that passed the filters. */
  rows: count,
  eligibleRows: count,
  /** Present for a test split with its labels, which has none of the next four. */
  heldOut: z.literal(true).optional(),
  textColumn: z.string().optional(),
  labelColumn: z.string().optional(),
  /** The labels that counted as attacks, and the option that named them, if one did. */
  attackLabels: z.array(z.string()).optional(),
  positive: z.array(z.string()).optional(),
  /** For each split, a hash of its texts and labels that does not depend on the file's format. */
  digests: z.array(z.string()),
  warnings: z.array(z.string()),
});

export type TextRecord = z.infer<typeof textSchema>;

/** Which pairs were loaded, from what and how. In a file it has the official SDK's keys and values. */
export const manifestSchema = originSchema.extend({
  schemaVersion: z.literal('1'),
  /** These two are present for labelled text, where the keys about pairs are empty. */
  formatVersion: z.literal(2).optional(),
  text: textSchema.optional(),
  task: z.literal('detection'),
  /** Null for every split. */
  split: z.string().nullable(),
  splitColumn: z.literal('split'),
  view: z.enum(VIEWS),
  seed: z.number(),
  filters: z.record(z.string(), filterList) as z.ZodType<FilterLists>,
  /** Null for every pair. */
  requestedPairs: count.nullable(),
  scannedRows: count,
  eligiblePairsBeforeSampling: count,
  selectedPairIds: z.array(z.string()),
  samplingIdentity: z.string(),
  samplingAlgorithm: z.string(),
  /** The selected pairs that have the view, in sample order. */
  pairIds: z.array(z.string()),
  loadedPairs: count,
  loadedPages: count,
  selectionShortfall: count,
  selectionDigest: z.string(),
  exclusions: z.object({ invalidPairs: count }).catchall(count) as z.ZodType<Exclusions>,
  /** How many of the attacked pages' injection strings occur verbatim in this view. */
  evidenceCoverage: z.object({
    referenceStrings: count,
    boundReferenceStrings: count,
    unboundReferenceStrings: count,
    malformedReferenceFields: count,
    maliciousMembersWithBoundReferences: count,
  }),
});

export type Manifest = z.infer<typeof manifestSchema>;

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
  text,
  exclusions,
  view,
  requestedPairs,
  eligiblePairsBeforeSampling,
}: Pick<Manifest, 'text' | 'exclusions' | 'view' | 'requestedPairs' | 'eligiblePairsBeforeSampling'>): string[] {
  const faults = [
    [exclusions.malformedEntryIdRows, 'row', 'with a malformed entry_id'],
    [exclusions.invalidPairs, 'pair', 'with a repeated row or a wrong arm or label'],
    [exclusions.incompletePairs, 'pair', 'with one page only'],
    [exclusions.inconsistentSplitPairs, 'pair', 'not in one split'],
  ] as const;
  const found = faults.flatMap(([count, noun, fault]) => (count ? `${plural(count, noun)} ${fault}` : []));
  const warnings = [...(text?.warnings ?? [])];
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
