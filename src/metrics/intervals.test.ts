import { expect, test } from 'vitest';
import { bootstrap, quantile, wilson } from './intervals.ts';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test('Wilson intervals are those of SciPy, and end exactly at 0 and 1', () => {
  expect(wilson(7, 20)).toEqual([expect.closeTo(0.181191824, 8), expect.closeTo(0.567145723, 8)]);
  expect(wilson(0, 12)).toEqual([0, expect.closeTo(0.242494007, 8)]);
  expect(wilson(12, 12)).toEqual([expect.closeTo(0.757505993, 8), 1]);
  expect(wilson(0, 0)).toBeNull();
});

test('a bootstrap is seeded, and widens when the values come in clusters', () => {
  const values = Array.from({ length: 400 }, (_, index) => Number(index < 200));
  const [low, high] = bootstrap(values, mean);
  expect([low, high]).toEqual([expect.closeTo(0.451, 2), expect.closeTo(0.549, 2)]);
  expect(bootstrap(values, mean)).toEqual([low, high]);

  const clusters = Array.from({ length: 100 }, (_, index) => values.slice(4 * index, 4 * index + 4));
  const clustered = bootstrap(clusters, (resample) => mean(resample.flat()));
  expect((clustered[1] - clustered[0]) / (high - low)).toBeCloseTo(2, 0);
});

test('a bootstrap leaves out resamples that have no value', () => {
  expect(bootstrap([0, 0, 1], (resample) => (resample.includes(1) ? 1 : null))).toEqual([1, 1]);
  expect(bootstrap([0, 1], () => null)).toBeNull();
  expect(bootstrap([], mean)).toBeNull();
});

test('quantiles interpolate', () => {
  expect([0, 0.5, 0.75, 1].map((share) => quantile([1, 2, 4, 8], share))).toEqual([1, 3, 5, 8]);
});
