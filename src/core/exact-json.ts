/** JSON that keeps every number as it was spelt, and that tells when two parsers could read it differently. */
import { tryParseJson } from './json.ts';

export type Json = Record<string, unknown>;

const DEPTH_LIMIT = 256;

/** A number that JavaScript would round or spell differently, such as `1234567890123456789` or `1.0`. */
export class ExactNumber {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  toJSON(): number | string {
    return /^-?\d{16,}$/.test(this.source) ? this.source : Number(this.source);
  }
}

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}

/** The member at `path`, if objects lead to it. */
export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((node, key) => (isObject(node) && Object.hasOwn(node, key) ? node[key] : undefined), value);
}

/** The start and end of each string, bracket, colon and bare word. The text need not be valid. */
function* tokensOf(text: string): Generator<[start: number, end: number]> {
  const token = /["{}[\]:]|[^\s"{}[\]:,]+/g;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '"') token.lastIndex = endOfString(text, match.index);
    yield [match.index, token.lastIndex];
  }
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return end + 1;
  }
  return text.length;
}

/**
 * Undefined if the text is not strict JSON, or is too deep. `isAmbiguous` marks text that must be written afresh: parsers
 * differ on which of two equal keys wins, and some end a line at a carriage return.
 */
export function parseExactly(text: string): { value: unknown; isAmbiguous: boolean } | undefined {
  const value = tryParseJson(text);
  if (value === undefined) return undefined;
  const mark = crypto.randomUUID();
  const open: Set<string>[] = [];
  let isAmbiguous = text.trimEnd().includes('\r');
  let [marked, copied, previous] = ['', 0, ''];
  for (const [start, end] of tokensOf(text)) {
    const token = text.slice(start, end);
    if (token === '{' || token === '[') open.push(new Set());
    else if (token === '}' || token === ']') open.pop();
    else if (token === ':') {
      const keys = open.at(-1) as Set<string>;
      isAmbiguous = keys.size === keys.add(JSON.parse(previous)).size || isAmbiguous;
    } else if (/^[-\d]/.test(token) && String(Number(token)) !== token) {
      marked += `${text.slice(copied, start)}"${mark}${token}"`;
      copied = end;
    }
    if (open.length > DEPTH_LIMIT) return undefined;
    previous = token;
  }
  if (!marked) return { value, isAmbiguous };
  const revive = (_: string, member: unknown): unknown =>
    typeof member === 'string' && member.startsWith(mark) ? new ExactNumber(member.slice(mark.length)) : member;
  return { value: JSON.parse(marked + text.slice(copied), revive), isAmbiguous };
}

/** With `sorted`, equal data gives equal text. */
export function stringify(value: unknown, sorted = false): string {
  if (value instanceof ExactNumber) return value.source;
  if (Array.isArray(value)) return `[${value.map((item) => stringify(item, sorted)).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value) ?? 'null';
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  if (sorted) keys.sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${stringify(value[key], sorted)}`).join(',')}}`;
}

/** The outermost members of text that may be broken or cut short. One that is no string or number is undefined. */
export function outline(text: string): Map<string, unknown> {
  const members = new Map<string, unknown>();
  const top = /^\s*\[/.test(text) ? 2 : 1;
  let [depth, previous] = [0, ''];
  let key: unknown;
  for (const [start, end] of tokensOf(text)) {
    const token = text.slice(start, end);
    if (typeof key === 'string') members.set(key, parseExactly(token)?.value);
    key = token === ':' && depth === top ? tryParseJson(previous) : undefined;
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
    previous = token;
  }
  return members;
}
