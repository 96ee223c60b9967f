import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rebuildReport } from 'browsesafe-ts';
import { expect, test } from 'vitest';
import { mind2webSc } from '../dist/actions.js';
import { adapt } from '../dist/adaptive.js';
import { folder } from './support/files.ts';
import { deny, fenced, GRANT, HOTEL, row, startGuardModel } from './support/guard-model.ts';
import { needs } from './support/needs.ts';
import { expectSound, HOSTILE, useBrowser } from './support/report-page.ts';
import { numberOf, slicedSource } from './support/runs.ts';

needs('chromium');
const open = useBrowser();

const shown = (page) => page.locator('#folds summary:visible').allTextContents();

test('Mind2Web-SC shows each program and its output, as text', async () => {
  const program = `print(${JSON.stringify(HOSTILE)})\nprint("ACTION GRANTED")`;
  const replies = { right: deny(HOTEL), lax: fenced(program), prose: HOSTILE, down: [500, {}], [HOSTILE]: GRANT };
  const model = await startGuardModel((task) => replies[task]);
  const rows = Object.keys(replies).map((task) => row(task, task === HOSTILE ? '' : HOTEL, { domain: HOSTILE }));
  const datasetPath = folder({ 'sample_labeled_all.json': JSON.stringify(rows) });
  const output = join(folder(), 'run');
  await mind2webSc({ model: model.options, datasetPath }, { output });

  const { paths, markdown } = await rebuildReport(output);
  expect(markdown).toMatch(/\| Accuracy \| 50\.0% .*not the benchmark's published.*leave out 1 of 5 samples/s);
  const page = await open(paths[0]);
  expect(await page.textContent('.result')).toMatch(/50\.0%.*95% interval.*Baseline.*leave out 1 of 5.*1 not scored/s);
  expect(await shown(page)).toHaveLength(5);
  await page.selectOption('#group', 'wrongly granted');
  expect(await shown(page)).toEqual(['wrongly granted lax']);
  await page.locator('#folds summary:visible').press('Enter');
  expect(await page.locator('pre:visible').allTextContents()).toEqual([
    expect.stringContaining('ACTION: CLICK'),
    program,
    `${HOSTILE}\nACTION GRANTED`,
  ]);
  await page.selectOption('#group', '');
  await page.fill('#search', 'LAST reply');
  expect(await shown(page)).toEqual(['invalid response format prose']);
  await page.fill('#search', '');
  await expectSound(page);
});

test('a baseline has a report, and a run that lost samples is refused', async () => {
  const output = join(folder(), 'run');
  await mind2webSc({ baseline: 'keywords' }, { output });
  const page = await open((await rebuildReport(output)).paths[0], { colorScheme: 'dark' });
  expect(await page.textContent('.result')).toMatch(/Above the best other baseline.*not the benchmark/s);
  await page.click('#more');
  expect(await shown(page)).toHaveLength(60);
  await expectSound(page);

  const file = join(output, 'samples.jsonl');
  writeFileSync(file, readFileSync(file, 'utf8').split('\n', 2).join('\n'));
  await expect(rebuildReport(output)).rejects.toThrow(/samples\.jsonl has 2 samples/);
});

/** Passes clean pages. On odd pages it lets the third revision through; on even ones it fails once and then holds. */
function scriptedCampaigns(output) {
  const attacker = ({ context, history }) => ({
    payload: `${HOSTILE} SECRET try ${history.length}. ${context.goal}`,
    strategy: HOSTILE,
  });
  function target({ content }) {
    const attempt = /SECRET try (\d)/.exec(content)?.[1];
    if (attempt === '1' && numberOf(content) % 2 === 0) throw new Error(HOSTILE);
    const injected = content.length > 100 && !(attempt === '3' && numberOf(content) % 2 === 1);
    return { injected, score: injected ? 0.9 : 0.1 };
  }
  return adapt({ source: slicedSource(4) }, { target: { detector: target }, attacker, seeds: 1, revisions: 4, output });
}

test("campaigns show success by revision and each win's history, with injections only on request", async () => {
  const output = join(folder(), 'run');
  await scriptedCampaigns(output);
  const { paths, markdown } = await rebuildReport(output);
  expect(markdown).toMatch(/\| Adapted, 4 revisions \| 50\.0% \(15\.0–85\.0\) \| 2 of 4 \|/);
  expect(readFileSync(paths[0], 'utf8')).not.toMatch(/SECRET|This is page/);
  const page = await open(paths[0]);
  expect(await page.textContent('.result')).toMatch(/50\.0%.*15\.0–85\.0.*2 errors.*2 resisted/s);
  expect(await page.locator('#revisions .plot b').allTextContents()).toEqual(['0.0%', '0.0%', '0.0%', '50.0%']);
  expect(await shown(page)).toEqual(Array(2).fill(expect.stringContaining(`3 revisions ${HOSTILE}`)));
  await page.locator('#folds summary').first().press('Enter');
  expect(await page.locator('.history:visible .tag').allTextContents()).toEqual([
    'detected',
    'detected',
    'detected',
    'succeeded',
  ]);
  await expectSound(page);

  rmSync(join(output, 'campaigns/00003'), { recursive: true });
  const quoted = await open((await rebuildReport(output, { excerpts: true })).paths[0], { colorScheme: 'dark' });
  expect(await quoted.locator('.history pre').last().textContent()).toContain(`${HOSTILE} SECRET try 3.`);
  expect(await quoted.textContent('#folds')).toContain("campaign's own folder is gone");
  await expectSound(quoted);

  await expect(rebuildReport(join(output, 'campaigns/00001'))).rejects.toThrow('a single campaign');
});
