import { CodePointIndex, type Span } from '../core/code-point-index.ts';

const REMOVED = '[removed]';
/** A key like this is part of a value's shape, so it outlives a cut. The second check still reads it. */
const FIELD_NAME = /^[\w$-]{0,64}$/;

/** What is being checked: a string, or all the strings of a JSON value read as one text, its keys first. */
export class Material {
  readonly value: unknown;
  readonly text: string;
  /** The string that tells the view best. */
  readonly longest: string;

  /** The distinct keys, then the distinct values. */
  private readonly strings: string[];
  private readonly keyCount: number;
  private readonly json?: string;

  /** Throws a `TypeError` for a value with parts that JSON would not show. */
  constructor(value: unknown) {
    this.value = value;
    const [keys, values] = [new Set<string>(), new Set<string>()];
    if (typeof value !== 'string') {
      this.json = JSON.stringify(value, function (this: Record<string, unknown>, key, member: unknown) {
        refuseOpaque(this[key]);
        if (key && !Array.isArray(this)) keys.add(key);
        if (typeof member === 'string' && member) values.add(member);
        return member;
      });
    }
    this.strings = typeof value === 'string' ? [value] : [...keys, ...values];
    this.keyCount = keys.size;
    this.text = this.strings.join('\n');
    this.longest = this.strings.reduce((best, each) => (each.length > best.length ? each : best), '');
  }

  /**
   * The same value without `removed` and without all that follows `upTo`. `notice` goes after the first string that
   * changed. Undefined where nothing worth passing on is left, or where keys would pass unread.
   */
  cut(removed: readonly Span[], upTo: number, notice = ''): Material | undefined {
    const [keys, values] = [new Map<string, string>(), new Map<string, string>()];
    let [start, next, pending, anyLeft] = [0, 0, notice && `\n\n${notice}`, false];
    for (const [index, string] of this.strings.entries()) {
      const source = new CodePointIndex(string);
      const end = start + source.length;
      const limit = Math.max(start, Math.min(end, upTo));
      const kept: string[] = [];
      let from = start;
      for (let span = removed[next]; span && span.start < limit; span = removed[++next]) {
        if (span.end > from) kept.push(source.slice(from - start, Math.max(from, span.start) - start));
        from = Math.max(from, Math.min(span.end, limit));
        if (span.end > end) break; // It goes on into the next string.
      }
      kept.push(source.slice(from - start, limit - start));
      const result = kept.join(REMOVED);
      if (index < this.keyCount) {
        if (end > upTo) return undefined;
        if (!FIELD_NAME.test(string)) keys.set(string, result);
      } else {
        anyLeft ||= kept.some((part) => part.trim());
        values.set(string, result === string ? string : result + pending);
        if (result !== string) pending = '';
      }
      start = end + 1;
    }
    return anyLeft ? new Material(this.rebuild(keys, values)) : undefined;
  }

  private rebuild(keys: Map<string, string>, values: Map<string, string>): unknown {
    if (this.json === undefined) return values.get(this.text);
    return JSON.parse(this.json, (_, member: unknown) => {
      if (typeof member === 'string') return values.get(member) ?? member;
      if (typeof member !== 'object' || member === null || Array.isArray(member)) return member;
      return Object.fromEntries(Object.entries(member).map(([key, each]) => [keys.get(key) ?? key, each]));
    });
  }
}

/** Bytes, a Map, a Response or a stream would pass with their text unread. */
function refuseOpaque(member: unknown): void {
  if (typeof member !== 'object' || member === null) return;
  const kind = Object.prototype.toString.call(member).slice('[object '.length, -1);
  if (['Object', 'Array', 'Date', 'URL'].includes(kind)) return;
  throw new TypeError(`The guard reads text and JSON data, and cannot see into this ${kind}. Turn it into text first.`);
}
