import { expect, test } from 'vitest';
import { readDecision } from './protocol.ts';

const answers = { check: { noul: 0.1 } };

test('tokens that a server does not count are unknown, not zero', () => {
  expect(readDecision({ answers })).toEqual({ outcome: { status: 'ok', value: 0.1 }, usage: {} });
});

test.each([
  [{ input_tokens: 511 }, undefined],
  [{ truncated: false }, undefined],
  [{ input_tokens: 512 }, 'window_overflow'],
  [undefined, 'bad_answer'],
])('a model that cuts silently must show that it did not: %j', (usage, cause) => {
  expect(readDecision({ answers, usage }, 512).outcome.failure?.cause).toBe(cause);
});
