import { expect, test } from 'vitest';
import { resampleCounts } from './resample-counts.ts';

test.for([[[3, 0, 1]], [[40, 7, 0, 153]], [[29_000, 1, 499]]])('%j are drawn from their multinomial', ([counts]) => {
  const total = counts.reduce((sum, count) => sum + count);
  const resamples = resampleCounts(counts);
  expect(new Set(resamples.map((drawn) => drawn.reduce((sum, count) => sum + count)))).toEqual(new Set([total]));
  for (const [kind, count] of counts.entries()) {
    const mean = (value) => resamples.reduce((sum, drawn) => sum + value(drawn[kind]), 0) / resamples.length;
    const variance = count * (1 - count / total);
    expect(Math.abs(mean((drawn) => drawn) - count)).toBeLessThanOrEqual(4 * Math.sqrt(variance / resamples.length));
    expect(Math.abs(mean((drawn) => (drawn - count) ** 2) - variance)).toBeLessThanOrEqual(0.15 * variance);
  }
});
