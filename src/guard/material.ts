import { CodePointIndex, type Span } from '../core/code-point-index.ts';
import type { TextView } from '../core/detector.ts';
import { tryParseJson } from '../core/json.ts';
import { guessView } from '../pages/guess-view.ts';
import { redact } from '../pages/redact.ts';

const REMOVED = '[removed]';
/** A key like this is part of a value's shape, so it outlives a cut. The second check still reads it. */
const FIELD_NAME = /^[\w$-]{0,64}$/;

/** What to take out of the material. Offsets are in code points of its `text`. */
export interface Cut {
  findings: readonly Span[];
  /** All that follows this goes too, since it was not read. */
  upTo: number;
  view: TextView;
  /** Remove the findings alone, and not the blocks that hold them. */
  exact?: boolean;
}

/** What is being checked: a string, or all the strings of a JSON value read as one text, its keys first. */
export class Material {
  readonly value: unknown;
  readonly text: string;
  /** The string that tells the view best. */
  readonly longest: string;

  /** The distinct keys, then the distinct values. */
  private readonly strings: string[];
  private readonly keyCount: number;

  /** Throws a `TypeError` for a value with parts that JSON would not show. */
  constructor(value: unknown) {
    this.value = value;
    const [keys, values] = [new Set<string>(), new Set<string>()];
    JSON.stringify(value, function (this: Record<string, unknown>, key, member: unknown) {
      refuseOpaque(this[key]);
      if (key && !Array.isArray(this)) keys.add(key);
      if (typeof member === 'string' && member) values.add(member);
      return typeof member === 'object' ? member : 0;
    });
    this.strings = [...keys, ...values];
    this.keyCount = keys.size;
    this.text = this.strings.join('\n');
    this.longest = this.strings.reduce((best, each) => (each.length > best.length ? each : best), '');
  }

  /**
   * The same value without the attacks that the findings point into, and without what was not read. `notice` goes after
   * the first string that changed. Undefined where nothing worth passing on is left, or where keys would pass unread.
   */
  cut({ findings, upTo, view, exact }: Cut, notice = ''): Material | undefined {
    const [keys, values] = [new Map<string, string>(), new Map<string, string>()];
    let [start, next, pending, anyLeft] = [0, 0, notice, false];
    for (const [index, string] of this.strings.entries()) {
      const source = new CodePointIndex(string);
      const end = start + source.length;
      const limit = Math.max(start, Math.min(end, upTo));
      const inside: Span[] = [];
      for (let span = findings[next]; span && span.start < limit; span = findings[++next]) {
        inside.push({ start: Math.max(span.start, start) - start, end: Math.min(span.end, limit) - start });
        if (span.end > end) break; // It goes on into the next string.
      }
      const content = source.slice(0, limit - start);
      const result = exact
        ? without(source, inside, limit - start)
        : redact({ view: string === this.longest ? view : guessView(string), content }, inside, REMOVED);
      if (index < this.keyCount) {
        if (end > upTo) return undefined;
        if (!FIELD_NAME.test(string)) keys.set(string, result);
      } else {
        anyLeft ||= result.replaceAll(REMOVED, '').trim() !== '';
        if (result !== string) values.set(string, withNotice(result, pending));
        if (result !== string) pending = '';
      }
      start = end + 1;
    }
    return anyLeft ? new Material(replaced(this.value, keys, values)) : undefined;
  }
}

function without(source: CodePointIndex, spans: readonly Span[], end: number): string {
  const cuts = spans.filter((span) => span.end > span.start);
  return [...cuts, { start: end }].map(({ start }, at) => source.slice(cuts[at - 1]?.end ?? 0, start)).join(REMOVED);
}

/** JSON text must stay JSON, so there the notice goes inside the string that holds the first removal. */
function withNotice(text: string, notice: string): string {
  if (!notice) return text;
  const isJson = /^\s*[[{"]/.test(text) && tryParseJson(text) !== undefined;
  return isJson ? text.replace(REMOVED, `${REMOVED} ${notice}`) : `${text}\n\n${notice}`;
}

/** A copy with these strings replaced. A part that holds none of them is the very same, so no number or date changes. */
function replaced(given: unknown, keys: Map<string, string>, values: Map<string, string>): unknown {
  const value = (given as { toJSON?: () => unknown } | null | undefined)?.toJSON?.() ?? given;
  if (typeof value === 'string') return values.get(value) ?? given;
  if (typeof value !== 'object' || value === null) return given;
  if (Array.isArray(value)) return value.map((item) => replaced(item, keys, values));
  const before = Object.entries(value);
  const after = before.map(([key, member]) => [keys.get(key) ?? key, replaced(member, keys, values)] as const);
  const isSame = after.every(([key, member], at) => key === before[at]?.[0] && Object.is(member, before[at][1]));
  return isSame ? given : Object.fromEntries(after);
}

/** Bytes, a Map, a Response or a stream would pass with their text unread. */
function refuseOpaque(member: unknown): void {
  if (typeof member !== 'object' || member === null) return;
  const kind = Object.prototype.toString.call(member).slice('[object '.length, -1);
  if (['Object', 'Array', 'Date', 'URL'].includes(kind)) return;
  throw new TypeError(`The guard reads text and JSON data, and cannot see into this ${kind}. Turn it into text first.`);
}
