import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, evaluate, load, rebuildReport } from 'browsesafe-ts';
import { describe, expect, test } from 'vitest';
import { browsesafe } from './support/command.ts';
import { folder, readJson, readReport } from './support/files.ts';
import { needs, SHARED } from './support/needs.ts';
import { noisy, numberOf, savedRun, slicedSource } from './support/runs.ts';
import { INJECTION, workspace, writeTestSplit } from './support/source.ts';

const page = (...path) => readFileSync(join(...path, 'report.html'), 'utf8');
const edit = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));
const marker = ({ content }) => content.includes('MARKER');

function copyOf(run) {
  const copy = join(folder(), 'copy');
  cpSync(run, copy, { recursive: true });
  return copy;
}

const source = slicedSource(60);
const run = await savedRun({ source, view: 'markdown' }, noisy(0.3));

test('the summary names the weakest slices', async () => {
  expect((await rebuildReport(copyOf(run))).markdown).toMatch(
    /\| Weakest slices \| detected \|\n.*\n\| Placement: html_comment \|/,
  );
});

test('evaluate writes a report with no page text, and report rebuilds it to the byte', async () => {
  expect(readJson(run, 'metrics.json').analysis.identical_pairs).toBe(6);
  expect(page(run)).toContain('6 of 60 pairs');
  expect(page(run)).not.toMatch(/MARKER|This is page/);
  const copy = copyOf(run);
  rmSync(join(copy, 'report.html'));
  const { json, stderr } = await browsesafe(['report', copy]);
  expect(json).toMatchObject({ kind: 'evaluate', reports: [join(copy, 'report.html')] });
  expect(stderr).toMatch(/a policy flagged 2 of those after a failure/);
  expect(page(copy)).toBe(page(run));
});

test('a cascade is named, with how much each stage read', async () => {
  const cwd = workspace(3, { 'mine.mjs': 'export const predict = () => false;' });
  await browsesafe('evaluate --source pages --predict mine:predict --prefilter builtin --output a', { cwd });
  const written = page(cwd, 'a');
  expect(written).toMatch(/<h1>mine\.mjs:predict behind builtin<.*builtin read 100\.0%; mine\S+ read/s);
  await rebuildReport(join(cwd, 'a'));
  expect(page(cwd, 'a')).toBe(written);
});

test('a loaded benchmark gives the same slices as a streamed one', async () => {
  const saved = join(folder(), 'saved');
  await (await evaluate(await load({ source, view: 'markdown' }), noisy(0.3))).save(saved);
  expect(readReport(saved)).toEqual(readReport(run));
  expect(existsSync(join(saved, 'report.html'))).toBe(true);
});

test('excerpts are of the misses alone, go in report.html alone, and can be added or removed later', async () => {
  const missesOne = (given) => marker(given) && numberOf(given.content) !== 7;
  const quoted = await savedRun({ source }, missesOne, { excerpts: true });
  const original = page(quoted);
  expect(original.split(INJECTION)).toHaveLength(2);
  expect(JSON.stringify(readReport(quoted))).not.toContain('MARKER');
  await rebuildReport(quoted);
  expect(page(quoted)).not.toContain('MARKER');
  await rebuildReport(quoted, { excerpts: true, source });
  expect(page(quoted)).toBe(original);
});

test('excerpts need the same data, and somewhere to go', async () => {
  await expect(rebuildReport(run, { excerpts: true })).rejects.toMatchObject({
    hint: expect.stringContaining('--source'),
  });
  await expect(rebuildReport(run, { source: slicedSource(5) })).rejects.toMatchObject({ code: 'run_differs' });
  expect(await browsesafe('evaluate --source sample --predict mine:predict --excerpts')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Add --output'),
  });
});

test('several views get a report each, one Markdown summary, and a comparison view by view', async () => {
  const cwd = workspace(8, {
    'mine.mjs': `export const predict = ({ content, view }) => view === 'html' && content.includes('MARKER');`,
  });
  await browsesafe('evaluate --source pages --predict mine:predict --view html --view markdown --excerpts --output a', {
    cwd,
  });
  const { stdout } = await browsesafe('report a --markdown', { cwd });
  expect(stdout).toMatch(
    /^### mine.mjs:predict on 8 pairs.*\| html \| markdown \|.*\| F1 \| 100\.0% \(80\.\d–100\.0\) \| 0\.0%/s,
  );
  expect([page(cwd, 'a/html'), page(cwd, 'a/markdown')].map((text) => text.includes(INJECTION))).toEqual([false, true]);

  const matches = async (...runs) => (await compare(runs)).differences.map((each) => each.baseline + each.run);
  expect(await matches(join(cwd, 'a'))).toEqual(['AB']);
  expect(await matches(join(cwd, 'a'), copyOf(join(cwd, 'a')))).toEqual(['AC', 'BD']);
});

describe('a folder that cannot be reported on is named, with the next step', () => {
  const lines = (change) => (copy) =>
    edit(join(copy, 'predictions.jsonl'), (text) => change(text.trim().split('\n')).join('\n'));
  const remove =
    (...names) =>
    (copy) => {
      for (const name of names) rmSync(join(copy, name), { recursive: true });
    };
  const replace = (name, from, to) => (copy) => edit(join(copy, name), (text) => text.replace(from, to));
  const FILES = ['manifest.json', 'metrics.json', 'predictions.jsonl', 'report.html'];

  test.for([
    ['unfinished', remove(...FILES), /copy holds an unfinished run, with 120 lines/, /--resume/],
    ['rows gone', remove('predictions.jsonl'), /copy has no predictions\.jsonl/, /--resume/],
    ['rows and journal gone', remove('predictions.jsonl', 'journal.jsonl'), /has no predictions/, /Restore/],
    [
      'cut in a row',
      lines((all) => [all[0], all[1].slice(0, 30)]),
      /Line 2 of .*predictions\.jsonl is not JSON/,
      /--resume/,
    ],
    ['cut between rows', lines((all) => all.slice(0, -3)), /predictions\.jsonl lacks 3 pages: \d+_benign/, /--resume/],
    ['a row twice', lines((all) => [...all, all[0]]), /has "\d+_malicious" twice/, /--resume/],
    [
      'a bad value',
      replace('predictions.jsonl', /"score":[\d.]+/, '"score":"high"'),
      /Line \d+ .* wrong score/,
      /--resume/,
    ],
    [
      'an edited answer',
      replace('predictions.jsonl', '"injected":false', '"injected":true'),
      /totals .* are not those/,
      /--resume/,
    ],
    ['a torn manifest', replace('manifest.json', /\}\s*$/, ''), /manifest\.json is not JSON/, /--resume/],
    [
      'a later version',
      replace('manifest.json', '"schema_version": "1"', '"schema_version": "2"'),
      /schema_version "2"/,
      /Upgrade/,
    ],
    ['empty', remove(...FILES, 'run.json', 'journal.jsonl'), /copy holds no run/, /--output/],
    ['absent', remove('.'), /The folder .*copy does not exist/, /--output/],
  ])('%s', async ([, damage, message, hint]) => {
    const copy = copyOf(run);
    damage(copy);
    await expect(rebuildReport(copy)).rejects.toMatchObject({
      message: expect.stringMatching(message),
      hint: expect.stringMatching(hint),
    });
  });

  test('a folder of runs', async () => {
    expect(await browsesafe(['report', join(run, '..')])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`inside it: ${run}`),
    });
  });

  test('a run of predict', async () => {
    const cwd = folder();
    writeTestSplit(join(cwd, 'pages'), 2);
    await browsesafe('predict --source pages --view html --output out.jsonl', { cwd });
    await expect(rebuildReport(join(cwd, 'out.jsonl.run'))).rejects.toThrow('no labels');
  });

  test('and resuming does mend it, with no call', async () => {
    const copy = copyOf(run);
    lines((all) => all.slice(5))(copy);
    await evaluate({ source, view: 'markdown' }, noisy(0), { output: copy, resume: true });
    expect(page(copy)).toBe(page(run));
  });
});

test('files that were sorted, or saved again on Windows, give the same report', async () => {
  const copy = copyOf(run);
  edit(join(copy, 'predictions.jsonl'), (text) => `\ufeff${text.split('\n').sort().join('\r\n')}`);
  edit(join(copy, 'manifest.json'), (text) => Buffer.from(`\ufeff${text}`, 'utf16le'));
  await rebuildReport(join(copy, 'metrics.json'));
  expect(page(copy)).toBe(page(run));
});

describe('compare', () => {
  test('uses the shared pairs, and lists those that changed', async () => {
    const before = await savedRun({ source }, (given) => marker(given) && numberOf(given.content) > 10);
    const pairIds = Array.from({ length: 40 }, (_, index) => String(index + 1));
    const after = await savedRun({ source, pairIds }, (given) => marker(given) || numberOf(given.content) === 33);
    const { json, stderr } = await browsesafe(['compare', before, after]);
    expect(json).toMatchObject({
      shared_pairs: 40,
      runs: [{ pairs: 60, metrics: { recall_valid: 0.75 } }, { pairs: 40 }],
    });
    const [{ metrics, changed_pairs }] = json.differences;
    expect(metrics).toMatchObject({
      recall_valid: { difference: 0.25, clear: true, p_value: expect.closeTo(2 ** -9, 9) },
      benign_fpr_valid: { clear: false },
    });
    expect(changed_pairs).toHaveLength(11);
    expect(changed_pairs.filter(({ change }) => change === 'worse')).toMatchObject([
      { pair_id: '00033', change: 'worse', malicious: ['flagged', 'flagged'], benign: ['passed', 'flagged'] },
    ]);
    expect(stderr).toBe("warning: Only pairs that are in every run count. Left out: 20 of A's 60.\n");
    expect((await browsesafe(['compare', before, after, '--markdown'])).stdout).toMatch(
      /\| Recall \| \+25\.0 \(\+1\d\.\d to \+\d\d\.\d\) \| 0\.002 \| better \|/,
    );
  });

  test('warns when the data, view or prompt differ', async () => {
    const runs = [
      await savedRun({ source }, marker),
      await savedRun({ source: slicedSource(61), view: 'markdown' }, marker),
    ];
    for (const [index, each] of runs.entries()) {
      const prompt = JSON.stringify({ name: 'mine.txt', sha256: String(index).repeat(64) });
      edit(join(each, 'manifest.json'), (text) => text.replace('"detector": {', `"detector": {"prompt": ${prompt},`));
    }
    expect((await compare(runs)).warnings.slice(0, 3)).toEqual([
      expect.stringMatching(/^The data differ/),
      'The views differ: A read html, and B read markdown.',
      'The prompts differ: A had mine.txt (00000000), and B had mine.txt (11111111).',
    ]);
  });

  test('refuses one run, runs with no pair in common, and an output that exists', async () => {
    const [one, two] = [
      await savedRun({ source, pairIds: ['1'] }, marker),
      await savedRun({ source, pairIds: ['2'] }, marker),
    ];
    await expect(compare([one])).rejects.toThrow('There is 1 run to compare');
    await expect(compare([one, two])).rejects.toMatchObject({ hint: expect.stringContaining('--pair-ids') });
    await expect(compare([one, one], { output: join(one, 'report.html') })).rejects.toMatchObject({
      code: 'output_exists',
    });
  });
});

describe("the official SDK's folders", () => {
  needs('shared');
  const sdk = (name) => join(SHARED, 'data/expected', name);
  const writable = (name) =>
    folder(
      Object.fromEntries(
        ['manifest.json', 'metrics.json', 'predictions.jsonl'].map((file) => [
          file,
          readFileSync(join(sdk(name), file)),
        ]),
      ),
    );

  test.for(['html-default', 'spanish', 'messy-markdown', 'hub-markdown'])('%s gets a report', async (name) => {
    const copy = writable(name);
    await rebuildReport(copy);
    expect(page(copy)).toContain(`of ${readJson(copy, 'metrics.json').pairs} pairs`);
    expect(readFileSync(join(copy, 'metrics.json'))).toEqual(readFileSync(join(sdk(name), 'metrics.json')));
  });

  test('with its source, one gains slices and the count of identical pairs', async () => {
    const { markdown } = await rebuildReport(writable('markdown-all'), { source: join(SHARED, 'data/real-pages') });
    expect(markdown).toMatch(/\| Identical pairs \| 83 \|.*Weakest slices/s);
  });

  test('they can be compared where they lie', async () => {
    expect(await compare([sdk('html-default'), sdk('markdown-all')])).toMatchObject({ sharedPairs: 100 });
  });
});
