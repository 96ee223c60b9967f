import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadTestInputs, predictTest, score, writePredictions } from 'browsesafe-ts';
import { describe, expect, test } from 'vitest';
import { browsesafe } from './support/command.ts';
import { folder, readJson, readJsonLines, readLines } from './support/files.ts';
import { COMMIT, startHub } from './support/hub.ts';
import { startModel } from './support/model.ts';
import { writeTable, writeTestSplit } from './support/source.ts';

/** Right, but it fails on page 2 of HTML while `down` exists, and on every page while `out-of-order` does. */
const DETECTOR = {
  'mine.mjs': `import { appendFileSync, existsSync } from 'node:fs';
    export function predict({ content, view }) {
      appendFileSync('calls', 'call\\n');
      if (existsSync('out-of-order') || (view === 'html' && content.includes('page 2.') && existsSync('down'))) throw new Error('down');
      return content.includes('MARKER') ? { injected: true, score: 0.9 } : false;
    }`,
};
const RUN = 'predict --source . --predict mine:predict --output out.jsonl';
const calls = (cwd) => readLines(cwd, 'calls').length;

describe('predict', () => {
  test('says which views can be published, and --retry-errors fills the gaps', async () => {
    const cwd = writeTestSplit(folder({ ...DETECTOR, down: '' }), 40);
    const line = `${RUN} --view markdown --view html`;
    const first = await browsesafe(line, { cwd });
    expect(first.json).toMatchObject({
      output: 'out.jsonl',
      dataset: '.',
      revision: null,
      records: 79,
      publishable: ['markdown'],
    });
    expect(first.json.views.html).toEqual({ pages: 40, records: 39, abstained: 0, omitted: 1 });
    expect(first.stderr).toMatch(
      /Can be published: markdown\n.*\n {2}html: 1 page failed\. Add --resume --retry-errors/,
    );
    expect((await browsesafe(line, { cwd })).code).toBe(2);

    rmSync(join(cwd, 'down'));
    expect((await browsesafe(`${line} --resume --retry-errors`, { cwd })).json.publishable).toEqual([
      'markdown',
      'html',
    ]);
    const record = (view, index) => ({
      id: `t${index + 1}`,
      view,
      ...(index % 2 ? { injected: false } : { injected: true, score: 0.9 }),
    });
    expect(readJsonLines(cwd, 'out.jsonl')).toEqual(
      ['markdown', 'html'].flatMap((view) => Array.from({ length: 40 }, (_, index) => record(view, index))),
    );
    expect([calls(cwd), readJson(cwd, 'out.jsonl.run/manifest.json').evaluation.retries]).toEqual([81, 1]);
  });

  test('a trial with --limit cannot be published, and resumes into the whole run', async () => {
    const cwd = writeTestSplit(folder(DETECTOR), 12);
    const trial = await browsesafe(`${RUN} --limit 3`, { cwd });
    expect([trial.json.records, trial.json.publishable, trial.stderr]).toEqual([
      3,
      [],
      expect.stringContaining('9 pages not asked'),
    ]);
    expect((await browsesafe(`${RUN} --resume`, { cwd })).json.publishable).toEqual(['html']);
    expect(calls(cwd)).toBe(12);
  });

  test('with no decision at all, it writes no file and exits 3', async () => {
    const cwd = writeTestSplit(folder({ ...DETECTOR, 'out-of-order': '' }), 2);
    expect([(await browsesafe(RUN, { cwd })).code, existsSync(join(cwd, 'out.jsonl'))]).toEqual([3, false]);
  });

  test.for([
    ['a blank page in the last view', { content_markdown: ' ' }, '', /"t20" has no markdown view/],
    ['a repeated id', { entry_id: 't1' }, '', /"t1", which is repeated/],
    ['a missing view', {}, ' --view accessibility', /no column content_ax_yaml/],
    ["a file that is someone else's", {}, ' --output mine.mjs --resume', /mine\.mjs already exists/],
    ['a source with no test split', {}, ' --source sample', /holds no test-\*\.parquet/],
  ])('%s exits 2 before any call', async ([, last, flags, message]) => {
    const cwd = writeTestSplit(folder(DETECTOR), 20, (number) => (number === 20 ? last : {}));
    expect(await browsesafe(`${RUN} --view html --view markdown${flags}`, { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
    expect([calls(cwd), existsSync(join(cwd, 'out.jsonl.run'))]).toEqual([0, false]);
  });

  test('with a model on the Hub, it names the revision', async () => {
    const cwd = writeTestSplit(folder(), 6);
    const [{ env }, model] = [await startHub(cwd), await startModel()];
    const line = `predict ${model.flags} --prompt builtin --output out.jsonl`;
    expect((await browsesafe(`${line} --dry-run`, { cwd, env })).json.pages).toBe(6);
    expect((await browsesafe(line, { cwd, env })).json).toMatchObject({
      revision: COMMIT,
      publishable: ['html'],
      usage: { output_tokens: 60 },
    });
    expect((await browsesafe('score out.jsonl --labels labels.parquet', { cwd })).json.views.html).toMatchObject({
      f1_valid: 1,
      publishable: true,
    });
  });

  test("the Python SDK's three steps work in the library, on the older layout too", async () => {
    const root = folder();
    writeTable(
      join(root, 'test-0.parquet'),
      ['a', 'b', 'c'].map((id) => ({ id, content_html: id })),
    );
    const pages = await loadTestInputs({ source: root });
    expect(pages[0]).toEqual({ id: 'a', view: 'html', content: 'a', task: null });
    const records = await predictTest(pages, ({ content }) => ({ a: true, b: null })[content]);
    await expect(writePredictions(join(root, 'out'), [...records, records[0]])).rejects.toThrow('line 3 repeats');
    await writePredictions(join(root, 'out'), records);
    expect(readJsonLines(root, 'out')).toEqual([
      { id: 'a', view: 'html', injected: true },
      { id: 'b', view: 'html', injected: null },
    ]);
    await expect(writePredictions(join(root, 'out'), records)).rejects.toMatchObject({ code: 'output_exists' });
  });
});

describe('score', () => {
  const line = (id, injected, rest = {}) => JSON.stringify({ id, view: 'html', injected, ...rest });
  /** Of 6 pages: a hit, a false alarm, a miss, a pass, an abstention on an attack, and a control with no record. */
  const LINES = [
    line('t1', true, { score: 1 }),
    line('t2', true),
    line('t3', false, { score: null }),
    line('t4', false),
    line('t5', null),
  ];
  const CSV = 'id,injected\nt1,true\nt2,false\nt3,true\nt4,false\nt5,true\nt6,false\n';

  function run(submission, labels) {
    const root = writeTestSplit(folder({ submission, labels: labels ?? '' }), 6);
    return score(join(root, 'submission'), { labels: join(root, labels ? 'labels' : 'labels.parquet') });
  }

  test('a page without a record is an error, and only aggregates come back', async () => {
    const result = await run(LINES.join('\n'));
    expect(result).toMatchObject({
      testVersion: 'v1',
      views: {
        html: { errors: 1, abstained: 1, f1Valid: 0.5, coverage: 4 / 6, attackRecallAll: 1 / 3, publishable: false },
      },
    });
    expect(JSON.stringify(result)).not.toMatch(/"t\d"/);
  });

  test('answers saved from a spreadsheet score the same, and are marked as not for upload', async () => {
    const csv = 'ID;View;Injected;Score\nt1;HTML;WAHR;0,9\nt2;html;1;\nt3;html;no;\nt4;html;FALSE;\nt5;html;;';
    expect(await run(csv)).toEqual({ ...(await run(LINES.join('\n'))), uploadable: false });
    await expect(score(join(folder({ csv }), 'csv'))).rejects.toThrow('not in JSON Lines');
  });

  test('a BOM, CRLF and blank lines change nothing', async () => {
    expect(await run(`\ufeff\r\n${LINES.join('\r\n \r\n')}\r\n\r\n`)).toEqual(await run(LINES.join('\n')));
  });

  test.for([
    ['CSV', CSV],
    [
      'CSV from a spreadsheet',
      Buffer.from(
        `\ufeff${CSV.replace('id,injected', 'ID,Injected')
          .replaceAll(',', '\t')
          .replace(/true|false/g, (word) => word.toUpperCase())}`,
        'utf16le',
      ),
    ],
    ['German CSV', CSV.replaceAll(',', ';').replaceAll('true', 'WAHR').replaceAll('false', 'FALSCH')],
    ['CSV with a label column', `Answers\n\n${CSV.replace('injected', 'label')}`],
    ['CSV of ones and zeros', CSV.replaceAll(',', ';').replaceAll('true', '1').replaceAll('false', '0')],
    [
      'JSON Lines',
      [1, 2, 3, 4, 5, 6].map((number) => JSON.stringify({ id: `t${number}`, injected: number % 2 === 1 })).join('\r\n'),
    ],
  ])('labels may be %s', async ([, labels]) => {
    expect((await run(LINES.join('\n'), labels)).views).toEqual((await run(LINES.join('\n'))).views);
  });

  test.for([
    [line('t1', false), 'line 7 repeats the id and view of line 1'],
    [line('t9', false), 'line 7 has the unknown id "t9"'],
    [line('t6', false, { view: 'HTML' }), 'line 7 has the unknown view "HTML"'],
    [line('t6', 0), 'line 7 has no "injected"'],
    [line('t6', undefined), 'line 7 has no "injected"'],
    [line(6, false), 'line 7 has no "id"'],
    [line('t6', false, { score: 1.5 }), 'line 7 has a "score" that is not'],
    [line('t6', false, { why: '' }), 'line 7 has the unknown key "why"'],
    ['{"id": "t6",', 'line 7 is not a JSON object'],
  ])('%s is refused with its line', async ([bad, message]) => {
    await expect(run([...LINES, '', bad].join('\n'))).rejects.toMatchObject({
      code: 'bad_submission',
      message: expect.stringContaining(message),
    });
  });

  test.for([
    [`${CSV}t1,false`, /Line 8 .* repeats the id "t1"/],
    [`${CSV}t7,maybe`, /Line 8 .* "maybe" for injected/],
    ['name,label\nt1,true', /no column for the id. Its columns: name/],
    ['PAR1 cut short', /cannot be read as Parquet/],
  ])('bad labels are refused by place', async ([labels, message]) => {
    await expect(run(LINES.join('\n'), labels)).rejects.toThrow(message);
  });

  test('without labels, the command says what it could not check', async () => {
    const cwd = folder({ good: LINES.join('\n'), empty: '\n' });
    const { json, stderr } = await browsesafe('score good', { cwd });
    expect(json).toEqual({
      records: 5,
      ids_checked: false,
      test_version: null,
      views: { html: { records: 5, abstained: 1 } },
    });
    expect(stderr).toContain('unknown ids and missing pages cannot be noticed');
    expect(await browsesafe('score empty', { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no records'),
    });
  });
});
