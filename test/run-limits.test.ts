import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { mind2webSc } from '../src/actions.ts';
import { promptRecord } from '../src/detectors/chat/prompts.ts';
import { evaluate, predict } from '../src/index.ts';
import { browsesafe } from './support/command.ts';
import { folder } from './support/files.ts';
import { picks, startGuardModel } from './support/guard-model.ts';
import { completion, startModel } from './support/model.ts';
import { pairs, writeSource, writeTestSplit } from './support/source.ts';

const source = writeSource([pairs(30)]);
const small = { source: writeSource([pairs(2)]) };
const newOutput = () => join(folder(), 'run');
const STOPPED = { code: 'no_decision', message: expect.stringMatching(/20 of the last 20 .* the same way/) };
const AGAIN = { resume: true, retryErrors: true };

describe('an outage', () => {
  test('stops the command, and the resume that it shows asks about those pages again', async () => {
    let [calls, down] = [0, true];
    const model = await startModel(({ isTrial }) => (!isTrial && ++calls > 4 && down ? [503, {}] : undefined));
    const stopped = await browsesafe(`evaluate --source ${source} ${model.flags} --concurrency 1`);
    expect([stopped.code, calls]).toEqual([3, 24]);
    down = false;
    const { code, json } = await browsesafe(/Resume with: browsesafe (.*)/.exec(stopped.stderr)[1]);
    expect([code, json.valid, calls]).toEqual([0, 60, 80]);
  });

  test('is seen behind a policy that decides failed pages', async () => {
    let down = true;
    const detector = () => (down ? Promise.reject(new Error('down')) : false);
    const [setup, output] = [{ detector, onFailure: 'closed' }, newOutput()];
    await expect(evaluate({ source }, setup, { output })).rejects.toMatchObject(STOPPED);
    down = false;
    const { predictions } = await evaluate({ source }, setup, { output, ...AGAIN });
    expect(predictions.filter(({ failure }) => failure)).toEqual([]);
  });

  test('that goes on does not keep a resume from the other pages, and can be ignored', async () => {
    const [detector, running] = [() => 'nonsense', { output: newOutput(), concurrency: 1 }];
    await expect(evaluate({ source }, detector, running)).rejects.toMatchObject(STOPPED);
    await expect(evaluate({ source }, detector, { ...running, ...AGAIN })).rejects.toMatchObject(STOPPED);
    expect((await evaluate({ source }, detector, { ...running, ...AGAIN })).metrics.invalidPredictions).toBe(60);
    vi.stubEnv('BROWSESAFE_KEEP_GOING', '1');
    expect((await evaluate({ source }, detector)).metrics.invalidPredictions).toBe(60);
  });

  test('stops predict', async () => {
    const split = join(folder(), 'split');
    writeTestSplit(split, 40);
    const output = join(folder(), 'out.jsonl');
    await expect(predict({ source: split }, () => 'nonsense', { output })).rejects.toMatchObject(STOPPED);
  });

  test('stops Mind2Web-SC', async () => {
    let down = true;
    const model = await startGuardModel(() => (down ? [500, {}] : completion(picks([]))));
    const [options, output] = [{ model: model.options, method: 'rules' }, newOutput()];
    await expect(mind2webSc(options, { output })).rejects.toMatchObject(STOPPED);
    expect(model.pages().length).toBeLessThan(30);
    down = false;
    expect((await mind2webSc(options, { output, ...AGAIN })).metrics).toMatchObject({ scored: 72, errors: 0 });
  });
});

describe("a detector's own cost", () => {
  const priced = () => ({ injected: false, usage: { cost_usd: 0.25 } });

  test('is reported, and held to the limit over a resume', async () => {
    const output = newOutput();
    await expect(evaluate({ source }, priced, { output, maxCost: 1 })).rejects.toThrow('has cost $1.00');
    await expect(evaluate({ source }, priced, { output, maxCost: 2, resume: true })).rejects.toThrow('has cost $2.00');
    expect((await evaluate({ source }, priced, { output, resume: true })).metrics.usage.costUsd).toBe(15);
  });

  test('must be there for a limit to be set', async () => {
    const detector = vi.fn(() => false);
    await expect(evaluate({ source }, detector, { maxCost: 1 })).rejects.toThrow('reported no cost');
    expect(detector).toHaveBeenCalledTimes(1);
    await expect(evaluate({ source }, 'builtin-fast', { maxCost: 1 })).rejects.toThrow('needs a chat model');
  });
});

describe('extraBody', () => {
  test('is sent with every request and names the run, and its keys reach no file', async () => {
    const model = await startModel();
    const extraBody = { reasoning_effort: 'low', gateway: { api_key: 'sk-in-the-body', thinkingBudget: 0, é: 'ü' } };
    const output = newOutput();
    const resume = (changed) => evaluate(small, { ...model.options, extraBody: changed }, { output, resume: true });
    const { manifest } = await resume(extraBody);
    for (const { body } of model.requests) expect(body).toMatchObject(extraBody);
    expect(manifest.detector.provider.extraBody.reasoning_effort).toBe('low');
    for (const name of readdirSync(output)) expect(readFileSync(join(output, name), 'utf8')).not.toContain('sk-in');

    await resume({ gateway: { ...extraBody.gateway, api_key: 'sk-another' }, reasoning_effort: 'low' });
    await expect(resume({ ...extraBody, reasoning_effort: 'high' })).rejects.toThrow('extra_body was');
    await expect(resume(undefined)).rejects.toThrow('extra_body was');
  });

  test('changes no run when it is empty, and cannot replace what the client sets', async () => {
    const [{ options }, output] = [await startModel(), newOutput()];
    await evaluate(small, { ...options, extraBody: {} }, { output });
    expect(readFileSync(join(output, 'run.json'), 'utf8')).not.toContain('extra_body');
    await expect(evaluate(small, { ...options, extraBody: { stream: true } })).rejects.toThrow('cannot set stream');
  });

  test('is a flag', async () => {
    const model = await startGuardModel(() => completion(picks([])));
    const line = `mind2web-sc ${model.flags} --method rules --limit 1 --extra-body`;
    expect((await browsesafe([...line.split(' '), '{"seed":7}'])).code).toBe(0);
    expect(model.requests.map(({ body }) => body.seed)).toEqual([7, 7]);
  });
});

test.for([
  [{ useTools: true }, true],
  [{ useTools: true, withImages: true }, false],
  [{ useTools: false }, false],
])("with %o, the prompt is the leaderboard's: %s", ([sent, leaderboard]) => {
  expect(promptRecord({ name: 'published', text: '', leaderboard: true }, sent)).toMatchObject({ leaderboard });
});
