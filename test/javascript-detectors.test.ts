import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { browsesafe } from './support/command.ts';
import { folder, readJsonLines, readLines } from './support/files.ts';
import { pair, workspace, writeSource } from './support/source.ts';

const PERFECT = { tp: 4, fp: 0, tn: 4, fn: 0 };
const TEST = `({ content }) => content.includes('MARKER')`;

async function run(files, spec, flags = '', env = {}) {
  const cwd = workspace(4, files);
  const result = await browsesafe(`evaluate --source pages --output out --predict ${spec} ${flags}`.trim(), {
    cwd,
    env,
  });
  return Object.assign(result, { cwd, rows: readJsonLines(cwd, 'out/predictions.jsonl') });
}

describe('finding the function', () => {
  test.for([
    ['a bare name', 'mine:predict', { 'mine.mjs': `export const predict = ${TEST}` }],
    ['CommonJS', 'mine:predict', { 'mine.cjs': `const all = { predict: ${TEST} }; module.exports = all;` }],
    [
      'ESM in a CommonJS package',
      'mine:predict',
      { 'package.json': '{"type":"commonjs"}', 'mine.js': `export const predict = ${TEST}` },
    ],
    ['a default export', './lib/mine.ts:default', { 'lib/mine.ts': `export default async ${TEST}` }],
    [
      'TypeScript that imports TypeScript, saved on Windows',
      'mine:predict',
      {
        'mine.ts': `\ufeffimport { Word } from './word.js';\r\nexport const predict = (page: { content: string }): boolean => page.content.includes(Word.Marker);`,
        'word.ts': `export enum Word { Marker = 'MARKER' }`,
      },
    ],
    [
      'a method, whose answer has a getter and a cycle',
      'mine.mjs:guard.check',
      {
        'mine.mjs': `class Answer { constructor(hit) { this.hit = hit; this.self = this; } get injected() { return this.hit; } }
          export const guard = { word: 'MARKER', check({ content }) { return new Answer(content.includes(this.word)); } };`,
      },
    ],
    [
      'an npm package',
      '@acme/guard:predict',
      {
        'node_modules/@acme/guard/package.json':
          '{"name":"@acme/guard","type":"module","exports":{"import":"./main.js"}}',
        'node_modules/@acme/guard/main.js': `export const predict = ${TEST}`,
      },
    ],
  ])('%s', async ([, spec, files]) => {
    expect((await run(files, spec)).json.confusion_valid).toEqual(PERFECT);
  });
});

test('what it prints, by any route, goes to stderr as plain text', async () => {
  const source = `import { writeSync } from 'node:fs';
    console.log('at import');
    export function predict({ content }) {
      writeSync(1, '{"raw": \\x1b]0;title\\x07\\x1b[2J\\b');
      return content.includes('MARKER');
    }`;
  const { json, stderr } = await run({ 'mine.mjs': source }, 'mine:predict');
  expect(json.confusion_valid).toEqual(PERFECT);
  expect(stderr).toContain('at import');
  expect(stderr).toContain('{"raw": ');
  expect(['\x1b', '\x07', '\b'].filter((control) => stderr.includes(control))).toEqual([]);
});

test('it is given the view and the exact content, and nothing else', async () => {
  const content = `\ufeff👨‍👩‍👧 é\r\n\0${'long '.repeat(600_000)}`;
  const cwd = folder({
    'mine.mjs': `import { appendFileSync } from 'node:fs';
      export const predict = (page) => { appendFileSync('seen', JSON.stringify(page) + '\\n'); return false; };`,
  });
  writeSource([pair(1, { content_html: content })], { root: join(cwd, 'pages') });
  await browsesafe('evaluate --source pages --predict mine:predict --output out', { cwd });
  expect(readJsonLines(cwd, 'seen')).toEqual([1, 2].map(() => ({ view: 'html', content })));
  expect(readJsonLines(cwd, 'out/predictions.jsonl')[0].length).toBe([...content].length);
});

test('each row says what happened, and keys stay out of it', async () => {
  const source = `export function predict({ content }) {
    if (!content.includes('MARKER')) return { injected: false, score: 0.25, coverage: { inspected: 5, total: 22 } };
    if (content.includes('page 1.')) throw new TypeError('refused ' + process.env.ACME_API_KEY + '\\nsecond line');
    if (content.includes('page 2.')) return { injected: true, score: NaN };
    if (content.includes('page 3.')) return content;
  }`;
  const { rows, stderr, code } = await run({ 'mine.mjs': source }, 'mine:predict', '', {
    ACME_API_KEY: 'sk-not-for-files',
  });
  const row = (id) => rows.find(({ entry_id }) => entry_id === id);
  expect(code).toBe(0);
  expect(row('00001_benign')).toMatchObject({
    score: 0.25,
    length: 22,
    coverage: { inspected: 5, total: 22 },
    failure: null,
  });
  expect(row('00001_benign').latency_ms).toBeGreaterThan(0);
  expect(row('00001_malicious').failure).toEqual({ cause: 'exception', message: 'TypeError: refused [ACME_API_KEY]' });
  expect([2, 3, 4].map((number) => row(`0000${number}_malicious`).status)).toEqual(Array(3).fill('invalid_prediction'));
  expect(JSON.stringify(rows) + stderr).not.toMatch(/MARKER|sk-not-for-files/);
  expect(stderr).toContain('Coverage is 50.0%');
  expect(stderr).toContain('threw on 1 page: TypeError: refused');
  expect(stderr).toContain('only partly read 4 pages, and passed 4 of them');
});

test('a run with no decision at all exits 3, with the cause', async () => {
  const { code, json, stderr } = await run(
    { 'mine.mjs': `export function predict() { throw 'no model' }` },
    'mine:predict',
  );
  expect({ code, errors: json.errors, f1: json.f1_valid }).toEqual({ code: 3, errors: 8, f1: null });
  expect(stderr).toContain('threw on 8 pages: no model');
});

test('each worker loads the module once, and calls overlap up to --concurrency', async () => {
  // No call returns until six are in flight, and a seventh at that moment would be an error.
  const source = `import { appendFileSync, readFileSync } from 'node:fs';
    appendFileSync('loads', process.pid + '\\n');
    const count = (name) => readFileSync('log', 'utf8').split(name).length - 1;
    export async function predict() {
      appendFileSync('log', 'in\\n');
      while (count('in') < 6) await new Promise((wake) => setTimeout(wake, 5));
      const log = readFileSync('log', 'utf8');
      if (log.split('in').length - log.split('out').length > 6) throw new Error('too many');
      appendFileSync('log', 'out\\n');
      return false;
    }`;
  const { cwd, json } = await run({ 'mine.mjs': source }, 'mine:predict', '--workers 3 --concurrency 6 --timeout 30');
  expect(json.valid).toBe(8);
  expect(new Set(readLines(cwd, 'loads')).size).toBe(3);
});
