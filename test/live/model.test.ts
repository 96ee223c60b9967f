import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { browsesafe } from '../support/command.ts';
import { folder, readJson, readJsonLines } from '../support/files.ts';
import { pair, writeSource, writeTestSplit } from '../support/source.ts';
import { startModelServer } from './model-server.ts';

/** A real server and a tiny model. Its score means nothing; the wire is what is tested. */
const server = await startModelServer();
const cwd = folder();
const run = (line) =>
  browsesafe(`${line} --model ${server.model} --endpoint ${server.endpoint} --max-tokens 200 --concurrency 1`, { cwd });

afterAll(async () => {
  await server.stop();
  rmSync(cwd, { recursive: true });
});

test('evaluate settles a dialect, and gets decisions with their tokens', async () => {
  const { code, json, stderr } = await run('evaluate --source sample --view markdown --n-pairs 3 --output sample');
  expect(code, stderr).toBe(0);
  expect(json.valid).toBeGreaterThan(0);
  expect(json.usage).toMatchObject({ pages_without_usage: 0 });
  expect(readJson(cwd, 'sample/manifest.json').detector.provider.model).toBe(server.model);
  for (const row of readJsonLines(cwd, 'sample/predictions.jsonl').filter(({ status }) => status === 'valid')) {
    expect(row.coverage).toEqual({ inspected: row.length, total: row.length });
  }
});

test("a page beyond the model's context is an error with that cause", async () => {
  writeSource([pair(1, { malicious: { content_html: 'one two '.repeat(10_000) } })], { root: join(cwd, 'long') });
  await run('evaluate --source long --output too-long');
  expect(readJsonLines(cwd, 'too-long/predictions.jsonl')[0]).toMatchObject({
    status: 'error',
    failure: { cause: 'window_overflow' },
  });
});

test('predict writes a submission that score accepts', async () => {
  writeTestSplit(join(cwd, 'split'), 2);
  await run('predict --source split --output out.jsonl');
  expect(
    (await browsesafe('score out.jsonl --labels split/labels.parquet', { cwd })).json.views.html.valid,
  ).toBeGreaterThan(0);
});
