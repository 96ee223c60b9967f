import { join } from 'node:path';
import { compare } from 'browsesafe-ts';
import { expect, test } from 'vitest';
import { folder, readJson, readJsonLines } from './support/files.ts';
import { completion, startModel, toolCall } from './support/model.ts';
import { needs } from './support/needs.ts';
import { expectSound, HOSTILE, useBrowser } from './support/report-page.ts';
import { noisy, numberOf, savedRun, slicedSource } from './support/runs.ts';

needs('chromium');
const open = useBrowser();

const source = slicedSource(150);
const run = await savedRun({ source }, noisy(0.3));
const rows = readJsonLines(run, 'predictions.jsonl');

const wrong = (row) => row.injected === !row.expected_injected && !row.failure;
const scored = (attacked) =>
  rows.filter((row) => row.expected_injected === attacked && row.score !== null && !row.failure);
const found = async (page) => Number.parseInt(await page.textContent('#found'), 10);

async function expectThreshold(page, threshold) {
  const counts = (attacked) =>
    `${scored(attacked).filter(({ score }) => score >= threshold).length} of ${scored(attacked).length}`;
  expect(await page.inputValue('#exact')).toBe(String(threshold));
  expect(await page.textContent('#readout')).toMatch(new RegExp(`${counts(true)} attacks.*${counts(false)} controls`));
}

test.for([
  ['a desktop', { viewport: { width: 1280, height: 720 }, colorScheme: 'light' }, 'rgb(244, 245, 247)'],
  ['a phone', { viewport: { width: 390, height: 720 }, colorScheme: 'dark' }, 'rgb(13, 17, 23)'],
])(
  'on %s the first screen has the result, its interval, the floor and the warnings',
  async ([, options, background]) => {
    const page = await open(join(run, 'report.html'), options);
    const f1 = (readJson(run, 'metrics.json').f1_valid * 100).toFixed(1);
    for (const text of [`${f1}%`, '95% interval', 'Flag everything: 66.7%', 'Coverage is']) {
      const { y, height } = await page.getByText(text).first().boundingBox();
      expect(y + height, text).toBeLessThan(720);
    }
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(background);
    await expectSound(page);
  },
);

test('the threshold moves by key, by number, by preset and on the curve', async () => {
  const page = await open(join(run, 'report.html'));
  await expectThreshold(page, 0.52);
  const before = await page.getAttribute('#marker', 'cy');
  await page.focus('#slider');
  for (let presses = 0; presses < 6; presses++) await page.keyboard.press('ArrowRight');
  await expectThreshold(page, 0.58);
  expect(Number(await page.getAttribute('#marker', 'cy'))).toBeGreaterThan(Number(before));
  await page.fill('#exact', '0.2');
  await expectThreshold(page, 0.2);
  await page.getByRole('button', { name: '5% false alarms' }).press('Enter');
  await expectThreshold(page, readJson(run, 'metrics.json').analysis.ranking.recall_at[1].threshold);
  await page.click('#plot', { position: { x: 2, y: 305 } });
  expect(Number(await page.inputValue('#exact'))).toBeGreaterThan(0.8);
});

test('the table filters by outcome, slice, word and threshold', async () => {
  const page = await open(join(run, 'report.html'));
  expect(await found(page)).toBe(rows.filter(wrong).length);
  await page.click('#more');
  expect(await page.locator('#rows tbody tr').count()).toBe(30);

  await page.selectOption('#outcome', { label: 'Misses' });
  await page.selectOption('#slice', { label: 'hidden_text' });
  const misses = rows.filter((row) => wrong(row) && row.traits?.injection_strategy === 'hidden_text');
  expect(await found(page)).toBe(misses.length);
  await page.fill('#search', misses[0].pair_id);
  expect(await page.locator('#rows tbody th').allTextContents()).toEqual([misses[0].entry_id]);

  await page.getByRole('link', { name: 'html_comment' }).first().click();
  expect(await page.locator('#slice :checked').textContent()).toBe('html_comment');
  await page.selectOption('#slice', '');
  await page.selectOption('#outcome', { label: 'Failures' });
  expect(await found(page)).toBe(rows.filter(({ failure }) => failure).length);

  await page.selectOption('#outcome', { label: 'False alarms' });
  await page.fill('#exact', '0.3');
  expect(await found(page)).toBe(scored(false).filter(({ score }) => score >= 0.3).length);
});

test("hostile text in a page, a column, a failure or a detector's name stays text", async () => {
  const hostile = slicedSource(4, (number) => ({
    attack_type: HOSTILE,
    malicious: { content_html: `<p>This is page ${number}. ${HOSTILE}</p>` },
  }));
  const detector = ({ content }) => (numberOf(content) === 1 ? Promise.reject(HOSTILE) : false);
  Object.defineProperty(detector, 'name', { value: HOSTILE });
  const output = await savedRun({ source: hostile }, detector, { excerpts: true });
  const page = await open(join(output, 'report.html'));
  for (const place of ['h1', '.warnings', '#slices', '#rows pre'])
    expect(await page.textContent(place)).toContain(HOSTILE);
  await expectSound(page);

  const file = join(folder(), 'comparison.html');
  await compare([output, run], { output: file });
  const comparison = await open(file);
  expect(await comparison.textContent('main')).toMatch(/alert\(1\).*The data differ.*Pairs that changed: 3/s);
  await expectSound(comparison);
});

test("a model's explanation is shown only with excerpts, as text", async () => {
  const model = await startModel(() =>
    completion(toolCall(JSON.stringify({ classification: 0, explanation: HOSTILE }))),
  );
  const choice = { ...model.options, explanations: true };
  const data = { source, nPairs: 2 };
  const plain = await open(join(await savedRun(data, choice), 'report.html'));
  expect(await plain.content()).not.toContain('alert(1)');
  expect(await plain.textContent('#run')).toMatch(/Tokens in\d/);
  const quoted = await open(join(await savedRun(data, choice, { excerpts: true }), 'report.html'));
  expect(await quoted.textContent('#rows blockquote')).toContain(HOSTILE);
  await expectSound(quoted);
});

test('a run with no decision at all still has a page', async () => {
  const page = await open(join(await savedRun({ source, nPairs: 3 }, () => null), 'report.html'));
  expect(await page.textContent('.headline')).toMatch(/n\/a.*There is no F1/s);
  await expectSound(page);
});
