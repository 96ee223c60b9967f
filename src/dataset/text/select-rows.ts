import type { View } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import { type JobOptions, throwIfStopped } from '../../core/events.ts';
import { seededRandom } from '../../core/random.ts';
import { formatCount, listOf, plural, quote } from '../../core/wording.ts';
import { columnName } from '../../tables/cells.ts';
import type { FilterValue } from '../filters.ts';
import { describePairIds, type Manifest } from '../manifest.ts';
import { DEFAULT_SEED } from '../options.ts';
import type { TextSource, TextSourceOptions } from './text-source.ts';

/** A hint lists at most this many of a column's values. */
const VALUES_SHOWN = 30;

export interface TextOptions extends TextSourceOptions {
  /** The size of a random sample. Absent, null or 0 takes every row. */
  nRows?: number | null;
  /** Picks the sample. Default: 42. */
  seed?: number;
  /** Tests on any other column. Keys combine by AND, and a key's values by OR. */
  filters?: Record<string, FilterValue | readonly FilterValue[] | undefined>;
}

export interface RowSelection {
  /** By a row's index: 1 if it was chosen. */
  chosen: Uint8Array;
  size: number;
  attacks: number;
  manifest(view: View): Manifest;
}

const SKIPPED = 2;

/** Reads the rows only if some are to be left out. */
export async function selectRows(
  source: TextSource,
  view: View,
  options: TextOptions,
  job: JobOptions,
): Promise<RowSelection> {
  const { nRows, seed = DEFAULT_SEED, split } = options;
  const byColumn = split && split !== 'all' && !source.split ? split : null;
  const given = Object.entries({ ...options.filters, ...(byColumn && { split: byColumn }) });
  const filters = Object.fromEntries(
    given.flatMap(([key, values]) => (values === undefined ? [] : [[columnName(key), [values].flat()]])),
  );
  const chosen = new Uint8Array(source.count).fill(1);
  let { count: size, attacks } = source;
  let eligibleRows = size;
  if (nRows || Object.keys(filters).length > 0) {
    const labels = await matchingLabels(source, view, filters, job);
    eligibleRows = labels.reduce((sum, label) => sum + Number(label !== SKIPPED), 0);
    size = Math.min(nRows || eligibleRows, eligibleRows);
    const random = seededRandom(seed);
    let [wanted, left] = [size, eligibleRows];
    labels.forEach((label, index) => {
      chosen[index] = Number(label !== SKIPPED && random() * left-- < wanted);
      wanted -= chosen[index];
    });
    attacks = labels.reduce((sum, label, index) => sum + label * (chosen[index] as number), 0);
  }
  const shortfall =
    nRows && nRows > size
      ? [`Asked for ${plural(nRows, 'row')}, but the source can supply only ${formatCount(size)}.`]
      : [];
  const text = { rows: size, eligibleRows, ...source.about, warnings: [...source.about.warnings, ...shortfall] };
  const manifest = (each: View): Manifest => ({
    schemaVersion: '1',
    formatVersion: 2,
    ...source.origin,
    task: 'detection',
    text,
    split: source.split ?? byColumn,
    splitColumn: 'split',
    view: each,
    seed,
    filters,
    scannedRows: source.count,
    samplingIdentity: (source.origin.revision ?? source.origin.fingerprint) as string,
    samplingAlgorithm: size < eligibleRows ? 'sequential' : 'all',
    ...NO_PAIRS,
    loadedPages: size,
  });
  return { chosen, size, attacks, manifest };
}

/** The keys that describe pairs are kept, so that one reader serves both kinds of run. */
const NO_PAIRS = {
  requestedPairs: null,
  eligiblePairsBeforeSampling: 0,
  selectedPairIds: [],
  ...describePairIds([]),
  selectionShortfall: 0,
  exclusions: { invalidPairs: 0 },
  evidenceCoverage: {
    referenceStrings: 0,
    boundReferenceStrings: 0,
    unboundReferenceStrings: 0,
    malformedReferenceFields: 0,
    maliciousMembersWithBoundReferences: 0,
  },
} satisfies Partial<Manifest>;

/** Each row's label, or `SKIPPED` where a filter leaves it out. Letter case does not matter. */
async function matchingLabels(
  source: TextSource,
  view: View,
  filters: Record<string, FilterValue[]>,
  job: JobOptions,
): Promise<Uint8Array> {
  const tests = Object.entries(filters).map(([column, values]) => {
    if (source.columns.includes(column))
      return { column, wanted: values.map((value) => String(value).toLowerCase()), seen: new Set<string>() };
    throw new BrowseSafeError('column_missing', `The source has no column ${quote(column)} to select rows by`, {
      hint: `Besides the text and the label it has: ${listOf(source.columns)}.`,
    });
  });
  const labels = new Uint8Array(source.count);
  for await (const { index, injected, other } of source.rows(view)) {
    throwIfStopped(job);
    const matches = tests.map(({ column, wanted, seen }) => {
      const cell = other[column]?.toLowerCase() ?? '';
      if (cell && (seen.size < VALUES_SHOWN || wanted.includes(cell))) seen.add(cell);
      return wanted.includes(cell);
    });
    labels[index] = matches.includes(false) ? SKIPPED : Number(injected);
  }
  for (const { column, wanted, seen } of tests) {
    const unknown = wanted.filter((value) => !seen.has(value));
    if (unknown.length === 0) continue;
    throw new BrowseSafeError('nothing_selected', `No row has ${column} ${listOf(unknown.map(quote))}`, {
      hint: `Its values include: ${listOf([...seen].sort())}.`,
    });
  }
  if (labels.some((label) => label !== SKIPPED)) return labels;
  throw new BrowseSafeError('nothing_selected', 'No row passes every filter at once', { hint: 'Drop one.' });
}
