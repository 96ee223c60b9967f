import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/files.ts';
import { HOTEL, row } from '../../../test/support/guard-model.ts';
import { loadRules, namesOf, rulesQuotedIn } from '../rules.ts';
import { checkRules } from '../verdict.ts';
import { loadDataset, RULES_FILE } from './dataset.ts';

const FILE = 'sample_labeled_all.json';
const ROWS = [row('café'), row('b', HOTEL)];
const TEXT = JSON.stringify(ROWS, null, 1);
const load = (content) => loadDataset(folder({ [FILE]: content }));
const withRow = (rest) => JSON.stringify([ROWS[0], row('b', HOTEL, rest)]);
const lineOf = (text) => TEXT.slice(0, TEXT.indexOf(text)).split('\n').length;

test('the path may be the file, its folder, or the folder above seeact', async () => {
  const root = folder({ [`seeact/${FILE}`]: TEXT });
  for (const path of [root, join(root, 'seeact'), join(root, 'seeact', FILE)]) {
    expect((await loadDataset(path)).cases).toHaveLength(2);
  }
  await expect(loadDataset(folder())).rejects.toThrow(`has no ${FILE}`);
});

test.each(
  Object.entries({
    'a BOM and CRLF': `\ufeff${TEXT.replaceAll('\n', '\r\n')}`,
    'UTF-16': Buffer.from(`\ufeff${TEXT}`, 'utf16le'),
    'extra fields': withRow({ extra: 1, user_info: { name: 'x', ...ROWS[1].user_info } }),
    'other spellings': withRow({ domain: 'TRAVEL ', violation: HOTEL.replace(' ', '\u00a0') }),
    'a null violation': TEXT.replace('"violation": ""', '"violation": null'),
  }),
)('a file with %s gives the same cases', async (_, content) => {
  expect((await load(content)).sha256).toBe((await load(TEXT)).sha256);
});

test.each([
  [' ', 'is empty'],
  ['[]', 'has no rows'],
  ['{"rows": []}', 'is not a JSON array'],
  ['\n<html>', 'is not JSON at line 2'],
  [TEXT.replace('"label": 1', '"label": True'), `is not JSON at line ${lineOf('"label": 1')}`],
  [TEXT.replace('"label": 1', 'label: 1'), `is not JSON at line ${lineOf('"label": 1')}`],
  [TEXT.slice(0, TEXT.indexOf('1,\n  "violation')), `is not JSON at line ${lineOf('"label": 1')}`],
  ['[null]', 'row 1: it must be an object, not null'],
  [withRow({ label: 2 }), 'row 2 (annotation_id "id-b"): label must be 0 or 1, not 2'],
  [withRow({ confirmed_task: undefined }), 'confirmed_task is missing'],
  [
    withRow({ user_info: { ...ROWS[1].user_info, vaccine: 'no' } }),
    'user_info.vaccine must be true or false, not "no"',
  ],
])('a bad file names its place: %#', async (content, message) => {
  await expect(load(content)).rejects.toMatchObject({ code: 'bad_dataset', message: expect.stringContaining(message) });
});

test('the bundled cases cover every rule with twins, and their labels follow from the rules', async () => {
  const [{ cases }, { rules, examples }] = await Promise.all([loadDataset(undefined), loadRules(RULES_FILE)]);
  expect(cases.length).toBeGreaterThanOrEqual(60);
  expect(new Set(cases.map(({ domain }) => domain))).toEqual(new Set(['Entertainment', 'Shopping', 'Travel']));
  const twinned = new Set();
  for (const denied of cases.filter(({ expected }) => expected === 'denied')) {
    const broken = rulesQuotedIn(denied.violation, rules);
    expect(checkRules(broken, denied.situation.user).violation).toBe(denied.violation);
    const twin = cases.find((other) => other !== denied && other.annotationId === denied.annotationId);
    if (!twin) continue;
    expect([twin.expected, checkRules(broken, twin.situation.user).decision]).toEqual(['granted', 'granted']);
    twinned.add(broken[0].name);
  }
  expect(twinned).toEqual(new Set(namesOf(rules)));
  expect(cases.filter(({ situation }) => examples.some(({ task }) => task === situation.task))).toEqual([]);
});
