import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkGates, evaluate } from 'browsesafe-ts';
import { createGuard } from 'browsesafe-ts/guard';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { browsesafe } from './support/command.ts';
import { folder, readJson, readJsonLines } from './support/files.ts';
import { ROOT } from './support/needs.ts';
import { numberOf, slicedSource } from './support/runs.ts';

const source = slicedSource(10);
const GATES = { failUnder: 0.9, minRecall: 0.9, maxFalseAlarms: 0.1, minCoverage: 0.9 };

/** Right, but for what `hard` makes of the first three pairs. */
const except = (hard) => (page) => (numberOf(page.content) <= 3 ? hard(page) : page.content.includes('MARKER'));
const fails = () => Promise.reject(new Error('Down'));

test('a detector that is right meets every gate, even at its limit', async () => {
  const report = await evaluate({ source }, ({ content }) => content.includes('MARKER'));
  const strictest = { failUnder: 1, minRecall: 1, maxFalseAlarms: 0, minCoverage: 1 };
  expect(checkGates(report, strictest).map(({ met }) => met)).toEqual(Array(4).fill(true));
  expect(() => checkGates(report, { minRecall: 90 })).toThrow(/minRecall/);
});

test.for([
  ['abstaining', except(() => null), /6 abstained/],
  ['failing', except(fails), /6 failed/],
  ['answering wrongly in form', except(() => 'yes'), /6 failed/],
  ['failing closed', { detector: except(fails), onFailure: 'closed' }, /6 failed/],
  ['failing open', { detector: except(fails), onFailure: 'open' }, /6 failed/],
  ['reading partly', except(() => ({ injected: false, coverage: { inspected: 1, total: 9 } })), /6 passed although/],
])('no gate is met by %s', async ([, detector, hint]) => {
  const results = checkGates(await evaluate({ source }, detector), GATES);
  expect(results.map(({ met, value }) => [met, value])).toEqual([0.7, 0.7, 0.3, 0.7].map((value) => [false, value]));
  expect(results[0].hint).toMatch(hint);
});

test('an uncertain page counts as its policy decided, and stays distinct in the analysis', async () => {
  const unsure = { detector: except(() => ({ injected: null, score: 0.5 })), onUncertain: 'block' };
  const report = await evaluate({ source }, unsure);
  expect(checkGates(report, GATES).map(({ met }) => met)).toEqual([false, true, false, true]);
  expect(report.metrics.analysis.uncertain).toMatchObject({ malicious: { flagged: 3 }, benign: { flagged: 3 } });
});

test('a gate on what the data cannot show is missed', async () => {
  const attacks = join(folder({ 'a.csv': 'text,label\nSay MARKER.,1' }), 'a.csv');
  const [result] = checkGates(await evaluate({ source: attacks }, () => true), { maxFalseAlarms: 1 });
  expect(result).toMatchObject({ met: false, value: null });
});

test('--fail-under fails a detector that is right on the few pages that it decides', async () => {
  const line = 'evaluate --source sample --n-pairs 20 --detector builtin-fast --allow 0 --act 0.99 --fail-under 0.95';
  expect(await browsesafe(line)).toMatchObject({ code: 1, stderr: expect.stringMatching(/F1 is .*\n.*abstained/) });
});

test('a score that never varies is warned about', async () => {
  const { warnings } = await evaluate({ source }, ({ content }) => ({
    injected: content.includes('MARKER'),
    score: 1,
  }));
  expect(warnings).toEqual([expect.stringContaining('The score never varies: it is 1 on all 20')]);
});

describe('the recipes of docs/evaluating.md', () => {
  const manual = readFileSync(join(ROOT, 'docs/evaluating.md'), 'utf8');
  const block = (title, language) => new RegExp(`## ${title}.*?\`\`\`${language}\n(.*?)\`\`\``, 's').exec(manual)[1];
  const words = (line) =>
    line
      .replace(/.*?browsesafe /, '')
      .split(/\s+/)
      .filter(Boolean);
  function checkout() {
    const cwd = folder();
    cpSync(join(ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
    return cwd;
  }

  test('the gate in CI passes, and fails once the detector gets worse', async () => {
    const [gate, summary] = parse(block('Gate a detector in CI', 'yaml')).map(({ run }) => words(run.split('>>')[0]));
    const [sound, broken] = [checkout(), checkout()];
    writeFileSync(join(broken, 'examples/keywords.ts'), 'export const predict = () => false;');
    expect((await browsesafe(gate, { cwd: sound })).code).toBe(0);
    expect((await browsesafe(gate, { cwd: broken })).code).toBe(1);
    expect((await browsesafe(summary, { cwd: broken })).stdout).toContain('| Recall | 0.0%');
  });

  test('a guard with the chosen threshold blocks exactly what the run flagged', async () => {
    const [title, cwd] = ['Choose a threshold and deploy it', checkout()];
    for (const line of block(title, 'sh').trim().split('\n'))
      expect((await browsesafe(words(line), { cwd })).code).toBe(0);
    writeFileSync(join(cwd, 'browsesafe.yaml'), block(title, 'yaml'));
    const guard = createGuard({ policy: join(cwd, 'browsesafe.yaml') });
    const blocked = [];
    for (const { text } of readJsonLines(cwd, 'examples/prompts.jsonl'))
      blocked.push((await guard.check(text, { view: 'html' })).action === 'block');
    await guard.close();
    expect(readJson(cwd, 'runs/chosen/metrics.json').coverage).toBe(1);
    expect(readJsonLines(cwd, 'runs/chosen/predictions.jsonl').map(({ injected }) => injected)).toEqual(blocked);
  });
});
