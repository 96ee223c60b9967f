import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CodePointIndex } from '../../core/code-point-index.ts';
import { cutWindows, halve, OVERLAP } from './cut.ts';

const GRAPHEMES = ['a', 'Z', ' ', '<', '\r\n', 'e\u0301', '語', '😀', '👩‍👩‍👧‍👦', '🇫🇷', '🇯🇵', 'क्षि', '각', '🏴󠁧󠁢󠁳󠁣󠁴󠁿'];
const runs = fc.array(fc.tuple(fc.constantFrom(...GRAPHEMES), fc.integer({ min: 1, max: 60 })), {
  maxLength: 50,
  size: 'max',
});
const pages = runs.map((each) => new CodePointIndex(each.map(([grapheme, count]) => grapheme.repeat(count)).join('')));
const sizes = fc.integer({ min: 400, max: 1500 });
const cut = (page, size) => cutWindows(page, { start: 0, end: page.length }, size);

test('windows fit their size and cover every code point', () => {
  fc.assert(
    fc.property(pages, sizes, (page, size) => {
      const covered = new Uint8Array(page.length);
      for (const { start, end } of cut(page, size)) {
        expect([...page.slice(start, end)].length).toBeLessThanOrEqual(size);
        covered.fill(1, start, end);
      }
      expect(covered.indexOf(0)).toBe(-1);
    }),
  );
});

test('a sentence of 300 code points lies whole in one window, wherever it is', () => {
  fc.assert(
    fc.property(pages, sizes, (page, size) => {
      const windows = cut(page, size);
      const starts = Array.from({ length: Math.max(0, page.length - OVERLAP + 1) }, (_, at) => at);
      expect(
        starts.find((at) => !windows.some(({ start, end }) => start <= at && at + OVERLAP <= end)),
      ).toBeUndefined();
    }),
  );
});

test('windows and their halves begin and end between graphemes', () => {
  fc.assert(
    fc.property(pages, sizes, (page, size) => {
      const edges = new Set([page.text.length]);
      for (const { index } of new Intl.Segmenter().segment(page.text)) edges.add(index);
      const spans = cut(page, size).flatMap((window) =>
        window.end - window.start > 100 ? [window, ...halve(page, window)] : [window],
      );
      expect(spans.flatMap(({ start, end }) => [start, end]).filter((at) => !edges.has(page.toUnit(at)))).toEqual([]);
    }),
    { numRuns: 60 },
  );
});

test('one endless grapheme is cut all the same', () => {
  const windows = cut(new CodePointIndex(`a${'\u0301'.repeat(5000)}`), 500);
  expect(Math.max(...windows.map(({ start, end }) => end - start))).toBeLessThanOrEqual(500);
  expect(windows.at(-1).end).toBe(5001);
});
