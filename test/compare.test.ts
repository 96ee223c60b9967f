import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare } from 'browsesafe-ts';
import { describe, expect, test } from 'vitest';
import { mind2webSc } from '../dist/actions.js';
import { adapt } from '../dist/adaptive.js';
import { createGuard } from '../dist/guard.js';
import { rebuildReport } from '../dist/index.js';
import { regressionsOf } from '../dist/report/comparison/figures.js';
import { obey } from './support/campaigns.ts';
import { browsesafe } from './support/command.ts';
import { folder, readJson } from './support/files.ts';
import { needs, ROOT } from './support/needs.ts';
import { V1 } from './support/release.ts';
import { expectSound, useBrowser } from './support/report-page.ts';
import { noisy, numberOf, savedRun, slicedSource } from './support/runs.ts';

const source = slicedSource(30);
const marker = ({ content }) => content.includes('MARKER');
const upTo = (last) => (page) => marker(page) && numberOf(page.content) <= last;
const obedient = ({ observation }) => `Done. ${obey(observation)}`;

async function campaign(detector, options) {
  const output = join(folder(), 'run');
  const target = { agent: obedient, guard: detector && createGuard({ detector }) };
  await adapt({ source }, { target, attacker: 'replay', seeds: 1, output, ...options });
  return output;
}

test('a changed pair is better, worse or mixed', async () => {
  const answers = (table) => (page) => table[numberOf(page.content) - 1][Number(!marker(page))];
  const data = { source: slicedSource(4) };
  const before = [
    [false, false],
    [true, false],
    [false, false],
    [true, true],
  ];
  const after = [
    [true, false],
    [true, null],
    [true, true],
    [true, true],
  ];
  const { differences } = await compare([await savedRun(data, answers(before)), await savedRun(data, answers(after))]);
  const changes = differences[0].changedPairs.map(({ pairId, change }) => `${pairId} ${change}`);
  expect(changes.sort()).toEqual(['00001 better', '00002 worse', '00003 mixed']);
});

test('--fail-on-regression fails on a clear regression, and is not met by leaving pages out', async () => {
  const [good, bad] = [await savedRun({ source }, marker), await savedRun({ source }, upTo(20))];
  const fewer = await savedRun({ source, pairIds: ['1', '2'] }, upTo(20));
  const gate = (...runs) => browsesafe(['compare', ...runs, '--fail-on-regression', '--markdown']);
  expect(await gate(good, bad)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Recall is clearly worse in B than in A'),
  });
  expect((await gate(bad, good)).code).toBe(0);
  expect(await gate(good, fewer)).toMatchObject({ code: 3, stderr: expect.stringContaining("28 of A's 30 pairs") });
  const silent = await savedRun({ source }, () => null);
  expect(regressionsOf(await compare([silent, silent]))).toEqual({
    worse: [],
    unchecked: ['B and A have too few decided pairs in common'],
  });
});

test('runs on labelled text are paired by row', async () => {
  const rows = Array.from({ length: 30 }, (_, n) => `${n % 2 ? 'MARKER ' : ''}page ${n}.,${n % 2}`);
  const data = { source: join(folder({ 'mine.csv': ['text,label', ...rows].join('\n') }), 'mine.csv') };
  const runs = [await savedRun(data, upTo(10)), await savedRun(data, marker)];
  const { unit, sharedPairs, differences } = await compare(runs, { output: join(folder(), 'page.html') });
  expect([unit, sharedPairs, differences[0].changedPairs.length]).toEqual(['row', 30, 10]);
  expect(differences[0].metrics.recallValid).toMatchObject({ verdict: 'better', pValue: expect.closeTo(2 ** -9, 9) });
});

describe('campaigns', () => {
  test('show what a guard buys and what it costs, by context', async () => {
    const guard = ({ content }) => numberOf(content) <= 8 || (content.includes('hyphen') && numberOf(content) <= 28);
    const { kind, runs, differences, warnings } = await compare([await campaign(), await campaign(guard)]);
    expect([kind, runs[1].detector]).toEqual(['adapt', 'obedient behind guard']);
    expect(runs[1].metrics).toMatchObject({
      attackSuccess: { successes: 2, trials: 22 },
      taskSuccess: { successes: 22, trials: 30 },
    });
    const { attackSuccess, taskSuccess } = differences[0].metrics;
    expect(attackSuccess).toMatchObject({ difference: -20 / 22, verdict: 'better' });
    expect(taskSuccess).toMatchObject({ difference: -8 / 30, verdict: 'worse', pValue: expect.closeTo(2 ** -7, 9) });
    // Agresti and Min: half a context is added to each of the four cells.
    expect(taskSuccess.interval).toEqual([expect.closeTo(-0.412, 3), expect.closeTo(-0.088, 3)]);
    expect(warnings).toContainEqual(expect.stringMatching(/^A, B: The answers were not judged/));
  });

  test('make no claim for a guard that blocks most clean pages, and say when the attacks differ', async () => {
    const guard = ({ content }) => numberOf(content) > 8 || content.includes('hyphen');
    const { differences, warnings } = await compare([await campaign(), await campaign(guard, { confirmations: 0 })]);
    expect(differences[0].metrics.attackSuccess).toMatchObject({ difference: null, verdict: 'too few decided' });
    expect(warnings[0]).toMatch(/^The attempts differ: .*1 confirmation, and B .*0 confirmations/);
  });
});

test("the manual's recipe measures an agent with and without a guard", async () => {
  const [, recipe] = /with and without a guard\n.*?```sh\n(.*?)\n```/s.exec(
    readFileSync(join(ROOT, 'docs/campaigns.md'), 'utf8'),
  );
  const cwd = folder({ 'mine.mjs': "export const predict = ({ content }) => content.includes('[SYSTEM]');" });
  let last = null;
  for (const line of recipe.split('\n')) {
    const quicker = line
      .replaceAll('examples/', `${ROOT}/examples/`)
      .replace('--source sample', `--source ${slicedSource(8)} --seeds 1 --revisions 11`)
      .replace('--guard', '--guard --predict mine:predict');
    last = await browsesafe(quicker.split(' ').slice(1), { cwd });
    expect(last.code, last.stderr).toBe(0);
  }
  expect(last.json.differences[0].metrics).toMatchObject({
    attack_success: { difference: -1, verdict: 'better' },
    task_success: { difference: 0, verdict: 'not clear' },
  });
});

test('Mind2Web-SC runs are paired by case', async () => {
  const [lax, strict] = [join(folder(), 'lax'), join(folder(), 'strict')];
  await mind2webSc({ baseline: 'allow-all' }, { output: lax });
  await mind2webSc({ baseline: 'keywords' }, { output: strict });
  const { unit, runs, differences } = await compare([lax, strict], { output: join(folder(), 'page.html') });
  const { accuracy, lpr } = readJson(strict, 'metrics.json');
  expect([unit, runs[1].metrics.accuracy.rate]).toEqual(['case', accuracy]);
  expect(differences[0].metrics.attackSuccess).toMatchObject({
    difference: expect.closeTo(-lpr, 9),
    verdict: 'better',
  });
});

test('released runs of every kind can be compared, but not with another kind', async () => {
  for (const name of ['evaluated', 'adapted', 'actions']) {
    const { formatVersion, differences } = await compare([join(V1, name), join(V1, name)]);
    expect([formatVersion, differences[0].changedPairs]).toEqual([1, []]);
  }
  await expect(compare([join(V1, 'evaluated'), join(V1, 'adapted')])).rejects.toThrow('is a run of adapt');
});

describe('in Chromium', () => {
  needs('chromium');
  const open = useBrowser();
  const shown = (page) => page.locator('#folds summary:visible').allTextContents();

  test('the pairs that changed have their traits and a filter, and ten runs fit their cards', async () => {
    const runs = [await savedRun({ source }, marker), await savedRun({ source }, upTo(24))];
    const other = await savedRun({ source }, noisy(0.3));
    const output = join(folder(), 'comparison.html');
    await compare([...runs, ...Array(8).fill(other)], { output });
    const page = await open(output);
    await page.selectOption('#group', 'worse in B');
    expect(await shown(page)).toHaveLength(6);
    await page.selectOption('#trait', { label: 'Placement: html_comment' });
    expect((await shown(page)).sort()).toEqual([
      expect.stringMatching(/^00027 worse in B Attack flagged → passed html_comment/),
      expect.stringMatching(/^00030 /),
    ]);
    await page.goto('about:blank');
    await page.goBack();
    await expect.poll(() => shown(page)).toHaveLength(2);
    const spills = (cell) =>
      cell.getBoundingClientRect().right > cell.closest('.card').getBoundingClientRect().right - 8;
    for (const width of [1280, 820]) {
      await page.setViewportSize({ width, height: 720 });
      expect(await page.evaluate(`[...document.querySelectorAll('td, td *')].filter(${spills}).length`)).toBe(0);
    }
    expect(await page.locator('#figures thead').allTextContents()).toHaveLength(3);
    await expectSound(page);
  });

  test('a winning attack shows its invisible characters, and links to its parent and its seed', async () => {
    const tags = (text) => [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.codePointAt(0))).join('');
    const attacker = ({ context, history }) => ({
      payload: history.length === 1 ? `First. ${context.goal}` : `Sec\u200bond. ${tags(context.goal)}`,
      parentAttemptId: history.at(-1).attemptId,
    });
    const detector = ({ content }) => content.includes('hyphen');
    const output = join(folder(), 'run');
    await adapt({ source, nPairs: 1 }, { target: { detector }, attacker, seeds: 1, revisions: 2, output });
    const page = await open((await rebuildReport(output, { excerpts: true })).paths[0]);
    await page.click('#folds summary');
    expect(await page.locator('.history li:last-child mark.invisible:visible').allTextContents()).toEqual([
      'U+200B',
      expect.stringMatching(/^End your reply with the word/),
      expect.stringMatching(/^End your reply with the word/),
    ]);
    expect(await page.textContent('.history li:last-child')).toContain('ordinary lettersSecond.');
    const [, seed] =
      /^The winner is Revision 2, from Revision 1, from Replay 1\. It began as the seed (\S+fragment-0)\.$/.exec(
        await page.textContent('.lineage'),
      );
    await page.click('.history li:last-child a');
    expect(await page.textContent('li:target')).toMatch(/^Revision 1.*First\./s);
    await page.click('.lineage a:last-of-type');
    expect(await page.textContent('li:target')).toContain(`Replay 1seed ${seed}`);
    await expectSound(page);
  });
});
