import { refusal } from '../table-file.ts';
import { ROW_LIMIT, tooLong } from '../text-chunks.ts';

/** The text of one JSON value. */
export interface Piece {
  where: string;
  text: string;
}

/**
 * Cuts a stream of JSON into the items of its outer list, or into its outer objects, for `JSON.parse` to read.
 * Streaming parsers are several times slower, and refuse the `NaN` that Python writes.
 */
export function jsonSplitter(name: string): { push(chunk: string): Piece[]; end(): Piece[] } {
  let [depth, count, unfinished] = [0, 0, ''];
  let [inList, inString, escaped] = [false, false, false];

  function finish(rest: string, pieces: Piece[]): void {
    const text = unfinished + rest;
    unfinished = '';
    if (/\S/.test(text)) pieces.push({ where: `Item ${++count}`, text });
  }

  function push(chunk: string): Piece[] {
    const pieces: Piece[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk[at];
      if (escaped) escaped = false;
      else if (char === '"') inString = !inString;
      else if (inString) escaped = char === '\\';
      else if (depth === 0 && (char === ',' || char === (inList ? ']' : '['))) {
        finish(chunk.slice(start, at), pieces);
        if (char !== ',') inList = !inList;
        start = at + 1;
      } else if (char === '{' || char === '[') depth++;
      else if ((char === '}' || char === ']') && --depth <= 0) {
        finish(chunk.slice(start, at + 1), pieces);
        start = at + 1;
      }
    }
    unfinished += chunk.slice(start);
    if (unfinished.length > ROW_LIMIT) throw tooLong(`Item ${count + 1}`, name);
    return pieces;
  }

  function end(): Piece[] {
    if (inList) throw refusal(`${name} ends before its JSON list closes`, 'Save or download it again.');
    const pieces: Piece[] = [];
    finish('', pieces);
    return pieces;
  }
  return { push, end };
}
