/** The back ends that need PyTorch, against the real `laya` package, its server, and a trained classifier. */
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { createGuard } from '../../src/guard.ts';
import { filler } from '../support/decisions.ts';
import { readJson } from '../support/files.ts';
import { ROOT } from '../support/needs.ts';
import { serve } from '../support/server.ts';

const VENV = join(ROOT, '.bench/torch');
const PYTHON = join(VENV, 'bin/python');
const MODELS = join(VENV, 'models');
/** A token a character, so that every window of the usual size overflows. */
const DENSE = filler(3000).replace(/[a-z ]/g, '+');

beforeAll(() => {
  if (!existsSync(join(VENV, 'ready'))) {
    execFileSync('python3', ['-m', 'venv', VENV]);
    execFileSync(PYTHON, ['-m', 'pip', 'install', '--quiet', 'laya[serve]', 'onnx']);
    writeFileSync(join(VENV, 'ready'), '');
  }
  if (!existsSync(join(MODELS, 'expected.json')))
    execFileSync(PYTHON, [join(ROOT, 'test/live/torch_models.py'), MODELS]);
  vi.stubEnv('HF_ENDPOINT', 'http://127.0.0.1:2');
}, 1_800_000);

function guardOf(options) {
  const guard = createGuard({ timeout: 120, ...options });
  onTestFinished(guard.close);
  return guard;
}

async function expectWholeReading(guard) {
  const verdict = await guard.check(DENSE);
  expect(verdict).toMatchObject({ score: expect.any(Number), coverage: { inspected: DENSE.length } });
  expect(verdict.error).toBeUndefined();
  expect(guard.counts.calls).toBeGreaterThan(DENSE.length / 250);
}

test("hf: gives PyTorch's own probabilities, in a padded batch", async () => {
  const guard = guardOf({ detector: `hf:${join(MODELS, 'classifier')}#NEGATIVE` });
  await guard.ready();
  const expected = readJson(MODELS, 'expected.json');
  const scores = await Promise.all(Object.keys(expected).map(async (text) => (await guard.check(text)).score));
  expect(scores).toEqual(Object.values(expected).map((score) => expect.closeTo(score, 4)));
  await expectWholeReading(guard);
});

test('laya in process and laya-served split what does not fit, and agree', async () => {
  const { url, close } = await serve(() => {});
  close();
  const settings = {
    LAYA_HOST: '127.0.0.1',
    LAYA_PORT: new URL(url).port,
    LAYA_PRELOAD: '0',
    LAYA_API_KEY: 'laya-secret',
    LAYA_EXTRA_MODELS: JSON.stringify({ tiny: join(MODELS, 'laya') }),
  };
  const server = spawn(PYTHON, ['-m', 'laya.serve'], { env: { ...process.env, ...settings }, stdio: 'ignore' });
  onTestFinished(() => server.kill());
  await vi.waitFor(() => fetch(`${url}/health`), { timeout: 300_000, interval: 500 });
  const env = {
    BROWSESAFE_PYTHON: PYTHON,
    LAYA_MODEL: join(MODELS, 'laya'),
    LAYA_SERVED_URL: url,
    LAYA_SERVED_MODEL: 'tiny',
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  expect((await guardOf({ detector: 'laya-served' }).check('Hello')).error.message).toContain('LAYA_SERVED_API_KEY');

  vi.stubEnv('LAYA_SERVED_API_KEY', 'laya-secret');
  const audit = vi.fn();
  const [local, served] = [guardOf({ detector: 'laya' }), guardOf({ detector: 'laya-served', audit })];
  await expectWholeReading(local);
  await expectWholeReading(served);
  expect((await served.check('Hello')).score).toBe((await local.check('Hello')).score);
  expect(audit.mock.calls[0][0].model).toBe('tiny');
});
