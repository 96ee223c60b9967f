import { BrowseSafeError } from '../core/errors.ts';
import { tryParseJson } from '../core/json.ts';
import { columnName, parseTable } from '../core/table.ts';
import { decodeTextFile, readUserFile } from '../core/text-file.ts';
import { quote } from '../core/wording.ts';

/** A pair id, or an entry id. A spreadsheet may have made it a number such as `42.0`. */
const ID = /^(\p{Nd}+)(?:_malicious|_benign|\.0+)?$/iu;
const ID_COLUMNS = ['pair_id', 'pair_ids', 'entry_id', 'id'];
const HINT = "Give one id a line, a CSV file with a pair_id column, a JSON list, or a run's manifest.json.";

interface Found {
  value: unknown;
  where: string;
}

/** Reads a list of pair ids: plain lines, CSV, a JSON list, or a run's `manifest.json` or `predictions.jsonl`. */
export async function readPairIds(path: string): Promise<string[]> {
  const text = decodeTextFile(await readUserFile(path, 'the pair id file'));
  const found = /^\s*[[{]/.test(text) ? inJson(text, path) : inTable(text, path);
  if (found.length === 0) throw new BrowseSafeError('file_unreadable', `${path} holds no pair ids`, { hint: HINT });
  return found.map(({ value, where }) => {
    const id = typeof value === 'object' ? undefined : ID.exec(String(value).trim())?.[1];
    if (id) return id;
    throw new BrowseSafeError('file_unreadable', `${where} of ${path} is not a pair id: ${quote(value)}`, {
      hint: HINT,
    });
  });
}

function idsIn(value: unknown): unknown[] {
  if (typeof value !== 'object' || value === null) return [value];
  if (Array.isArray(value)) return value.flatMap((item) => (Array.isArray(item) ? [item] : idsIn(item)));
  const members = new Map(Object.entries(value).map(([key, member]) => [columnName(key), member]));
  const key = ID_COLUMNS.find((name) => members.has(name));
  return key ? [members.get(key)].flat() : [value];
}

function inJson(text: string, path: string): Found[] {
  const whole = tryParseJson(text);
  if (whole !== undefined) return idsIn(whole).map((value, index) => ({ value, where: `Item ${index + 1}` }));
  return text.split('\n').flatMap((line, index) => {
    const record = line.trim() ? tryParseJson(line) : [];
    if (record !== undefined) return idsIn(record).map((value) => ({ value, where: `Line ${index + 1}` }));
    const message = `${path} is neither JSON nor, at line ${index + 1}, JSON Lines`;
    throw new BrowseSafeError('file_unreadable', message, { hint: HINT });
  });
}

function inTable(text: string, path: string): Found[] {
  const rows = parseTable(text, path);
  for (const name of ID_COLUMNS) {
    const header = rows.findIndex(({ cells }) => cells.map(columnName).includes(name));
    const column = rows[header]?.cells.map(columnName).indexOf(name);
    if (column === undefined) continue;
    return rows.slice(header + 1).map(({ line, cells }) => ({ value: cells[column] ?? '', where: `Line ${line}` }));
  }
  const lines = rows.map(({ line, cells }) => ({
    line,
    ids: cells.filter(Boolean).flatMap((cell) => cell.split(/\s+/)),
  }));
  const wide = lines.length > 1 && lines.find(({ ids }) => ids.length > 1);
  if (wide) {
    const message = `Line ${wide.line} of ${path} has several values, and no header says which is the pair id`;
    throw new BrowseSafeError('file_unreadable', message, { hint: HINT });
  }
  return lines.flatMap(({ line, ids }) => ids.map((value) => ({ value, where: `Line ${line}` })));
}
