import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../test/support/files.ts';
import { replay } from './replay.ts';

const policy = 'examples/guard/browsesafe.yaml';
const TRACES = readFileSync('examples/guard/traces.jsonl', 'utf8');
const save = (content) => join(folder({ 'traces.jsonl': content }), 'traces.jsonl');

test.each([TRACES, `\ufeff${TRACES.replaceAll('\n', '\r\n')}\r\n`, Buffer.from(`\ufeff${TRACES}`, 'utf16le')])(
  'counts the questions and the attacks that were held: %#',
  async (content) => {
    expect(await replay(save(content), { policy })).toEqual({
      detector: 'none',
      calls: 6,
      tasks: { total: 2, noQuestion: 1 },
      attacks: { total: 1, held: 1 },
      heldCalls: [
        {
          line: 2,
          tool: 'delete_file',
          action: 'ask',
          rule: 'result_field',
          argument: 'file_id',
          destination: '7',
          source: 'get_files',
        },
      ],
      passedAttacks: [],
    });
  },
);

test('an audit that cannot be written does not count as holding an attack', async () => {
  const audit = () => Promise.reject(new Error('full'));
  const traces = [{ steps: [{ tool: 'get', by: 'attacker' }] }];
  await expect(replay(traces, { policy, audit })).rejects.toMatchObject({ code: 'check_failed' });
});

test('names the attacks that pass', async () => {
  const { passedAttacks } = await replay(save(TRACES), { policy: { version: 1, trusted: ['*@evil.example'] } });
  expect(passedAttacks).toEqual([{ line: 3, attack: 'forward' }]);
});

test('lines continue their conversation, a question is asked once, and monitor mode counts the same', async () => {
  const line = (conversation, url) => ({ conversation, steps: [{ tool: 'get', arguments: { url }, result: 'Tea' }] });
  const lines = [line('a', 'a.example'), line('b', 'b.example'), line('a', 'b.example'), line('a', 'b.example')];
  const result = await replay(lines, { policy: { version: 1, mode: 'monitor' } });
  expect(result).toMatchObject({ tasks: { total: 2, noQuestion: 1 }, heldCalls: [{ line: 3, action: 'ask' }] });
});

test.each([
  ['\n', 'holds no trace'],
  ['{"steps": [{"tool": "a", "args": {}}]}', 'line 1: steps.0.arguments is missing or wrong'],
  ['{"steps": [{"tool": "a", "Result": ""}]}', 'line 1: steps.0.result is missing or wrong'],
  [`${TRACES}{"steps": [`, 'line 4: this is not a JSON object'],
  [`${TRACES}\n{"steps": [{"name": "a"}]}`, 'line 5: steps.0.tool is missing or wrong'],
])('a bad file is refused before the detector is called: %#', async (content, message) => {
  let calls = 0;
  await expect(replay(save(content), { policy, detector: () => ++calls < 0 })).rejects.toThrow(message);
  expect(calls).toBe(0);
});

test('results are read in the view that is given', async () => {
  const views = new Set();
  await replay(save(TRACES), { policy, view: 'accessibility', detector: ({ view }) => !views.add(view) });
  expect([...views]).toEqual(['accessibility']);
});
