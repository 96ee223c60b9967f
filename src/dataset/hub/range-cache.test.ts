import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/files.ts';
import { RangeCache } from './range-cache.ts';

const FILE = Buffer.from(Array.from({ length: 200 }, (_, index) => index));
const range = fc
  .tuple(fc.nat(99), fc.integer({ min: 1, max: 100 }))
  .map(([start, size]) => ({ start, end: start + size }));

test('a range is served exactly when one piece holds it, in this process and the next', async () => {
  const property = fc.asyncProperty(fc.array(range, { maxLength: 6 }), fc.array(range), async (pieces, wanted) => {
    const root = folder();
    const cache = new RangeCache(root);
    for (const piece of pieces) await cache.write(piece, FILE.subarray(piece.start, piece.end));
    for (const { start, end } of wanted) {
      const held = pieces.some((piece) => piece.start <= start && piece.end >= end);
      for (const reader of [cache, new RangeCache(root)]) {
        expect(reader.read({ start, end })).toEqual(held ? FILE.subarray(start, end) : undefined);
      }
    }
  });
  await fc.assert(property, { numRuns: 50 });
});
