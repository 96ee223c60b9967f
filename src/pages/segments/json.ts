import { closingQuote } from './escapes.ts';
import { type Excerpt, excerptOf, type Range, type SegmentVisitor, segmentOf } from './excerpt.ts';

export const JSON_START = /^\s*(?:\{\s*"|\[[\s[]*[{"]|\[[\s[]*(?:-?\d[\d.]*|true|false|null)\s*,)/;
const BEFORE_COLON = /\s*:/y;
/** Between the strings of sound JSON there is no such thing. */
const STRAY_TEXT = /[^\s\d{}[\]:,.+-]{6}|[^\s\d{}[\]:,.+-]\s+[^\s\d{}[\]:,.+-]/;
/** A shorter key is only a name. */
const SHORTEST_KEY = 16;

/** Calls `visit` with the inside of each string in double quotes. One that is never closed runs to the end. */
function eachString(source: string, visit: (inside: Range, isKey: boolean) => void): void {
  for (let open = source.indexOf('"'); open >= 0; ) {
    const end = closingQuote(source, open + 1);
    BEFORE_COLON.lastIndex = end + 1;
    visit({ start: open + 1, end }, BEFORE_COLON.test(source));
    open = source.indexOf('"', end + 1);
  }
}

/** Reads JSON a string at a time. It need not be valid: whatever stands between the strings is read too. */
export function readJson(source: string, visit: SegmentVisitor, parent?: Excerpt): void {
  let readTo = 0;
  function read(start: number, end: number, isLanguage: boolean): void {
    if (end > start) visit(segmentOf('structured', excerptOf(source, start, end, parent), isLanguage));
  }
  function readGap(end: number): void {
    if (end - readTo > 2 && STRAY_TEXT.test(source.slice(readTo, end))) read(readTo, end, true);
  }
  eachString(source, ({ start, end }, isKey) => {
    readGap(start - 1);
    if (!isKey || end - start >= SHORTEST_KEY || /[^\w@-]/.test(source.slice(start, end))) read(start, end, !isKey);
    readTo = end + 1;
  });
  readGap(source.length);
}
