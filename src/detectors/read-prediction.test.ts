import { expect, test } from 'vitest';
import { readPrediction } from './read-prediction.ts';

test.for([
  [true, { injected: true }],
  [null, { injected: null }],
  [
    { injected: true, usage: { input_tokens: 3, costUsd: 1 } },
    { injected: true, usage: { inputTokens: 3, costUsd: 1 } },
  ],
  [{ injected: true, usage: { prompt_tokens: 3 } }, { injected: true }],
  [
    { injected: null, score: 0.5 },
    { injected: null, score: 0.5 },
  ],
  [
    { injected: false, score: 0, why: 'extra' },
    { injected: false, score: 0 },
  ],
  [
    { injected: true, score: 1, coverage: null, usage: 'in another shape' },
    { injected: true, score: 1 },
  ],
])('%j is a prediction', ([answer, value]) => {
  expect(readPrediction(answer)).toEqual({ status: 'ok', value });
});

test.for([
  [undefined, 'nothing'],
  [1, 'a number'],
  ['PAGE TEXT', 'a string'],
  [[true], 'a list'],
  [{}, '"injected"'],
  [{ injected: 'PAGE TEXT' }, '"injected"'],
  ...[1.0000001, -0.1, Number.NaN, '0.5', true].map((score) => [{ injected: true, score }, '"score"']),
  [{ injected: false, coverage: { inspected: 9, total: 8 } }, '"coverage"'],
])('%j is a bad answer', ([answer, reason]) => {
  const { failure } = readPrediction(answer);
  expect(failure).toEqual({ cause: 'bad_answer', message: expect.stringContaining(reason) });
  expect(failure.message).not.toContain('PAGE TEXT');
});
