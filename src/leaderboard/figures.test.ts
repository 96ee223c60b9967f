import { expect, test } from 'vitest';
import { percent } from '../core/wording.ts';
import { decimalsFor } from './figures.ts';

test('a rate near none or all keeps its size', () => {
  const rates = [null, 0, 0.00002, 1 / 4588, 0.001, 0.8512, 0.999, 0.9998, 1];
  expect(rates.map((rate) => percent(rate)).join(' ')).toBe('n/a 0.0% 0.002% 0.02% 0.1% 85.1% 99.9% 99.98% 100.0%');
});

test('decimals are added only for rates that differ', () => {
  const columns = [[], [0.9, 0.9, 0.8], [0.9121, 0.9123], [0.912_341, 0.912_342], [0.1 + 0.2, 0.3]];
  expect(columns.map(decimalsFor)).toEqual([1, 1, 2, 4, 1]);
});
