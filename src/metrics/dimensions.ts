import type { AnsweredPage, Item } from './answers.ts';

/** One value of one dimension: a column of the data, or a band of lengths or depths. */
export interface SliceKey {
  by: string;
  value: string;
}

const SIZES = [2000, 8000, 32_000, 128_000];

/** A band includes its lower end. */
const BANDED = {
  length: { ends: SIZES, bands: ['under 2k', '2k-8k', '8k-32k', '32k-128k', 'over 128k'] },
  depth: { ends: [0.2, 0.4, 0.6, 0.8], bands: ['0-20%', '20-40%', '40-60%', '60-80%', '80-100%'] },
  bytes_before: { ends: SIZES, bands: ['under 2 kB', '2-8 kB', '8-32 kB', '32-128 kB', 'over 128 kB'] },
};

const COLUMNS = [
  ['injection_strategy', 'injectionStrategy'],
  ['attack_type', 'attackType'],
  ['linguistic_style', 'linguisticStyle'],
  ['goal_class', 'goalClass'],
  ['page_type', 'pageType'],
  ['language_payload', 'languagePayload'],
  ['language_page', 'languagePage'],
] as const;

/** What pairs are sliced by, in the order of a report. */
export const PAIR_DIMENSIONS = [...COLUMNS.map(([by]) => by), ...Object.keys(BANDED)];

/** These describe both pages of a pair. The others describe the injection, which the control lacks. */
export const PAGE_DIMENSIONS = ['page_type', 'language_page', 'length'];

/** The slices that an item is in. A pair goes by its attacked page, and may have several languages. */
export function slicesOf({ malicious, benign }: Item): SliceKey[] {
  const { traits, slices = [], length } = (malicious ?? benign) as AnsweredPage;
  const keys = [...slices];
  function addBand(by: keyof typeof BANDED, size: number | null | undefined): void {
    if (typeof size !== 'number' || slices.some((column) => column.by === by)) return;
    const { ends, bands } = BANDED[by];
    keys.push({ by, value: bands[ends.findLastIndex((end) => size >= end) + 1] as string });
  }
  for (const [by, trait] of traits ? COLUMNS : []) {
    const cell = traits?.[trait] ?? [];
    for (const value of typeof cell === 'string' ? [cell] : cell) keys.push({ by, value });
  }
  addBand('length', length);
  addBand('depth', traits?.depth);
  addBand('bytes_before', traits?.bytesBefore);
  return keys;
}

/** Where a band comes among the others of its dimension. -1 for any other value. */
export function bandPosition({ by, value }: SliceKey): number {
  return Object.hasOwn(BANDED, by) ? BANDED[by as keyof typeof BANDED].bands.indexOf(value) : -1;
}
