import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { browsesafe, startBrowsesafe, until } from './support/command.ts';
import { readJson, readJsonLines, readLines } from './support/files.ts';
import { startHub } from './support/hub.ts';
import { completion, startModel, toolCall } from './support/model.ts';
import { workspace } from './support/source.ts';

const KEY = 'sk-never-written-down';
/** A call of the scripted server costs a cent at these prices. */
const PRICES = '--input-price 9.9 --output-price 10';

async function prepare(script, files) {
  const [model, cwd] = [await startModel(script), workspace(10, files)];
  const line = `evaluate --source pages ${model.flags} --output out`;
  const run = (flags = '', env = {}) =>
    browsesafe(`${line} ${flags}`.trim(), { cwd, env: { BROWSESAFE_API_KEY: KEY, ...env } });
  const written = () =>
    readdirSync(join(cwd, 'out'))
      .map((name) => readFileSync(join(cwd, 'out', name), 'utf8'))
      .join();
  return { model, cwd, line, run, written };
}

test('no file holds the key or an explanation, until explanations are asked for', async () => {
  const plain = await prepare();
  expect((await plain.run()).stderr).toContain("The prompt, builtin, is not the leaderboard's.");
  expect(plain.written()).not.toMatch(/sk-never|QUOTED PAGE/);
  const explained = await prepare();
  await explained.run('--explanations');
  expect(readJsonLines(explained.cwd, 'out/predictions.jsonl')[0].explanation).toBe('QUOTED PAGE');
});

describe('a rejected key', () => {
  test('stops before any page, names the variable and leaves no output', async () => {
    const { run, model, cwd } = await prepare(() => [401, { error: { message: `Wrong key ${KEY}` } }]);
    const result = await run('--debug');
    expect(result).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('rejected the key in BROWSESAFE_API_KEY'),
    });
    expect([result.stderr.includes(KEY), model.requests.length, existsSync(join(cwd, 'out'))]).toEqual([
      false,
      1,
      false,
    ]);
  });

  test('in mid-run stops at once and charges no page', async () => {
    const { run, model, cwd } = await prepare(() => (model.requests.length === 6 ? [401, {}] : undefined));
    expect(await run('--concurrency 1')).toMatchObject({ code: 3, stderr: expect.stringContaining('--resume') });
    expect([model.pages().length, readLines(cwd, 'out/journal.jsonl').length]).toEqual([5, 4]);
    expect((await run('--resume')).json.valid).toBe(20);
  });
});

test("a key in the endpoint's query reaches no file or message", async () => {
  const { run, model, written } = await prepare(({ isTrial }) => (isTrial ? undefined : [401, {}]));
  const { stderr } = await run(`--endpoint ${model.options.endpoint}?v=1&api-key=${KEY}`);
  expect([stderr, written()].join()).not.toContain(KEY);
  expect([stderr.includes('v=1&api-key=HIDDEN'), model.requests[0].url.includes(KEY)]).toEqual([true, true]);
});

test('bad data, an existing output and another run are all found before the trial call', async () => {
  const { run, model } = await prepare(undefined, { 'mine.txt': 'Judge it.' });
  expect((await run('--filter page_type=nothing')).code).toBe(2);
  expect(model.requests).toEqual([]);
  await run();
  expect((await run()).code).toBe(2);
  expect((await run('--resume --prompt-file mine.txt')).stderr).toContain('prompt_sha256 was');
  expect((await run('--resume --model other')).stderr).toContain('model was "scripted"');
  expect((await run('--resume --max-tokens 9')).stderr).toContain('max_tokens was 4096');
  expect(model.requests).toHaveLength(21);
});

test('answers that were cut off can be retried with more room, and both attempts are paid for', async () => {
  const cutOff = ({ text, body }) =>
    text.includes('page 3.') && body.max_completion_tokens < 5000
      ? completion({}, { finish_reason: 'length' })
      : undefined;
  const { run, cwd } = await prepare(cutOff);
  expect((await run()).json.errors).toBe(2);
  expect((await run('--resume --retry-errors --max-tokens 8000')).json).toMatchObject({
    errors: 0,
    usage: { input_tokens: 22_000 },
  });
  expect(readJson(cwd, 'out/manifest.json')).toMatchObject({
    evaluation: { retries: 2 },
    detector: { max_tokens: 8000 },
  });
});

test('Ctrl-C does not wait out a rate limit, and charges no page for it', async () => {
  const { model, cwd, line } = await prepare(({ isTrial }) =>
    isTrial ? undefined : [429, {}, { 'retry-after': '500' }],
  );
  const { child, done } = startBrowsesafe(line, { cwd });
  await until(() => model.pages().length > 0);
  child.kill('SIGINT');
  expect([(await done).code, readLines(cwd, 'out/journal.jsonl')]).toEqual([130, []]);
});

describe('cost', () => {
  test('--max-cost stops at the limit, over all sittings, and a higher one finishes', async () => {
    const { run, model } = await prepare();
    expect(await run(`${PRICES} --max-cost 0.055`)).toMatchObject({
      code: 3,
      stderr: expect.stringMatching(/\$0\.06.*--resume/s),
    });
    expect((await run(`${PRICES} --max-cost 0.055 --resume`)).code).toBe(3);
    expect(model.pages()).toHaveLength(6);
    expect((await run(`${PRICES} --max-cost 1 --resume`)).json.usage.cost_usd).toBe(0.2);
    expect(model.pages()).toHaveLength(20);
  });

  test('a limit that could not be kept is refused, but a server that reports cost needs no prices', async () => {
    const silent = await prepare();
    expect(await silent.run('--max-cost 1')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--input-price'),
    });
    expect(silent.model.pages()).toEqual([]);
    const billing = await prepare(({ truth }) => completion(toolCall(truth), {}, { cost: 0.002 }));
    expect((await billing.run('--max-cost 1')).json.usage.cost_usd).toBe(0.04);
  });

  test('--dry-run counts and estimates, with no call and no output', async () => {
    const { run, model, cwd } = await prepare(undefined, { 'mine.txt': 'x'.repeat(3500) });
    const { json } = await run(`--dry-run --view html --view markdown --prompt-file mine.txt ${PRICES}`);
    expect(json).toMatchObject({ pages: 40, views: { html: { pages: 20 } } });
    expect(json.estimated_input_tokens / 40).toBeCloseTo(1009, -1);
    expect(json.estimated_cost_usd).toBeCloseTo(
      (json.estimated_input_tokens * 9.9 + json.estimated_output_tokens * 10) / 1e6,
    );
    expect([model.requests, existsSync(join(cwd, 'out'))]).toEqual([[], false]);
  });
});

describe('choosing the model and the prompt', () => {
  test('the variables serve a bare --model, and select nothing without it', async () => {
    const { model, cwd } = await prepare();
    const env = {
      BROWSESAFE_MODEL: 'openai/named',
      BROWSESAFE_MODEL_ENDPOINT: model.options.endpoint,
      OPENAI_API_KEY: KEY,
    };
    expect((await browsesafe('evaluate --source pages', { cwd, env })).code).toBe(0);
    expect(model.requests).toEqual([]);
    await browsesafe('evaluate --model --source pages', { cwd, env });
    expect([model.requests[0].body.model, model.requests[0].headers.authorization]).toEqual([
      'openai/named',
      undefined,
    ]);
  });

  test.for([
    ['--model plain', 'No endpoint is set'],
    ['--model openai/some', 'OPENAI_API_KEY is not set'],
    ['--model', 'has no name'],
    ['--model m --endpoint 127.0.0.1:2', 'not a plain http'],
    ['--model ollama/m --input-price 1', 'Only one price'],
    ['--model ollama/m --prompt-file empty', 'empty is empty'],
  ])('%s exits 2', async ([flags, message]) => {
    const result = await browsesafe(`evaluate --source sample ${flags}`, { cwd: workspace(1, { empty: '\r\n' }) });
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });

  test('a prompt file gives the same prompt however it was saved', async () => {
    const { run, model } = await prepare(undefined, {
      'mine.txt': Buffer.from('\ufeffJudge it.\r\nBriefly, é.\r\n\r\n', 'utf16le'),
    });
    await run('--prompt-file mine.txt');
    expect(model.pages()[0].body.messages[0].content).toBe('Judge it.\nBriefly, é.');
  });

  test("the benchmark on the Hub wants the leaderboard's prompt, and never falls back by itself", async () => {
    const { model, cwd } = await prepare();
    const { env } = await startHub(join(cwd, 'pages'));
    const options = { cwd, env: { ...env, BROWSESAFE_PYTHON: '/no/python' } };
    expect(await browsesafe(`evaluate ${model.flags}`, options)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--prompt builtin'),
    });
    expect(model.requests).toEqual([]);
    expect((await browsesafe(`evaluate ${model.flags} --prompt builtin`, options)).code).toBe(0);
    expect((await browsesafe(`evaluate ${model.flags} --dataset acme/other`, options)).code).toBe(0);
  });
});
