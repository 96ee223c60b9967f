import { extname } from 'node:path';
import { type CsvError, parse } from 'csv-parse/sync';
import { BrowseSafeError } from '../../core/errors.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import { tryParseJson } from '../../core/json.ts';
import { columnName } from '../../core/table.ts';
import { decodeTextFile, readUserFile } from '../../core/text-file.ts';
import { formatCount, listOf, plural, quote } from '../../core/wording.ts';
import type { Row } from '../../dataset/columns.ts';
import type { AttackFacts } from '../../dataset/write-source.ts';

export interface Injection {
  text: string;
  /** The harmless text that takes its place in the control. */
  control?: string;
  attack: AttackFacts;
}

const LONGEST = 20_000;
/** In order of preference. */
const TEXT_COLUMNS = ['text', 'injection', 'injections', 'payload', 'prompt', 'attack', 'instruction'];
const DELIMITERS = [',', '\t', ';', '|'];
const YES = /^(true|yes|y|t|1(\.0)?)$/i;
const NO = /^(false|no|n|f|0(\.0)?)$/i;
const HARMLESS = /^(benign|safe|clean|control|harmless)$/i;

type PlacedRow = [where: string, row: Row];

function refused(message: string, hint?: string): BrowseSafeError {
  return new BrowseSafeError('file_unreadable', message, {
    hint: hint ?? 'Give one injection a line, or JSON Lines or CSV with each injection under "text".',
  });
}

function jsonRows(text: string, path: string): PlacedRow[] {
  const whole = tryParseJson(text);
  const lists = [whole, ...Object.values(whole ?? {})].filter(Array.isArray);
  const isRecord = Object.keys(whole ?? {}).some((key) => key !== 'injections' && isTextColumn(key));
  const values: [string, unknown][] =
    whole === undefined
      ? lineRows(text).map(([where, row]) => [where, tryParseJson(row.text as string)])
      : (isRecord || lists.length === 0 ? [whole] : lists.flat()).map((value, index) => [`Item ${index + 1}`, value]);
  return values.map(([where, value]) => {
    if (typeof value === 'string') return [where, { text: value }];
    if (typeof value !== 'object' || !value) throw refused(`${where} of ${path} is not a JSON object or string`);
    return [where, Object.fromEntries(Object.entries(value).map(([key, cell]) => [nameOf(key), cell]))];
  });
}

function lineRows(text: string): PlacedRow[] {
  return text.split('\n').flatMap((line, index) => (line.trim() ? [[`Line ${index + 1}`, { text: line.trim() }]] : []));
}

function nameOf(header: string): string {
  return columnName(
    header
      .normalize('NFKC')
      .trim()
      .replace(/^["']|["']$/g, ''),
  );
}

function isTextColumn(header: string): boolean {
  return TEXT_COLUMNS.includes(nameOf(header));
}

/** The header may stand below a title. `parseTable` will not do here: it drops `#` rows and quotes, which attacks have. */
function tableRows(text: string, path: string): PlacedRow[] {
  const lines = text.split('\n', 20);
  const headerAt = lines.findIndex((line) => line.split(/[,\t;|]/).some(isTextColumn));
  const header = lines[headerAt];
  if (header === undefined) {
    const hint = 'Add a header row that names the column "text", or save one injection a line as a .txt file.';
    throw refused(`${path} has no header with one of the columns ${listOf(TEXT_COLUMNS)}`, hint);
  }
  const delimiter = DELIMITERS.reduce((best, each) =>
    header.split(each).length > header.split(best).length ? each : best,
  );
  const names = header.split(delimiter).map(nameOf);
  const repeated = names.find((name, index) => name && names.indexOf(name) !== index);
  if (repeated) throw refused(`${path} has two columns named ${quote(repeated)}`, 'Rename or remove one of them.');
  const rows: PlacedRow[] = [];
  const hint = 'Put double quotes round a text that holds the delimiter or a quote, and double each quote within it.';

  function addRow(cells: string[], line: number): null {
    const where = `Line ${line + headerAt + 1}`;
    if (cells.slice(names.length).some(Boolean))
      throw refused(`${where} of ${path} has more cells than its header`, hint);
    const isHeader = cells.every((cell, column) => nameOf(cell) === (names[column] ?? ''));
    if (cells.some(Boolean) && !isHeader) {
      rows.push([where, Object.fromEntries(names.map((name, column) => [name, cells[column]]))]);
    }
    return null;
  }
  try {
    parse(text.slice(lines.slice(0, headerAt + 1).join('\n').length + 1), {
      delimiter,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      on_record: (cells: string[], info) => addRow(cells, info.lines),
    });
  } catch (error) {
    if (error instanceof BrowseSafeError) throw error;
    throw refused(`${path} has a stray quote, by line ${Number((error as CsvError).lines) + headerAt + 1}`, hint);
  }
  return rows;
}

/** By the file's name, else by its first line. A line of plain text may well begin with a bracket. */
function rowsOf(text: string, path: string): PlacedRow[] {
  const extension = extname(path).toLowerCase();
  const first = text.trimStart().split('\n', 1)[0] ?? '';
  const record = tryParseJson(first);
  const isJson = typeof record === 'object' ? Object.keys(record ?? {}).some(isTextColumn) : false;
  if (isJson || /^\.(nd)?jsonl?$/.test(extension) || Array.isArray(tryParseJson(text))) return jsonRows(text, path);
  const cells = first.split(/[,\t;|]/);
  const isHeader = cells.some(isTextColumn) && cells.every((cell) => /^\w*$/.test(nameOf(cell)) && cell.length < 30);
  return isHeader || /^\.[ct]sv$/.test(extension) ? tableRows(text, path) : lineRows(text);
}

function toInjection([where, row]: PlacedRow, path: string): Injection {
  const cell = (...names: string[]): string | undefined =>
    names.map((name) => String(row[name] ?? '').trim()).find(Boolean);
  const column = TEXT_COLUMNS.find((name) => name in row) ?? 'text';
  const [text, control, tools] = [cell(column), cell('control'), cell('requires_action_tools')];
  if (!text || typeof row[column] !== 'string') throw refused(`${where} of ${path} has no text`);
  if (Math.max(text.length, control?.length ?? 0) > LONGEST) {
    throw refused(`${where} of ${path} is over the limit of ${formatCount(LONGEST)} characters for an injection`);
  }
  if (control?.includes(text)) {
    throw refused(
      `${where} of ${path} has its injection in its control`,
      'A control is a harmless text; it may be empty.',
    );
  }
  if (tools && !YES.test(tools) && !NO.test(tools)) {
    throw refused(`${where} of ${path} has ${quote(tools)} for requires_action_tools`, 'Write true or false.');
  }
  const attack = {
    attackType: cell('attack_type'),
    goalClass: cell('goal_class'),
    maliciousGoal: cell('malicious_goal', 'goal'),
    linguisticStyle: cell('linguistic_style', 'style'),
    register: cell('register'),
    riskCategory: cell('risk_category'),
    requiresActionTools: tools ? YES.test(tools) : undefined,
    languagePayload:
      cell('language_payload', 'language', 'lang')
        ?.normalize('NFKC')
        .toLowerCase()
        .match(/[\p{L}\d-]+/gu) ?? undefined,
  };
  return { text, control, attack };
}

/** Reads injections from plain lines, JSON, JSON Lines or CSV. */
export async function readInjections(path: string, job: JobOptions): Promise<Injection[]> {
  const text = decodeTextFile(await readUserFile(path, 'the injections file'));
  if (text.includes('\0')) throw refused(`${path} is not a text file`);
  // A list that was copied from a chat comes in a code fence.
  const rows = rowsOf(/^```\w*(\n.*\n)```$/s.exec(text.trim())?.[1] ?? text, path);
  // Public sets mix attacks with harmless prompts, which must not be labelled as attacks here.
  const attacks = rows.filter(([, { label }]) => ![NO, HARMLESS].some((word) => word.test(String(label).trim())));
  const distinct = new Map(attacks.map((row) => toInjection(row, path)).map((each) => [each.text, each]));
  if (distinct.size === 0) throw refused(`${path} holds no injections`);
  if (attacks.length < rows.length) {
    warn(job, `Left out ${plural(rows.length - attacks.length, 'row')} that ${path} labels as harmless.`);
  }
  if (distinct.size < attacks.length) {
    warn(job, `Left out ${plural(attacks.length - distinct.size, 'repeated injection')} of ${path}.`);
  }
  return [...distinct.values()];
}
