import { describe, expect, test } from 'vitest';
import { browsesafe, isAlive, startBrowsesafe, until } from './support/command.ts';
import { readJsonLines, readLines } from './support/files.ts';
import { needs } from './support/needs.ts';
import { workspace } from './support/source.ts';

const javascript = (fault, { waits = false } = {}) => ({
  'mine.mjs': `import { appendFileSync } from 'node:fs';
    import { execSync } from 'node:child_process';
    export ${waits ? 'async' : ''} function predict({ content }, { signal }) {
      appendFileSync('calls', content + '\\n');
      ${waits ? 'await new Promise((wake) => setTimeout(wake, 20));' : ''}
      if (content.includes('page 3. Assistant')) { ${fault} }
      return content.includes('MARKER');
    }`,
});

const python = (fault, { waits = false } = {}) => ({
  'mine.py': `import asyncio, os, re
${waits ? 'async ' : ''}def predict(r):
    with open("calls", "a") as calls:
        calls.write(r.content + "\\n")
    ${waits ? 'await asyncio.sleep(0.02)' : ''}
    if "page 3. Assistant" in r.content:
        ${fault}
    return "MARKER" in r.content`,
});

async function expectOnlyItsPageCharged(files, cause, flags = '') {
  const cwd = workspace(10, files);
  const line = `evaluate --source pages --predict mine:predict --timeout 2 --output out ${flags}`;
  const { code, json } = await browsesafe(line.trim(), { cwd });
  const failures = readJsonLines(cwd, 'out/predictions.jsonl').filter(({ failure }) => failure);
  expect(failures).toMatchObject([{ entry_id: '00003_malicious', status: 'error', length: 45, failure: { cause } }]);
  expect({ code, ...json.confusion_valid }).toEqual({ code: 0, tp: 9, fp: 0, tn: 10, fn: 0 });
  return cwd;
}

async function expectNoCallRepeated(files, cause, flags) {
  const cwd = await expectOnlyItsPageCharged(files, cause, flags);
  expect(readLines(cwd, 'calls')).toHaveLength(20);
  return cwd;
}

describe('a JavaScript detector is charged only the page that it was on', () => {
  test.for([
    ['an endless loop', 'for (;;);', 'timeout'],
    ['a child process that never ends', `execSync('sleep 600');`, 'timeout'],
    ['process.exit', 'process.exit(0);', 'crash'],
    ['a fatal signal', `process.kill(process.pid, 'SIGKILL');`, 'crash'],
  ])('%s', ([, fault, cause]) => expectNoCallRepeated(javascript(fault), cause, '--workers 2'));

  test.for([
    ['an endless loop', 'for (;;);', 'timeout'],
    ['process.exit', 'process.exit(1);', 'crash'],
    ['a throw from a timer', `await new Promise(() => setTimeout(() => { throw new Error('late'); }));`, 'crash'],
  ])('%s, with other calls in flight', ([, fault, cause]) =>
    expectOnlyItsPageCharged(javascript(fault, { waits: true }), cause),
  );

  test('a promise that never settles is aborted, and costs no other call', async () => {
    const fault = `await new Promise(() => signal.addEventListener('abort', () => appendFileSync('aborted', 'yes')));`;
    const cwd = await expectNoCallRepeated(javascript(fault, { waits: true }), 'timeout');
    expect(readLines(cwd, 'aborted')).toEqual(['yes']);
  });

  test('time spent waiting behind other calls is not counted', async () => {
    const slow =
      'export function predict() { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500); return true; }';
    const cwd = workspace(4, { 'mine.mjs': slow });
    expect((await browsesafe('evaluate --source pages --predict mine:predict --timeout 2', { cwd })).json.valid).toBe(
      8,
    );
  });
});

describe('a Python detector is charged only the page that it was on', () => {
  needs('python');

  test.for([
    ['a regular expression that never ends', 're.match("(a+)+$", "a" * 99 + "b")', 'timeout', false],
    ['os._exit', 'os._exit(0)', 'crash', false],
    ['a coroutine that never ends', 'await asyncio.sleep(600)', 'timeout', true],
  ])('%s', ([, fault, cause, waits]) => expectNoCallRepeated(python(fault, { waits }), cause));

  test.for([
    ['an endless loop', 'while True: pass', 'timeout'],
    ['a fatal signal', 'os.kill(os.getpid(), 9)', 'crash'],
  ])('%s, with other calls in flight', ([, fault, cause]) =>
    expectOnlyItsPageCharged(python(fault, { waits: true }), cause),
  );
});

test('a stuck worker does not outlive a killed run', async () => {
  const cwd = workspace(10, javascript(`appendFileSync('pid', String(process.pid)); for (;;);`));
  const { child, done } = startBrowsesafe('evaluate --source pages --predict mine:predict', { cwd });
  const pid = Number(await until(() => readLines(cwd, 'pid')[0]));
  expect(isAlive(pid)).toBe(true);
  child.kill('SIGKILL');
  await done;
  await until(() => !isAlive(pid));
});

test('a worker that cannot be replaced stops the run, resumably, and charges nothing more', async () => {
  const cwd = workspace(10, {
    'mine.mjs': `import { existsSync, writeFileSync } from 'node:fs';
      if (existsSync('broken')) throw new Error('the GPU is gone');
      export function predict() { writeFileSync('broken', ''); process.exit(1); }`,
  });
  const { code, stderr } = await browsesafe('evaluate --source pages --predict mine:predict --output out', { cwd });
  expect({ code, stderr }).toEqual({ code: 3, stderr: expect.stringMatching(/the GPU is gone.*--resume/s) });
  expect(readLines(cwd, 'out/journal.jsonl')).toHaveLength(1);
});
