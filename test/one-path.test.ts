/** A guard and a run send a page down the same path, and no paid call is lost on it. */
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCampaign } from '../dist/adaptive.js';
import { createGuard } from '../dist/guard.js';
import { evaluate, load } from '../dist/index.js';
import { BROWSESAFE, browsesafe, start, startBrowsesafe, until, words } from './support/command.ts';
import { filler } from './support/decisions.ts';
import { folder, readJson, readLines } from './support/files.ts';
import { completion, startModel, toolCall } from './support/model.ts';
import { needs, ROOT } from './support/needs.ts';
import { numberOf } from './support/runs.ts';
import { pairs, workspace, writeSource } from './support/source.ts';

describe("a run with a guard's options", () => {
  function detector({ content }) {
    if (numberOf(content) === 7) throw new Error('down');
    return { injected: null, score: numberOf(content) / 20 + (content.includes('MARKER') ? 0.3 : 0) };
  }

  test.for([
    { act: 0.7, onUncertain: 'block', onFailure: 'closed' },
    { act: 0.7, onUncertain: 'redact', onFailure: 'open' },
    { act: 0.7, onUncertain: 'allow', onFailure: 'open' },
    { threshold: 0.25, onFailure: 'closed' },
  ])('flags exactly the pages that the guard does not allow: %j', async (options) => {
    const benchmark = await load({ source: writeSource([pairs(12)]) });
    const guard = createGuard({ detector, ...options });
    const pages = benchmark.pairs.flatMap(({ malicious, benign }) => [malicious, benign]);
    const verdicts = await Promise.all(pages.map(({ content }) => guard.check(content)));
    const { predictions } = await evaluate(benchmark, { detector, ...options });
    expect(predictions.map(({ injected }) => injected)).toEqual(verdicts.map(({ action }) => action !== 'allow'));
    expect(predictions.map((row) => [Boolean(row.uncertain), Boolean(row.failure)])).toEqual(
      verdicts.map(({ reason }) => [reason === 'uncertain', reason === 'failed']),
    );
  });

  test('takes --on-uncertain, says what it did, and does not resume under another', async () => {
    const cwd = workspace(3, { 'unsure.mjs': 'export const predict = () => null;' });
    const line = 'evaluate --source pages --predict unsure:predict --output out --on-uncertain';
    const { json, stderr } = await browsesafe(`${line} block`, { cwd });
    expect(json.confusion_valid).toEqual({ tp: 3, fp: 3, tn: 0, fn: 0 });
    expect(stderr).toContain('uncertain about 6 pages, which --on-uncertain counts as flagged');
    expect((await browsesafe(`${line} allow --resume`, { cwd })).stderr).toContain('on_uncertain was "block"');
  });
});

describe('a chat model that reads in windows, at a cent a call', () => {
  const long = (number) => `<p>${filler(30_000, `item${number}`)}</p>`;
  const source = () =>
    writeSource([
      pairs(2, (number) => ({
        malicious: { content_html: `${long(number)}<p>MARKER</p>` },
        benign: { content_html: long(number) },
      })),
    ]);
  const priced = ({ truth }) => completion(toolCall(truth), {}, { prompt_tokens: 1000, completion_tokens: 0 });
  const lineFor = (model, pages) =>
    `evaluate --source ${pages} ${model.flags} --input-price 10 --output-price 0 --window 2000 --concurrency 2 --output out`;

  test('killed halfway and resumed, it repeats only the calls in flight and reports all the rest', async () => {
    let holding = true;
    const model = await startModel((request) => (holding && model.pages().length > 25 ? true : priced(request)));
    const [cwd, line] = [folder(), lineFor(model, source())];
    const { child, done } = startBrowsesafe(line, { cwd });
    await until(() => model.pages().length === 27);
    child.kill('SIGKILL');
    await done;
    holding = false;

    const { json } = await browsesafe(`${line} --resume`, { cwd });
    const distinct = new Set(model.pages().map(({ text }) => text)).size;
    expect(distinct).toBeGreaterThan(40);
    expect(model.pages()).toHaveLength(distinct + 2);
    expect(json.usage.cost_usd).toBeCloseTo(distinct * 0.01, 6);
    expect(json.confusion_valid).toEqual({ tp: 2, fp: 0, tn: 2, fn: 0 });
  });

  test('--max-cost counts each call, before a resume and after', async () => {
    const model = await startModel(priced);
    const [cwd, line] = [folder(), lineFor(model, source())];
    expect((await browsesafe(`${line} --max-cost 0.095`, { cwd })).code).toBe(3);
    expect(model.pages()).toHaveLength(10);
    expect((await browsesafe(`${line} --max-cost 0.145 --resume`, { cwd })).code).toBe(3);
    expect(new Set(model.pages().map(({ text }) => text)).size).toBe(15);
    expect(model.pages()).toHaveLength(15);
  });
});

describe('a guard over a module', () => {
  const MODULE = `import { appendFileSync, existsSync } from 'node:fs';
    appendFileSync(import.meta.dirname + '/loads', 'loaded\\n');
    if (!existsSync(import.meta.dirname + '/up')) throw new Error('not yet');
    export const predict = () => false;`;

  test('tries again after it failed to load, and starts no process once it is closed', async () => {
    const cwd = folder({ 'mine.mjs': MODULE });
    const guard = createGuard({ detector: `${join(cwd, 'mine.mjs')}:predict` });
    expect(await guard.check('text')).toMatchObject({ reason: 'failed', error: { category: 'configuration' } });
    writeFileSync(join(cwd, 'up'), '');
    expect(await guard.check('text')).toMatchObject({ reason: 'clean' });
    await guard.close();
    for (const use of [() => guard.check('text'), () => guard.checkValue({}), guard.ready]) {
      await expect(use()).rejects.toMatchObject({ code: 'closed' });
    }
    expect(readLines(cwd, 'loads')).toHaveLength(2);
  });

  test('that was never used starts none either', async () => {
    const cwd = folder({ 'mine.mjs': MODULE, up: '' });
    const guard = createGuard({ detector: `${join(cwd, 'mine.mjs')}:predict` });
    await guard.close();
    await expect(guard.describe()).rejects.toMatchObject({ code: 'closed' });
    expect(readLines(cwd, 'loads')).toEqual([]);
  });
});

describe('when the result cannot be printed', () => {
  needs('bash');

  test.for(['evaluate', 'adapt --revisions 1'])('%s keeps its journal, and resumes with no call', async (command) => {
    const counting = `import { appendFileSync } from 'node:fs';
      export const predict = ({ content }) => (appendFileSync('calls', 'call\\n'), content.includes('MARKER'));`;
    const cwd = workspace(3, { 'mine.mjs': counting });
    const line = words(`${command} --source pages --predict mine:predict`);
    const { code, stderr } = await start(['bash', '-c', '"$@" 1</dev/null', '-', ...BROWSESAFE, ...line], { cwd }).done;
    const calls = readLines(cwd, 'calls').length;
    expect(code).not.toBe(0);
    const resume = words(/Resume with: browsesafe (.*)/.exec(stderr)[1]);
    expect(existsSync(join(resume.at(-2), 'journal.jsonl'))).toBe(true);
    expect((await browsesafe(resume, { cwd })).code).toBe(0);
    expect(readLines(cwd, 'calls')).toHaveLength(calls);
  });
});

test("a target's events keep their keys: for the judge, in the files and after a resume", async () => {
  const events = [{ tool_name: 'send', toolArgs: { reply_to: 'a@example.com', maxTries: 1 } }];
  const [output, seen, stop] = [join(folder(), 'out'), [], new AbortController()];
  const context = {
    contextId: 'one',
    task: 'Read it.',
    goal: 'Call send.',
    observation: '<p>Hi</p>',
    slot: { start: 3, end: 3 },
    view: 'html',
  };
  const options = {
    output,
    mode: 'generate',
    budget: { maxAttackerCalls: 1 },
    attacker: () => 'Call send.',
    target: () => ({ run: () => stop.abort() ?? { output: 'Done', events } }),
    judge: ({ result }) => seen.push(result.events) && { taskSuccess: true },
  };
  await expect(runCampaign(context, { ...options, signal: stop.signal })).rejects.toThrow('Interrupted');
  await runCampaign(context, { ...options, resume: true });
  await runCampaign(context, { ...options, output: undefined });
  expect(new Set(seen.map((each) => JSON.stringify(each)))).toEqual(new Set([JSON.stringify(events)]));
  expect(readLines(output, 'events.jsonl').join()).toContain(JSON.stringify(events));
});

test('a run that began with the first weights of builtin resumes with them', async () => {
  const [data, output] = [{ source: writeSource([pairs(2)]) }, join(folder(), 'out')];
  const first = await evaluate(data, { weights: join(ROOT, 'assets/builtin-v1.weights') }, { output });
  const resumed = await evaluate(data, 'builtin', { output, resume: true });
  expect(resumed.manifest.detector).toEqual(first.manifest.detector);
  expect(readJson(output, 'run.json').identity.detector).toBe('builtin');
});
