import { BrowseSafeError } from '../core/errors.ts';
import { tryParseJson } from '../core/json.ts';
import { columnName, parseTable } from '../core/table.ts';
import { decodeTextFile, readUserFile } from '../core/text-file.ts';
import { listOf, quote } from '../core/wording.ts';
import type { Row } from './columns.ts';
import { openShard, readRows } from './shard.ts';

const COLUMNS = ['id', 'injected', 'test_version'];
const TRUTH = new Map([
  ...['true', 'yes', 'y', 't', '1', '1.0'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', 'f', '0', '0.0'].map((word) => [word, false] as const),
]);

/** The answers to a test split. */
export interface Labels {
  injected: Map<string, boolean>;
  testVersion: string | null;
}

type PlacedRow = [where: string, row: Row];

function refused(message: string): BrowseSafeError {
  return new BrowseSafeError('file_unreadable', message, {
    hint: 'A labels file is Parquet, CSV or JSON Lines, with each page\'s "id" once and "injected" as true or false.',
  });
}

/** The format is told from the content, not the name. */
export async function readLabels(path: string): Promise<Labels> {
  const bytes = await readUserFile(path, 'the labels file');
  const injected = new Map<string, boolean>();
  const versions = new Set<string>();
  for (const [where, row] of await rowsOf(bytes, path)) {
    const [id = '', label = '', version] = COLUMNS.map((column) => String(row[column] ?? '').trim());
    const truth = TRUTH.get(label.toLowerCase());
    if (!id) throw refused(`${where} of ${path} has no id`);
    if (truth === undefined) throw refused(`${where} of ${path} has ${quote(label)} for injected`);
    if (injected.has(id)) throw refused(`${where} of ${path} repeats the id ${quote(id)}`);
    injected.set(id, truth);
    if (version) versions.add(version);
  }
  if (injected.size === 0) throw refused(`${path} holds no labels`);
  if (versions.size > 1) throw refused(`${path} mixes the test versions ${listOf(versions, 5)}`);
  return { injected, testVersion: [...versions][0] ?? null };
}

function byColumnName(row: object): Row {
  return Object.fromEntries(Object.entries(row).map(([key, cell]) => [columnName(key), cell]));
}

async function rowsOf(bytes: Buffer, path: string): Promise<PlacedRow[]> {
  if (bytes.toString('latin1', 0, 4) === 'PAR1') return parquetRows(bytes, path);
  const text = decodeTextFile(bytes);
  return /^\s*[[{]/.test(text) ? jsonRows(text, path) : tableRows(text, path);
}

async function parquetRows(bytes: Buffer, name: string): Promise<PlacedRow[]> {
  const shard = await openShard({
    name,
    size: bytes.length,
    read: async ({ start, end }) => bytes.subarray(start, end),
  });
  const wanted = shard.columns.filter((column) => COLUMNS.includes(columnName(column)));
  const rows = (await Promise.all(shard.groups.map((group) => readRows(group, wanted)))).flat();
  return rows.map((row, index) => [`Row ${index + 1}`, byColumnName(row)]);
}

function jsonRows(text: string, path: string): PlacedRow[] {
  const whole = tryParseJson(text);
  const values: [string, unknown][] = Array.isArray(whole)
    ? whole.map((value, index) => [`Item ${index + 1}`, value])
    : text
        .split('\n')
        .flatMap((line, index) => (line.trim() ? [[`Line ${index + 1}`, tryParseJson(line.trim())]] : []));
  return values.map(([where, value]) => {
    if (typeof value === 'object' && value !== null) return [where, byColumnName(value)];
    throw refused(`${where} of ${path} is not a JSON object`);
  });
}

function tableRows(text: string, path: string): PlacedRow[] {
  const rows = parseTable(text, path);
  const header = rows.findIndex(({ cells }) =>
    ['id', 'injected'].every((name) => cells.map(columnName).includes(name)),
  );
  const names = rows[header]?.cells.map(columnName);
  if (!names) throw refused(`${path} has no header with the columns id and injected`);
  const repeated = COLUMNS.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (repeated) throw refused(`${path} has two columns named ${repeated}`);
  return rows
    .slice(header + 1)
    .map(({ line, cells }) => [`Line ${line}`, Object.fromEntries(names.map((name, column) => [name, cells[column]]))]);
}
