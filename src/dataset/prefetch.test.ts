import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeRanges } from './prefetch.ts';

test('merged ranges hold every chunk, and leave a large chunk alone', () => {
  const steps = fc.array(fc.tuple(fc.nat(20_000), fc.integer({ min: 1, max: 100_000 })), { maxLength: 60 });
  fc.assert(
    fc.property(steps, (gapsAndSizes) => {
      let at = 0;
      const chunks = gapsAndSizes.map(([gap, size]) => {
        at += gap + size;
        return { start: at - size, end: at };
      });
      const merged = mergeRanges(chunks.toReversed());
      for (const chunk of chunks) {
        const holder = merged.find(({ start, end }) => start <= chunk.start && end >= chunk.end);
        expect(holder).toEqual(chunk.end - chunk.start > 65_536 ? chunk : expect.anything());
      }
    }),
  );
});

test('near neighbours share a request, and far ones do not', () => {
  const ranges = [0, 500, 50_000].map((start) => ({ start, end: start + 100 }));
  expect(mergeRanges(ranges)).toEqual([{ start: 0, end: 600 }, ranges[2]]);
});
