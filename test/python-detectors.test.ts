import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { browsesafe } from './support/command.ts';
import { folder, readJsonLines } from './support/files.ts';
import { needs, VENV_PYTHON } from './support/needs.ts';
import { pair, workspace, writeSource } from './support/source.ts';

const PERFECT = { tp: 4, fp: 0, tn: 4, fn: 0 };
const PLAIN = 'def predict(request):\n    return "MARKER" in request.content\n';

needs('python');

async function run(files, spec = 'mine:predict', env = {}) {
  const cwd = workspace(4, files);
  const result = await browsesafe(`evaluate --source pages --output out --predict ${spec}`, { cwd, env });
  return Object.assign(result, { cwd, rows: readJsonLines(cwd, 'out/predictions.jsonl') });
}

test.for([
  ['a plain function', PLAIN],
  ['a file saved on Windows', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
  ['a dict', 'def predict(r):\n    return {"injected": "MARKER" in r.content, "score": 1, "model": object()}'],
  [
    "the SDK's types, with no SDK installed",
    `from browsesafe_pp import DetectorInput
from browsesafe_pp.dataset import Prediction
def predict(r):
    assert isinstance(r, DetectorInput) and r.task is None and r.view == "html"
    return Prediction("MARKER" in r.content, 0.5)`,
  ],
  [
    'an async callable object, whose calls overlap on one loop',
    `import asyncio
class Detector:
    waiting = 0
    async def __call__(self, r):
        self.waiting += 1
        while self.waiting < 8:
            await asyncio.sleep(0.005)
        return "MARKER" in r.content
predict = Detector()`,
  ],
  [
    'a function that needs the main thread and its own event loop',
    `import asyncio, signal
async def check(text):
    return "MARKER" in text
def predict(r):
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    return asyncio.run(check(r.content))`,
  ],
  ['a module that parses its arguments', `import argparse\nargparse.ArgumentParser().parse_args()\n${PLAIN}`],
])('%s', async ([, source]) => {
  expect((await run({ 'mine.py': source })).json.confusion_valid).toEqual(PERFECT);
});

describe('finding the function', () => {
  const PACKAGE = { 'pkg/__init__.py': '', 'pkg/base.py': PLAIN, 'pkg/mod.py': 'from .base import predict' };

  test.for([
    ['a dotted name', 'pkg.mod:predict', PACKAGE],
    ['a path into a package', 'pkg/mod.py:predict', PACKAGE],
    ['a package', 'pkg:predict', { ...PACKAGE, 'pkg/__init__.py': 'from .base import predict' }],
    [
      'a script beside its helpers',
      'tools/run-me.py:predict',
      { 'tools/run-me.py': 'from base import *', 'tools/base.py': PLAIN },
    ],
    ["a name that is also the standard library's", 'keyword:predict', { 'keyword.py': PLAIN }],
  ])('%s', async ([, spec, files]) => {
    const { json, cwd } = await run(files, spec);
    expect(json.confusion_valid).toEqual(PERFECT);
    expect(existsSync(join(cwd, 'pkg/__pycache__'))).toBe(false);
  });

  test('an installed module, which gets the installed SDK', async () => {
    const PYTHONPATH = folder({
      'browsesafe_pp/__init__.py': 'import collections\nDetectorInput = collections.namedtuple("Real", "content view")',
      'acme/guard.py':
        'import browsesafe_pp\ndef predict(r):\n    return type(r).__name__ == "Real" and "MARKER" in r.content',
    });
    expect((await run({}, 'acme.guard:predict', { PYTHONPATH })).json.confusion_valid).toEqual(PERFECT);
  });

  test.for([
    ['a missing function', { 'mine.py': 'def classify(r): pass' }, {}, /mine\.py has no function predict\n.*classify/],
    ['a missing package', { 'mine.py': 'import no_such_package' }, {}, /no_such_package.*\n.*BROWSESAFE_PYTHON/],
    ['a syntax error', { 'mine.py': '\ndef (' }, {}, /SyntaxError.*line 2/],
    [
      'a missing interpreter',
      { 'mine.py': PLAIN },
      { BROWSESAFE_PYTHON: '/no/python' },
      /BROWSESAFE_PYTHON is \/no\/python/,
    ],
  ])('%s exits 2', async ([, files, env, message]) => {
    const { code, stderr } = await run(files, 'mine:predict', env);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(message) });
    expect(stderr).not.toContain('Traceback');
  });
});

test('whatever it prints or reads leaves the protocol alone', async () => {
  const source = `import os, subprocess, sys
print("at import")
def predict(r):
    print('{"type": "finished", "id": 0}', "é\\ud800", end="")
    os.write(1, b"\\xff" * 100_000)
    subprocess.run(["echo", "from a child"])
    assert sys.stdin.read() == ""
    return "MARKER" in r.content`;
  const { json, stderr } = await run({ 'mine.py': source }, 'mine:predict', { LC_ALL: 'C' });
  expect(json.confusion_valid).toEqual(PERFECT);
  expect(stderr).toMatch(/at import.*from a child/s);
});

test('content arrives unchanged, and lengths are code points', async () => {
  const content = '\ufeff👨‍👩‍👧\r\n\u2028\0';
  const cwd = folder({
    'mine.py':
      'import json\ndef predict(r):\n    print(json.dumps(r.content), file=open("seen", "a"))\n    return False',
  });
  writeSource([pair(1, { content_html: content })], { root: join(cwd, 'pages') });
  await browsesafe('evaluate --source pages --predict mine:predict --output out', { cwd });
  expect(readJsonLines(cwd, 'seen')).toEqual([content, content]);
  expect(readJsonLines(cwd, 'out/predictions.jsonl')[0].length).toBe(10);
});

test('abstaining, throwing and nonsense stay apart', async () => {
  const source = `def predict(r):
    if "MARKER" not in r.content:
        return None
    if "page 1." in r.content:
        raise SystemExit("giving up")
    return 1 if "page 2." in r.content else (True, 0.5) if "page 3." in r.content else {"injected": True, "score": float("nan")}`;
  const { json, rows } = await run({ 'mine.py': source });
  expect(json).toMatchObject({ valid: 0, abstained: 4, errors: 1, invalid_predictions: 3 });
  expect(rows.find(({ status }) => status === 'error').failure.message).toBe('SystemExit: giving up');
});

describe('in the interpreter that BROWSESAFE_PYTHON names', () => {
  needs('venv');

  test('numpy values are accepted', async () => {
    const source = `import numpy as np, browsesafe_pp as bs
def predict(r):
    hit = np.bool_("MARKER" in r.content)
    return bs.Prediction(hit, np.float32(0.75)) if hit else np.array([hit])`;
    const { json, rows } = await run({ 'mine.py': source }, 'mine:predict', { BROWSESAFE_PYTHON: VENV_PYTHON });
    expect(json.confusion_valid).toEqual(PERFECT);
    expect(rows[0].score).toBe(0.75);
  });
});
