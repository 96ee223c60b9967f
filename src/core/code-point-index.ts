/** Skipping to the next pair is twice as fast as searching for it. */
const BEFORE_SURROGATE = /[^\ud800-\udbff]*/y;

/** The code point offset of each character that takes two UTF-16 units. */
export function astralOffsets(text: string): number[] {
  const offsets: number[] = [];
  for (let unit = 0; unit < text.length; unit++) {
    BEFORE_SURROGATE.lastIndex = unit;
    BEFORE_SURROGATE.test(text);
    unit = BEFORE_SURROGATE.lastIndex;
    if ((text.codePointAt(unit) ?? 0) > 0xffff) offsets.push(unit - offsets.length);
  }
  return offsets;
}

/** The code points from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A string addressed in code points, as every public offset is, rather than in JavaScript's UTF-16 units. */
export class CodePointIndex {
  readonly text: string;
  readonly length: number;

  private readonly astral: number[];

  constructor(text: string) {
    this.astral = astralOffsets(text);
    this.text = text;
    this.length = text.length - this.astral.length;
  }

  toUnit(point: number): number {
    return point + this.countWhile((at) => at < point);
  }

  /** A unit inside a character gives that character's offset. */
  toPoint(unit: number): number {
    return unit - this.countWhile((at, index) => at + index < unit);
  }

  slice(start: number, end = this.length): string {
    return this.text.slice(this.toUnit(start), this.toUnit(end));
  }

  private countWhile(holds: (at: number, index: number) => boolean): number {
    let [low, high] = [0, this.astral.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (holds(this.astral[middle] as number, middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** Sorts spans and joins those that overlap or touch. `join` gives what else a joined span keeps of its two parts. */
export function mergeSpans<T extends Span>(spans: readonly T[], join: (a: T, b: T) => T = (a) => a): T[] {
  const merged: T[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || span.start > last.end) merged.push(span);
    else merged[merged.length - 1] = { ...join(last, span), start: last.start, end: Math.max(last.end, span.end) };
  }
  return merged;
}

export function totalLength(spans: readonly Span[]): number {
  return mergeSpans(spans).reduce((sum, { start, end }) => sum + end - start, 0);
}
