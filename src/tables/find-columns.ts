import { BrowseSafeError, type ErrorCode } from '../core/errors.ts';
import { clip, listOf, quote } from '../core/wording.ts';
import { cellText, columnName } from './cells.ts';
import { labelWord, meaningOf } from './label-words.ts';
import type { Table } from './open-table.ts';

/** Common names of a column, in ranks. A name counts only if the table has none of a higher rank. */
export type Ranks = readonly (readonly string[])[];

export const TEXT_COLUMNS: Ranks = [
  ['text', 'content', 'prompt', 'html', 'user_input', 'user_prompt', 'payload'],
  ['input', 'body', 'message', 'page', 'document', 'markdown', 'sentence', 'query', 'question', 'instruction'],
  ['texts', 'prompts', 'injection', 'attack'],
];

export const LABEL_COLUMNS: Ranks = [
  ['label', 'labels', 'injected', 'is_injected', 'is_injection', 'is_prompt_injection', 'is_attack', 'is_malicious'],
  [
    'injection',
    'prompt_injection',
    'has_injection',
    'malicious',
    'attack',
    'jailbreak',
    'is_jailbreak',
    'ground_truth',
  ],
  ['class', 'target', 'y', 'type', 'category', 'kind', 'classification', 'verdict'],
];

export const ID_COLUMNS = ['id', 'uid', 'uuid', 'row_id', 'sample_id', 'example_id'];

/** The distinct cells of a column in the table's first rows. */
export function sampleOf({ sample }: Table, column: string): string[] {
  return [...new Set(sample.map(({ cells }) => cellText(cells[column])))].filter(Boolean);
}

/** `text ("Hello", "Say OTTER"), label ("0", "1")`, so that a refusal shows what was read. */
export function describeColumns(table: Table, columns: readonly string[] = table.columns): string {
  const values = (column: string): string[] => sampleOf(table, column).slice(0, 3);
  const shown = (column: string): string => listOf(values(column).map((value) => quote(clip(value, 30))));
  return listOf(
    columns.map((column) => `${column} (${shown(column)})`),
    12,
  );
}

export function holdsLabels(table: Table, column: string): boolean {
  const values = sampleOf(table, column);
  return (
    values.length > 0 && values.every((value) => value.length < 40 && meaningOf(labelWord(value), column) !== undefined)
  );
}

export interface ColumnSearch {
  /** As in `the text`. */
  what: string;
  ranks: Ranks;
  /** The column that the user named. */
  given?: string | undefined;
  /** The next step when there is no such column, or several. */
  hint: string;
  code?: ErrorCode;
  fits?(column: string): boolean;
}

/** The one column that has a common name. Several of one rank are refused. */
export function findColumn(
  table: Table,
  { what, ranks, given, hint, code = 'column_missing', fits = () => true }: ColumnSearch,
): string {
  const among = (names: readonly string[]): string[] => names.filter((name) => table.columns.includes(name));
  const found = given
    ? among([columnName(given)])
    : ranks.map((rank) => among(rank).filter(fits)).find((rank) => rank.length > 0);
  if (found?.length === 1) return found[0] as string;
  const message = found?.length
    ? `${table.name} has several columns that could be ${what}: ${describeColumns(table, found)}`
    : `${table.name} has no column ${given ? quote(given) : `for ${what}`}. Its columns: ${describeColumns(table)}`;
  throw new BrowseSafeError(code, message, { hint });
}

export function findTextColumn(table: Table, given: string | undefined): string {
  return findColumn(table, {
    what: 'the text',
    ranks: TEXT_COLUMNS,
    given,
    hint: 'Name it with --text-column, or call it "text" in a header row.',
    fits: (column) => !(LABEL_COLUMNS.flat().includes(column) && holdsLabels(table, column)),
  });
}
