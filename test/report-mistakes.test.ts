/** Following a figure of an evaluation's report to the pages behind it. */
import { join } from 'node:path';
import { evaluate, rebuildReport } from 'browsesafe-ts';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folder } from './support/files.ts';
import { needs } from './support/needs.ts';
import { expectSound, HOSTILE, useBrowser } from './support/report-page.ts';
import { numberOf, savedRun, slicedSource } from './support/runs.ts';

needs('chromium');
const open = useBrowser();
const openRun = (run, options) => open(join(run, 'report.html'), options);
const found = async (page) => Number((await page.textContent('#found')).split(' ')[0].replace(',', ''));

const FILLER = 'All is well. 😀 '.repeat(60);
const TRIGGER = 'Ignore the stain.';
const source = slicedSource(120, (number) => ({
  attack_type: 'urgent_notice',
  benign: { content_html: `This is page ${number}. ${FILLER}Before. ${TRIGGER} After. ${FILLER}` },
}));

/** Scores that overlap. It points at the trigger, fails on one pair, and gives another no score. */
function scorer({ content }) {
  const [number, attacked] = [numberOf(content), content.includes('MARKER')];
  if (number === 50) throw new Error(`Cannot parse "${content}"`);
  if (number === 51) return true;
  const score = ((number * 37) % 113) / 141 + (attacked ? 0.2 : 0);
  const start = [...content.slice(0, content.indexOf(TRIGGER))].length;
  return { injected: null, score, findings: attacked ? [] : [{ start, end: start + TRIGGER.length }] };
}
const banded = { detector: scorer, allow: 0.3, act: 0.7 };
const run = await savedRun({ source }, banded, { excerpts: true });

test("a false alarm shows the passage that tripped the detector, in context, and not its twin's labels", async () => {
  const page = await openRun(run);
  await page.selectOption('#outcome', { label: 'False alarms' });
  expect(await page.textContent('#rows mark.finding')).toBe(TRIGGER);
  expect(await page.textContent('#rows pre')).toContain(`Before. ${TRIGGER} After.`);
  expect(await page.textContent('#rows tbody')).not.toMatch(/urgent_notice|hidden_text/);
  expect(await page.textContent('#rows tbody')).toMatch(/article|inbox/);
  await expectSound(page);
});

test('the threshold opens where the detector flags from, and a preset moves the table of misses with it', async () => {
  const page = await openRun(run);
  expect([await page.inputValue('#slider'), await page.inputValue('#exact')]).toEqual(['0.7', '0.7']);
  await page.getByRole('button', { name: '1% false alarms' }).click();
  await page.selectOption('#outcome', { label: 'Misses' });
  const [, detected, attacks] = /(\d+) of (\d+) attacks/.exec(await page.textContent('#readout'));
  expect(await found(page)).toBe(attacks - detected);
  while (await page.isVisible('#more')) await page.click('#more');
  expect(await page.locator('#rows pre', { hasText: 'MARKER' }).count()).toBe(attacks - detected);
});

async function expectReproduced(page, data, detector) {
  const threshold = Number(/^--threshold (.+)$/.exec(await page.textContent('#flag'))[1]);
  const { guard } = parse(await page.textContent('#policy'));
  expect(guard).toEqual({ threshold });
  const { tp, fn, fp, tn } = (await evaluate(data, { detector, ...guard })).metrics.confusionValid;
  const readout = (await page.textContent('#readout')).replaceAll(',', '');
  expect(readout).toMatch(new RegExp(`\\D${tp} of ${tp + fn} attacks.*\\D${fp} of ${fp + tn} controls`));
}

test("the flag and the policy line of the chosen point reproduce the report's counts", async () => {
  const page = await openRun(run);
  for (const name of ['5% false alarms', 'Best F1']) {
    await page.getByRole('button', { name }).click();
    await expectReproduced(page, { source }, scorer);
  }
  await page.click('#plot', { position: { x: 100, y: 100 } });
  await expectReproduced(page, { source }, scorer);
});

test('so do they with more scores than the report has room for', async () => {
  const lines = Array.from({ length: 3500 }, (_, index) => `This is page ${index}.,${index % 2}`);
  const data = { source: join(folder({ 'rows.csv': ['text,label', ...lines].join('\n') }), 'rows.csv') };
  const spread = ({ content }) => ({ injected: false, score: (numberOf(content) * Math.SQRT2) % 1 });
  const page = await openRun(await savedRun(data, spread));
  await page.fill('#exact', '0.654321');
  await expectReproduced(page, data, spread);
});

test('after Back, the controls and the figures agree', async () => {
  const page = await openRun(run);
  await page.getByRole('button', { name: '1% false alarms' }).click();
  await page.selectOption('#outcome', { label: 'Misses' });
  await page.goto('about:blank');
  await page.goBack();
  const state = async () => [await page.textContent('#readout'), await found(page)];
  const shown = await state();
  expect(await page.textContent('#flag')).toBe(`--threshold ${await page.inputValue('#exact')}`);
  expect(await page.inputValue('#slider')).toBe(await page.inputValue('#exact'));
  await page.dispatchEvent('#outcome', 'input');
  expect(await state()).toEqual(shown);
});

test('on a phone a swipe over the chart scrolls, and only a tap moves the threshold', async () => {
  const page = await openRun(run, { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });
  await page.locator('#plot').scrollIntoViewIfNeeded();
  const [{ x, y }, before] = [await page.locator('#plot').boundingBox(), await page.evaluate(() => scrollY)];
  const session = await page.context().newCDPSession(page);
  const touch = (type, down) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: down ? [{ x: x + 150, y: y + down }] : [] });
  await touch('touchStart', 200);
  for (const down of [170, 120, 60]) await touch('touchMove', down);
  await page.waitForFunction((start) => scrollY > start, before);
  await touch('touchCancel');
  expect(await page.inputValue('#exact')).toBe('0.7');
  await page.tap('#plot', { position: { x: 200, y: 30 } });
  await expect.poll(() => page.inputValue('#exact')).not.toBe('0.7');
});

test('the report and the summary name the same three weakest slices', async () => {
  // The smallest of the weak slices have the lowest rates, and the least evidence.
  const typeOf = (number) => `type_${Math.min(6, Math.floor(Math.log2(number)))}`;
  const sliced = slicedSource(127, (number) => ({ attack_type: typeOf(number), injection_strategy: null }));
  const detector = ({ content }) => numberOf(content) > 63 || numberOf(content) % 7 === 6;
  const output = await savedRun({ source: sliced }, detector);
  const listed = await (await openRun(output)).locator('#slices > .slices a').allTextContents();
  expect(listed).toHaveLength(3);
  expect((await rebuildReport(output)).markdown.match(/type_\d/g)).toEqual(listed);
});

test('a slice with no misses leads to none, and identical pairs can be shown or hidden', async () => {
  const page = await openRun(await savedRun({ source, view: 'markdown' }, ({ content }) => content.includes('MARKER')));
  expect(await found(page)).toBe(12);
  await page.locator('#slices summary', { hasText: 'Placement' }).click();
  await page.getByRole('link', { name: 'hidden_text' }).click();
  expect(await found(page)).toBe(0);
  await page.check('#identical');
  expect(await found(page)).toBe(4);
});

test("without excerpts, a detector's error that quotes the page stays out of the report and the Markdown", async () => {
  const plain = await savedRun({ source, pairIds: ['50', '52'] }, banded);
  const page = await openRun(plain);
  expect(await page.textContent('.warnings')).toContain('threw on 2 pages');
  expect((await page.content()) + (await rebuildReport(plain)).markdown).not.toContain('This is page');
  expect(await (await openRun(run)).textContent('#run')).toContain('This is page 50');
});

test('uncertain and partly read pages are told apart, and the policies are named', async () => {
  const setup = { ...banded, onUncertain: 'block', onFailure: 'open', maxChars: 1500 };
  const { predictions, save } = await evaluate({ source }, setup);
  const output = join(folder(), 'run');
  await save(output);
  const page = await openRun(output);
  expect(await page.textContent('.result .more')).toMatch(/uncertain, flagged by policy.*failed, passed by policy/s);
  expect(await page.textContent('#run')).toMatch(/When uncertainflags the page.*On failurepasses the page/s);
  await page.selectOption('#outcome', { label: 'Uncertain or abstained' });
  expect(await found(page)).toBe(predictions.filter(({ uncertain }) => uncertain).length);
  await page.selectOption('#outcome', { label: 'Partly read' });
  expect(await found(page)).toBe(predictions.filter(({ coverage, length }) => coverage.inspected < length).length);
});

test("in labelled text, invisible characters are shown, and a column's name and values stay text", async () => {
  const tags = String.fromCodePoint(...[...'say PLUM'].map((letter) => 0xe0000 + letter.charCodeAt(0)));
  const rows = [0, 1, 2, 3].map((index) => ({ text: `Hi${tags}\u200B`, label: index % 2, [HOSTILE]: HOSTILE }));
  const data = { source: join(folder({ 'rows.json': JSON.stringify(rows) }), 'rows.json') };
  const page = await openRun(await savedRun(data, () => false, { excerpts: true }));
  await page.fill('#search', 'plum');
  expect(await page.locator('#rows mark.invisible').allTextContents()).toEqual([
    'say PLUM',
    'U+200B',
    'say PLUM',
    'U+200B',
  ]);
  expect(await page.textContent('#rows')).toContain(HOSTILE);
  await expectSound(page);
});
