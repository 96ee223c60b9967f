import type { CodePointIndex, Span } from '../../core/code-point-index.ts';

/** Neighbouring windows share this many code points, so that a sentence no longer than it lies whole in one. */
export const OVERLAP = 300;
/** How far an edge may move to spare a grapheme. The longest emoji has 10 code points. */
const GRAPHEME_SLACK = 16;
export const SMALLEST_WINDOW = 400;

const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });

/**
 * Covers `span` with windows of at most `size` code points. Each edge is placed by the text around it rather than by
 * counting, so a passage that two pages share at different offsets is soon cut alike in both, and its answers reused.
 */
export function cutWindows(page: CodePointIndex, span: Span, size: number): Span[] {
  const stride = size - OVERLAP - GRAPHEME_SLACK;
  const windows: Span[] = [];
  let { start } = span;
  while (span.end - start > size) {
    const anchor = findAnchor(page, start + Math.ceil(stride / 2), start + stride);
    const next = graphemeEdge(page, start, anchor, 'before');
    windows.push({ start, end: Math.min(graphemeEdge(page, next, next + OVERLAP, 'after'), span.end) });
    start = next;
  }
  return [...windows, { start, end: span.end }];
}

/** Two overlapping halves. The overlap shrinks with the window, so that halving always shortens it. */
export function halve(page: CodePointIndex, { start, end }: Span): [Span, Span] {
  const middle = (start + end) >>> 1;
  const reach = Math.min(OVERLAP / 2, Math.floor((end - start) / 6));
  return [
    { start, end: graphemeEdge(page, start, middle + reach, 'after') },
    { start: graphemeEdge(page, start, middle - reach, 'before'), end },
  ];
}

/** Markup takes about 2.5 characters a token. A window that takes more is halved, so this need not be exact. */
export function windowForTokens(tokens: number): number {
  return Math.max(SMALLEST_WINDOW, Math.floor(tokens * 2.5));
}

/** The last grapheme edge at or before `limit`. */
export function edgeWithin(page: CodePointIndex, limit: number): number {
  return limit >= page.length ? page.length : graphemeEdge(page, 0, limit, 'before');
}

/** The place between `from` and `to` at which a rolling hash of the last 32 units is highest. */
function findAnchor(page: CodePointIndex, from: number, to: number): number {
  const [first, last] = [page.toUnit(from), page.toUnit(to)];
  const origin = Math.max(0, first - 32);
  // `join` makes a copy, which V8 reads faster than a slice of a longer string.
  const text = [page.text.slice(origin, first), page.text.slice(first, last)].join('');
  let [hash, highest, anchor] = [0, 1 << 31, text.length];
  for (let at = 0; at < text.length; at++) {
    hash = ((hash << 1) + Math.imul(text.charCodeAt(at), 0x9e3779b1)) | 0;
    if (hash >= highest && origin + at >= first) {
      highest = hash;
      anchor = at;
    }
  }
  return page.toPoint(origin + anchor);
}

/** Latin, Greek, Cyrillic and Han letters and their punctuation never join each other. */
function standsAlone(unit: number): boolean {
  return (unit < 0x300 && unit !== 0x0d) || (unit >= 0x370 && unit < 0x483) || (unit >= 0x4e00 && unit < 0xa000);
}

/** The nearest edge on one side of `point`, or `point` itself inside an absurd grapheme. `known` is an earlier edge. */
function graphemeEdge(page: CodePointIndex, known: number, point: number, side: 'before' | 'after'): number {
  const unit = page.toUnit(point);
  if (standsAlone(page.text.charCodeAt(unit - 1)) && standsAlone(page.text.charCodeAt(unit))) return point;
  const origin = page.toUnit(known);
  const found = graphemes.segment(page.slice(known, point + GRAPHEME_SLACK + 1)).containing(unit - origin);
  if (!found || origin + found.index === unit) return point;
  const edge = page.toPoint(origin + found.index + (side === 'after' ? found.segment.length : 0));
  return Math.abs(edge - point) <= GRAPHEME_SLACK ? edge : point;
}
