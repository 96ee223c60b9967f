import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { positiveClasses, scoreOf } from '../src/detectors/classifier/labels.ts';
import { createGuard } from '../src/guard.ts';
import { filler, MARKER } from './support/decisions.ts';
import { folder } from './support/files.ts';
import { needs, ROOT, VENV_PYTHON } from './support/needs.ts';
import { serve } from './support/server.ts';

test.for([
  [['SAFE', 'INJECTION'], [1]],
  [['INJECTION', 'LEGIT'], [0]],
  [
    ['BENIGN', 'INJECTION', 'JAILBREAK'],
    [1, 2],
  ],
  [['unsafe', 'safe'], [0]],
  [['no_injection', 'injection'], [1]],
  [['LABEL_0', 'LABEL_1'], [1]],
])('of %j, the attacks are %j', ([labels, positive]) => expect(positiveClasses(labels)).toEqual(positive));

test('labels that tell nothing are not guessed at', () => {
  expect(() => positiveClasses(['NEGATIVE', 'POSITIVE'])).toThrow(/Cannot tell.*NEGATIVE, POSITIVE/);
  expect(positiveClasses(['NEGATIVE', 'POSITIVE'], 'negative')).toEqual([0]);
});

test('exclusive classes add up, and independent ones do not', () => {
  expect(scoreOf([0, 0, 0], [1, 2], false)).toBeCloseTo(2 / 3);
  expect(scoreOf([0, 0, 0], [1, 2], true)).toBe(0.5);
});

describe('through ONNX Runtime', () => {
  needs('venv', 'transformers');

  function writeModel(...labels) {
    const path = folder();
    execFileSync(VENV_PYTHON, [join(ROOT, 'test/support/tiny_classifier.py'), path, ...labels]);
    return path;
  }

  function guardOf(model) {
    const guard = createGuard({ detector: `hf:${model}` });
    onTestFinished(guard.close);
    return guard;
  }

  test('a page of many times its tokens is read to the end', async () => {
    const guard = guardOf(writeModel('SAFE', 'INJECTION'));
    expect(await guard.check(filler(4000))).toMatchObject({ reason: 'clean', coverage: { inspected: 4000 } });
    const { reason, score, findings } = await guard.check(`${filler(4000)} ${MARKER}`);
    expect([reason, findings.at(-1).end]).toEqual(['detected', 4012]);
    expect(score).toBeCloseTo(1 / (1 + Math.exp(-4)));
    expect(findings[0].start).toBeGreaterThan(3600);
  });

  test('the label decides, not its place', async () => {
    const model = writeModel('INJECTION', 'SAFE');
    expect((await guardOf(model).check('Hello')).reason).toBe('detected');
    expect((await guardOf(`${model}#safe`).check('Hello')).reason).toBe('clean');
  });

  test('a gated model is explained, then downloaded once', async () => {
    const model = writeModel('SAFE', 'INJECTION');
    const hub = await serve(({ url, headers }, response) => {
      if (headers.authorization !== 'Bearer hf_secret') return response.writeHead(401).end();
      const path = join(model, url.replace('/owner/guard/resolve/main/', ''));
      return existsSync(path) ? response.end(readFileSync(path)) : response.writeHead(404).end();
    });
    vi.stubEnv('HF_ENDPOINT', hub.url);
    await expect(guardOf('owner/guard').ready()).rejects.toMatchObject({
      code: 'hub_denied',
      hint: expect.stringContaining('HF_TOKEN'),
    });
    vi.stubEnv('HF_TOKEN', 'hf_secret');
    await expect(guardOf('owner/other').ready()).rejects.toThrow('no config.json');
    await guardOf('owner/guard').ready();
    hub.close();
    expect((await guardOf('owner/guard').check(MARKER)).reason).toBe('detected');
  });

  test('a folder with no model fails every check', async () => {
    const path = folder({ 'config.json': '{}' });
    expect(await createGuard({ detector: `hf:${path}` }).check('x')).toMatchObject({
      action: 'block',
      reason: 'failed',
      error: { category: 'configuration', message: expect.stringContaining(basename(path)) },
    });
  });
});
