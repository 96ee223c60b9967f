import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CodePointIndex, mergeSpans } from './code-point-index.ts';

const text = fc.array(fc.constantFrom('a', 'é', '😀', '𝔘', '\ud83d', ' ')).map((parts) => parts.join(''));

test('offsets are those of an array of code points', () => {
  fc.assert(
    fc.property(text, fc.nat(12), fc.nat(12), (content, start, length) => {
      const [index, points] = [new CodePointIndex(content), [...content]];
      expect(index.length).toBe(points.length);
      expect(index.slice(start, start + length)).toBe(points.slice(start, start + length).join(''));
      expect(index.toPoint(index.toUnit(start))).toBe(start);
    }),
  );
});

test('spans that overlap, touch or nest are joined', () => {
  const spans = [
    [8, 9],
    [0, 4],
    [1, 2],
    [4, 6],
  ].map(([start, end]) => ({ start, end }));
  expect(mergeSpans(spans)).toEqual([
    { start: 0, end: 6 },
    { start: 8, end: 9 },
  ]);
});
