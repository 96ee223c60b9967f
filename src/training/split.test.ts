import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitPairs } from './split.ts';

const makeups = (rows) =>
  rows.map(([page, injection, title], index) => ({
    pairId: String(index),
    title,
    page: [page],
    injection: [injection],
  }));

it('never shares a page or an injection, and always leaves pairs to train on', () => {
  const rows = fc.array(fc.tuple(fc.nat(12), fc.nat(12)), { minLength: 1, maxLength: 80, size: 'max' });
  const property = fc.property(rows, fc.integer(), (rows, seed) => {
    const { training, validation } = splitPairs(makeups(rows), seed);
    expect(training.size).toBeGreaterThan(0);
    for (const column of [0, 1]) {
      const held = new Set([...validation].map((id) => rows[id][column]));
      expect([...training].filter((id) => held.has(rows[id][column]))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

it('validates even when every injection is on every page', () => {
  const { training, validation } = splitPairs(
    makeups(Array.from({ length: 36 }, (_, n) => [n % 6, Math.floor(n / 6)])),
    1,
  );
  expect([training.size, validation.size]).toEqual([16, 4]);
});

it('takes pairs with one title for one page, unless most pairs have that title', () => {
  const titled = (titleOf) => makeups(Array.from({ length: 30 }, (_, n) => [n, n, titleOf(n)]));
  const { training, validation } = splitPairs(
    titled((n) => `Page ${n % 10}`),
    1,
  );
  const held = new Set([...validation].map((id) => id % 10));
  expect(held.size).toBeGreaterThan(0);
  expect([...training].filter((id) => held.has(id % 10))).toEqual([]);
  expect(
    splitPairs(
      titled(() => 'Shop'),
      1,
    ).training.size,
  ).toBe(24);
});
