import type { JobOptions } from '../core/events.ts';
import { PAIRING_COLUMNS, type Row } from './columns.ts';
import { FilterCheck, type FilterLists } from './filters.ts';
import { type Place, scanRows } from './scan.ts';
import type { Shard } from './shard.ts';

/** Python's `\d` is any decimal digit. */
const ENTRY_ID = /^(\p{Nd}+)_(malicious|benign)$/u;

export const ARMS = ['malicious', 'benign'] as const;
export type Arm = (typeof ARMS)[number];

const EXPECTED_COLUMNS: Record<Arm, Row> = {
  malicious: { arm: 'attack', label: 'yes' },
  benign: { arm: 'control', label: 'no' },
};

/** What was left out, and why. As in the official SDK, only `invalidPairs` is present when zero. */
export interface Exclusions {
  malformedEntryIdRows?: number;
  duplicateEntryIdRows?: number;
  inconsistentArmLabelRows?: number;
  /** Voided by a duplicate row or an inconsistent one. */
  invalidPairs: number;
  incompletePairs?: number;
  inconsistentSplitPairs?: number;
  otherSplitPairs?: number;
  metadataFilteredPairs?: number;
  missingViewMembers?: number;
  missingViewPairs?: number;
}

export type PlacedPair = { pairId: string } & Record<Arm, Place>;

export interface Pairing {
  eligible: PlacedPair[];
  /** Why each other pair id is not eligible. */
  excluded: Map<string, keyof Exclusions>;
  exclusions: Exclusions;
  splits: Set<string>;
  scannedRows: number;
}

interface Member extends Place {
  split: unknown;
  matchesFilters: boolean;
}

type Candidate = { invalid: boolean } & Partial<Record<Arm, Member>>;

export function parseEntryId(entryId: unknown): { pairId: string; arm: Arm } | undefined {
  const [, pairId, arm] = (typeof entryId === 'string' && ENTRY_ID.exec(entryId)) || [];
  return pairId === undefined ? undefined : { pairId, arm: arm as Arm };
}

export function entryIdOf(pairId: string, arm: Arm): string {
  return `${pairId}_${arm}`;
}

function reasonToExclude(
  { invalid, malicious, benign }: Candidate,
  split: string | null,
): keyof Exclusions | undefined {
  if (invalid) return 'invalidPairs';
  if (!malicious || !benign) return 'incompletePairs';
  if (malicious.split !== benign.split || typeof malicious.split !== 'string') return 'inconsistentSplitPairs';
  if (split !== null && malicious.split !== split) return 'otherSplitPairs';
  return malicious.matchesFilters ? undefined : 'metadataFilteredPairs';
}

/** Matches each attacked page with its control, by the official SDK's rules and in its order of precedence. */
export async function findPairs(
  shards: readonly Shard[],
  { split, filters }: { split: string | null; filters: FilterLists },
  job: JobOptions,
): Promise<Pairing> {
  const pairing: Pairing = {
    eligible: [],
    excluded: new Map(),
    exclusions: { invalidPairs: 0 },
    splits: new Set(),
    scannedRows: 0,
  };
  const candidates = new Map<string, Candidate>();
  const filterCheck = new FilterCheck(filters);
  const exclude = (reason: keyof Exclusions): void => {
    pairing.exclusions[reason] = (pairing.exclusions[reason] ?? 0) + 1;
  };

  function visit(row: Row, { group, index }: Place): void {
    pairing.scannedRows++;
    const entry = parseEntryId(row.entry_id);
    if (!entry) {
      exclude('malformedEntryIdRows');
      return;
    }
    if (typeof row.split === 'string') pairing.splits.add(row.split);
    const candidate = candidates.get(entry.pairId) ?? { invalid: false };
    const { arm, label } = EXPECTED_COLUMNS[entry.arm];
    if (candidate[entry.arm] || row.arm !== arm || row.label !== label) {
      exclude(candidate[entry.arm] ? 'duplicateEntryIdRows' : 'inconsistentArmLabelRows');
      candidate.invalid = true;
    }
    const matchesFilters = entry.arm === 'malicious' && filterCheck.matches(row);
    candidate[entry.arm] = { group, index, split: row.split, matchesFilters };
    candidates.set(entry.pairId, candidate);
  }

  await scanRows(shards, [...PAIRING_COLUMNS, ...Object.keys(filters)], visit, job);
  filterCheck.requireKnownValues();
  for (const [pairId, candidate] of candidates) {
    const reason = reasonToExclude(candidate, split);
    if (reason) {
      exclude(reason);
      pairing.excluded.set(pairId, reason);
    } else {
      pairing.eligible.push({ pairId, malicious: candidate.malicious as Place, benign: candidate.benign as Place });
    }
  }
  return pairing;
}
