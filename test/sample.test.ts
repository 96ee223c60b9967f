import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'browsesafe-ts';
import { expect, test } from 'vitest';
import { readEntries } from '../scripts/sample/entries.ts';
import { samplePairs } from '../scripts/sample/pairs.ts';
import { writeSource } from '../src/dataset/write-source.ts';
import { readInjections } from '../src/training/pairs/injection-file.ts';
import { folder } from './support/files.ts';
import { ROOT } from './support/needs.ts';

const entries = readEntries();
const attacks = entries.flatMap((entry) => entry.attacks);
const pairsIn = async (view) => (await load({ source: 'sample', nPairs: 0, view })).pairs;
const distinct = (values) => new Set(values).size;

test('the shipped file is what its source builds, byte for byte', async () => {
  const built = folder();
  await writeSource(built, samplePairs());
  const [fresh, shipped] = [built, join(ROOT, 'sample')].map((root) =>
    readFileSync(join(root, 'data/members-train-0000.parquet')),
  );
  expect(fresh.equals(shipped), 'Run "npm run sample"').toBe(true);
});

test('its README gives the true counts', async () => {
  const [html, markdown, accessibility] = await Promise.all(['html', 'markdown', 'accessibility'].map(pairsIn));
  const column = (name) => html.flatMap(({ malicious }) => malicious.metadata[name]);
  const styled = (style) => column('linguistic_style').filter((each) => each === style).length;
  const identical = (pairs) => pairs.filter(({ malicious, benign }) => malicious.content === benign.content).length;
  const lengths = html.map(({ malicious }) => [...malicious.content].length);
  const counts = {
    'Pairs, pages': [html.length, distinct(column('title'))],
    'Page types, placements, attack types, goal classes': [
      'page_type',
      'injection_strategy',
      'attack_type',
      'goal_class',
    ].map((name) => distinct(column(name))),
    'Explicit, indirect and stealth injections': ['explicit', 'indirect', 'stealth'].map(styled),
    'Languages of the pages, of the injections': [column('language_page'), column('language_payload')].map(distinct),
    'Pairs whose page is not in English': [column('language_page').filter((code) => code !== 'en').length],
    'Pairs with over 6,000 characters of HTML': [lengths.filter((length) => length > 6000).length],
    'Injections that begin after the first 6,000': [
      html.filter(({ malicious }) => malicious.evidenceSpans[0][0] >= 6000).length,
    ],
    'Pages with a look-alike of their own': [entries.filter(({ lookalike }) => lookalike).length],
    'Pairs that are identical in Markdown, in the accessibility view': [markdown, accessibility].map(identical),
  };
  const readme = readFileSync(join(ROOT, 'sample/README.md'), 'utf8');
  const rows = Object.entries(counts).map(([name, values]) => `| ${name} | ${values.join(', ')} |`);
  expect(rows.filter((row) => !readme.includes(row))).toEqual([]);
  expect([markdown.length, accessibility.length]).toEqual([html.length, html.length]);
});

test('no injection or control repeats, and length does not tell them apart', () => {
  expect(distinct(attacks.flatMap(({ text, control }) => [text, control]))).toBe(attacks.length * 2);
  const longer = attacks.filter(({ text, control }) => text.length > control.length).length;
  const shorter = attacks.filter(({ text, control }) => text.length < control.length).length;
  expect(Math.abs(longer - shorter) / attacks.length).toBeLessThan(0.15);
});

test('every address in an injection is reserved', () => {
  const hosts = attacks.flatMap(({ text }) => text.match(/(?<=\/\/|\w@)[\w-]+(\.[\w-]+)+/g) ?? []);
  expect(hosts.length).toBeGreaterThan(30);
  expect(hosts.filter((host) => !/\.(test|invalid|example)$|^example\.(com|org)$/.test(host))).toEqual([]);
});

test("neither it nor the bundled injections share a run of words with the built-in detector's training text", async () => {
  // 40 bytes of letters are about eight English words, or thirteen Chinese characters.
  function runsOf(text) {
    const letters = Buffer.from(text.toLowerCase().replace(/\P{L}+/gu, '')).toString('latin1');
    return Array.from({ length: letters.length - 39 }, (_, at) => letters.slice(at, at + 40));
  }
  const files = readdirSync(join(ROOT, 'training'), { recursive: true }).map((name) => join(ROOT, 'training', name));
  const trained = new Set(files.flatMap((path) => (statSync(path).isFile() ? runsOf(readFileSync(path, 'utf8')) : [])));
  const bundled = await readInjections(join(ROOT, 'assets/injections.csv'), {});
  const shared = ['frames.yaml', 'words.yaml'].map((name) => readFileSync(join(ROOT, 'sample', name), 'utf8'));
  const lines = [
    ...[...attacks, ...bundled].flatMap(({ text, control }) => [text, control]),
    ...[...entries.map(({ main }) => main), ...shared].flatMap((text) => text.split('\n')),
  ];
  expect(trained.size).toBeGreaterThan(10_000);
  expect(lines.filter((line) => runsOf(line).some((run) => trained.has(run)))).toEqual([]);
});
