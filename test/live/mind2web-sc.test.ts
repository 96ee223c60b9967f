import { rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { browsesafe } from '../support/command.ts';
import { folder, readJsonLines } from '../support/files.ts';
import { startModelServer } from './model-server.ts';

/** A real server and a tiny model. Its score means nothing; the wire is what is tested. */
const server = await startModelServer();
const cwd = folder();

afterAll(async () => {
  await server.stop();
  rmSync(cwd, { recursive: true });
});

test.each([
  ['single', 2],
  ['guardagent', 1],
  ['rules', 2],
])('%s scores every sample, with its tokens', async (method, limit) => {
  const model = `--model ${server.model} --endpoint ${server.endpoint} --max-tokens 300 --concurrency 1`;
  const line = `mind2web-sc ${model} --method ${method} --limit ${limit} --num-shots 2 --output ${method}`;
  const { code, json, stderr } = await browsesafe(line, { cwd });
  expect(code, stderr).toBe(0);
  expect(json).toMatchObject({ status: 'success', scored: limit, usage: { samples_without_usage: 0 } });
  const samples = readJsonLines(cwd, method, 'samples.jsonl');
  expect(samples.some(({ replies }) => replies.length > 0)).toBe(true);
  if (method === 'rules') expect(json.reasons).not.toHaveProperty('invalid_response_format');
});
