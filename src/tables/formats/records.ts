import { listOf, quote } from '../../core/wording.ts';
import { type Cells, columnName, isRecord, UNNAMED } from '../cells.ts';
import { refusal } from '../table-file.ts';

const DEEPEST = 4;
const NAMES_KEPT = 10_000;

/** Turns the values of a JSON, YAML or Parquet file into cells. A nested member is the column `outer.inner`. */
export function cellMaker(name: string, known: readonly string[]): (value: unknown) => Cells {
  const names = new Map<string, string>();
  function add(cells: Cells, record: Cells, prefix: string, depth: number): Cells {
    for (const key of Object.keys(record)) {
      if (names.size > NAMES_KEPT) names.clear();
      if (!names.has(key)) names.set(key, columnName(key));
      const column = prefix + names.get(key);
      const cell = record[key];
      if (isRecord(cell) && depth < DEEPEST) add(cells, cell, `${column}.`, depth + 1);
      else if (Object.hasOwn(cells, column) && known.includes(column)) throw repeatedColumn(name, column);
      else if (column !== '__proto__') cells[column] = cell;
    }
    return cells;
  }
  return (value) => (isRecord(value) ? add({}, value, '', 1) : { [UNNAMED]: value });
}

export function repeatedColumn(name: string, column: string): Error {
  return refusal(`${name} has two columns named ${quote(column)}`, 'Rename or remove one of them.');
}

const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** `{ text: [a, b] }` as Hugging Face writes columns, or `{ text: { 0: a, 1: b } }` as pandas does. */
function byColumn(document: Cells): Cells[] | undefined {
  const columns = Object.entries(document) as [string, Cells][];
  if (columns.some(([, cells]) => isScalar(cells))) return undefined;
  const keys = Object.keys(columns[0]?.[1] ?? {});
  const fits = (cells: Cells): boolean =>
    Object.keys(cells).length === keys.length && keys.every((key) => key in cells && !isRecord(cells[key]));
  if (!columns.every(([, cells]) => fits(cells))) return undefined;
  return keys.map((key) => Object.fromEntries(columns.map(([column, cells]) => [column, cells[key]])));
}

/** The rows of a file that is one object: a single row, a table by columns or by keys, or an object around a list. */
export function rowsWithin(document: Cells, name: string, known: readonly string[]): unknown[] {
  const isKnown = (key: string): boolean => known.includes(columnName(key));
  const members = Object.entries(document);
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return data.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
  }
  const table = members.some(([key]) => isKnown(key)) && byColumn(document);
  if (table) return table;
  const lists = members.filter((member): member is [string, unknown[]] => Array.isArray(member[1]));
  const hasRows = (item: unknown): boolean => isRecord(item) && Object.keys(item).some(isKnown);
  const named = lists.filter(([key, list]) => isKnown(key) || hasRows(list[0]));
  if (named.length === 0 && members.some(([key, cell]) => isKnown(key) && isScalar(cell))) return [document];
  const [first, ...others] = named.length > 0 ? named : lists;
  if (first && others.length > 0) {
    const keys = [first, ...others].map(([key]) => quote(key));
    throw refusal(`${name} holds several lists that could be its rows: ${listOf(keys, 8)}`, 'Keep one list in a file.');
  }
  if (first) return first[1].map((item) => (isScalar(item) ? { [first[0]]: item } : item));
  if (!members.every(([, row]) => hasRows(row))) return [document];
  return members.map(([key, row]) => ({ key, ...(row as Cells) }));
}
