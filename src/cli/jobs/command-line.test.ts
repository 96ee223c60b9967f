import { expect, test } from 'vitest';
import { commandLine, workerLine } from './command-line.ts';

test('a command to copy holds no key, wherever it was typed', () => {
  const extraBody = '{"api_key": "sesame", "reasoning_effort": "low"}';
  const line = workerLine({ source: 'sample', queue: 'redis://:sesame@127.0.0.1', model: 'm', extraBody });
  expect(line).toContain(`--extra-body '{"api_key": "HIDDEN", "reasoning_effort": "low"}'`);
  expect(line + commandLine(['--endpoint', 'http://127.0.0.1/v1?api-key=sesame'])).not.toContain('sesame');
});

test("a worker is given the guard's prices, so that it can report cost", () => {
  const flags = { source: 'sample', target: 'a.ts:run', guardModel: 'm', guardPrices: { input: 0.4, output: 2 } };
  expect(workerLine(flags)).toContain('--guard-model m --guard-prices 0.4,2');
});
