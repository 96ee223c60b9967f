import { countCodePoints } from '../core/code-points.ts';
import { tryParseJson } from '../core/json.ts';
import { EVIDENCE_COLUMNS, type Row } from './columns.ts';

/** Half-open offsets in code points. */
export type Span = [start: number, end: number];

export interface Evidence {
  /** The injection's strings that occur verbatim in the page. */
  strings: string[];
  /** How many distinct strings the row names, whether they occur or not. */
  references: number;
  malformedFields: number;
}

/** In UTF-8 a match can only begin and end on a code point, so the page need not be decoded. */
export function findEvidence(row: Row, content: Buffer): Evidence {
  const references = new Set<string>();
  let malformedFields = 0;
  for (const cell of EVIDENCE_COLUMNS.map((column) => row[column] ?? [])) {
    const list = typeof cell === 'string' ? tryParseJson(cell) : cell;
    if (Array.isArray(list) && list.every((item) => typeof item === 'string')) {
      for (const item of list) if (item) references.add(item);
    } else {
      malformedFields++;
    }
  }
  // A lone surrogate would be searched for as U+FFFD.
  const strings = [...references].filter((text) => text.isWellFormed() && content.includes(text));
  return { strings, references: references.size, malformedFields };
}

/** Every occurrence of every string, overlapping ones included, in order. */
export function evidenceSpans(strings: readonly string[], content: Buffer): Span[] {
  const spans: Span[] = [];
  for (const needle of strings.map((text) => Buffer.from(text))) {
    const length = countCodePoints(needle);
    let [counted, start] = [0, 0];
    for (let at = content.indexOf(needle); at >= 0; at = content.indexOf(needle, at + 1)) {
      start += countCodePoints(content.subarray(counted, at));
      counted = at;
      spans.push([start, start + length]);
    }
  }
  return spans.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}
