import { expect, test, vi } from 'vitest';
import { describeThrown, oneLine, percent } from './wording.ts';

test('only all is 100% and only none is 0%', () => {
  expect([0, 0.00001, 0.5, 0.99999, 1, null].map((rate) => percent(rate))).toEqual([
    '0.0%',
    '0.001%',
    '50.0%',
    '99.999%',
    '100.0%',
    'n/a',
  ]);
});

test('a key is hidden before the line is cut, so no part of it shows', () => {
  vi.stubEnv('ACME_TOKEN', 'abcdefghijklmnop\r');
  expect(oneLine(`${'x'.repeat(190)}abcdefghijklmnop`)).toBe(`${'x'.repeat(190)}[ACME_TOK…`);
});

test('anything thrown can be described', () => {
  const thrown = [new RangeError('far'), { message: 'plain' }, 7, null, Object.create(null)];
  expect(thrown.map(describeThrown)).toEqual(['RangeError: far', 'plain', '7', 'null', 'a value that has no text']);
});
