import { tryParseJson } from '../../core/json.ts';
import { isRecord, type TableRow } from '../cells.ts';
import { extensionOf, refusal, type TableFile } from '../table-file.ts';
import { type Head, lineBatches, textChunks } from '../text-chunks.ts';
import type { Reader, TableOptions } from './format.ts';
import { jsonSplitter, type Piece } from './json-splitter.ts';
import { cellMaker, rowsWithin } from './records.ts';

/** Python writes a missing value as `NaN`, which JSON lacks, and people end a line with a comma. */
function parseLooseJson(text: string): unknown {
  const value = tryParseJson(text);
  if (value !== undefined) return value;
  let inString = false;
  const strict = text
    .trim()
    .replace(/,$/, '')
    .replace(/\\.|"|NaN|-?Infinity/g, (token) => {
      if (token === '"') inString = !inString;
      return inString || token === '"' || token.startsWith('\\') ? token : 'null';
    });
  return tryParseJson(strict);
}

/** Not blank, a comment or a code fence, as a list that was copied from a chat has. */
const holdsJson = (line: string): boolean => !/^\s*($|#|\/\/|```)/.test(line);

const firstLine = ({ text }: Head): string => text.split('\n').find(holdsJson) ?? '';

/** A line of plain text or CSV may well begin with a bracket. */
export function isJson(head: Head, name: string): boolean {
  if (/^(json|jsonl|ndjson)$/.test(extensionOf(name))) return true;
  if (!/^\s*(\{\s*["}]|\[\s*[[\]{"\d])/.test(head.text)) return false;
  return !head.isWhole || [firstLine(head), head.text].some((text) => parseLooseJson(text) !== undefined);
}

async function* linePieces(file: TableFile): AsyncGenerator<Piece[]> {
  let line = 0;
  for await (const lines of lineBatches(file)) {
    yield lines.map((text) => ({ where: `Line ${++line}`, text })).filter(({ text }) => holdsJson(text));
  }
}

async function* splitPieces(file: TableFile): AsyncGenerator<Piece[]> {
  const splitter = jsonSplitter(file.name);
  for await (const chunk of textChunks(file)) yield splitter.push(chunk);
  yield splitter.end();
}

/** JSON Lines, a list of any length, objects one after another, or one object that holds the rows. */
export function readJson(file: TableFile, head: Head, { known }: TableOptions): Reader {
  const isList = /^\s*\[/.test(head.text);
  const isLines = !isList && (parseLooseJson(firstLine(head)) !== undefined || /^\s*\{"[^\n]*$/.test(head.text));
  const cellsOf = cellMaker(file.name, known);

  function parsed({ where, text }: Piece): unknown {
    const value = parseLooseJson(text);
    if (value !== undefined) return value;
    const hint = 'Correct or remove it. A file that was cut short ends in such a row.';
    throw refusal(`${where} of ${file.name} is not a JSON object or string`, hint);
  }
  const rowOf = (piece: Piece): TableRow => ({ where: piece.where, cells: cellsOf(parsed(piece)) });

  async function* batches(): AsyncGenerator<TableRow[]> {
    let held: Piece[] = [];
    let count = 0;
    for await (const pieces of isLines ? linePieces(file) : splitPieces(file)) {
      count += pieces.length;
      held = held.concat(pieces);
      if (isList || count > 1) yield held.splice(0).map(rowOf);
    }
    const only = held[0] && parsed(held[0]);
    const values = isRecord(only) ? rowsWithin(only, file.name, known) : held.map(parsed);
    yield values.map((value, index) => ({ where: `Item ${index + 1}`, cells: cellsOf(value) }));
  }
  return { batches };
}
