import { type Name, nameAt } from './html-names.ts';

export interface Tag {
  /** In lower case. */
  name: string;
  traits: Name;
  /** From its `<` to after its `>`, or to the end of the page if it has none. */
  start: number;
  end: number;
  closes: boolean;
  /** Whether it can have no content, as `<br>` or, in SVG, `<path/>`. */
  isEmpty: boolean;
  /** Four numbers an attribute: where its name starts and ends, then its value. One with no value has -1 for those. */
  attributes: number[];
  /** The result of `signsOf` for each attribute's value, where the reader has it already. */
  signs: (number | undefined)[];
}

/** Finds the tags of one page. */
export interface Lexer {
  /** Where the next tag, comment or declaration starts, or the length of the page. */
  findMarkup(from: number): number;
  /** The tag that starts there, if it is one. */
  tagAt(start: number): Tag | undefined;
}

const isSpace = (code: number): boolean => code === 32 || (code >= 9 && code <= 13 && code !== 11);
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const endsName = (code: number): boolean => code <= 62 && (code === 62 || code === 47 || isSpace(code));

/** Where `sought` is next, or the length of `source`. */
export function find(source: string, sought: string, from: number): number {
  const at = source.indexOf(sought, from);
  return at < 0 ? source.length : at;
}

/** Reads one attribute into `attributes`, and returns where it ends. */
function readAttribute(source: string, start: number, attributes: number[]): number {
  const { length } = source;
  let at = start + 1;
  while (at < length && source.charCodeAt(at) !== 61 && !endsName(source.charCodeAt(at))) at++;
  const nameEnd = at;
  while (at < length && isSpace(source.charCodeAt(at))) at++;
  if (at === length || source.charCodeAt(at) !== 61) {
    attributes.push(start, nameEnd, -1, -1);
    return at;
  }
  for (at++; at < length && isSpace(source.charCodeAt(at)); ) at++;
  const quote = source[at];
  if (quote === '"' || quote === "'") {
    const end = find(source, quote, at + 1);
    attributes.push(start, nameEnd, at + 1, end);
    return Math.min(end + 1, length);
  }
  const valueStart = at;
  while (at < length && source.charCodeAt(at) !== 62 && !isSpace(source.charCodeAt(at))) at++;
  attributes.push(start, nameEnd, valueStart, at);
  return at;
}

function readTag(source: string, start: number, closes: boolean): Tag {
  const { length } = source;
  const nameStart = start + (closes ? 2 : 1);
  let at = nameStart;
  while (at < length && !endsName(source.charCodeAt(at))) at++;
  const traits = nameAt(source, nameStart, at);
  const attributes: number[] = [];
  let isEmpty = false;
  while (at < length && source.charCodeAt(at) !== 62) {
    const code = source.charCodeAt(at);
    isEmpty = code === 47;
    at = endsName(code) ? at + 1 : readAttribute(source, at, attributes);
  }
  return { name: traits.text, traits, start, end: Math.min(at + 1, length), closes, isEmpty, attributes, signs: [] };
}

export function plainLexer(source: string): Lexer {
  return {
    findMarkup(from) {
      for (let at = find(source, '<', from); at + 1 < source.length; at = find(source, '<', at + 1)) {
        const next = source.charCodeAt(at + 1);
        if (isLetter(next) || next === 47 || next === 33 || next === 63) return at;
      }
      return source.length;
    },
    tagAt(start) {
      const closes = source.charCodeAt(start + 1) === 47;
      return isLetter(source.charCodeAt(start + (closes ? 2 : 1))) ? readTag(source, start, closes) : undefined;
    },
  };
}
