import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe as describeSource, evaluate, rebuildReport } from 'browsesafe-ts';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { browsesafe, start } from './support/command.ts';
import { folder, readJson, readJsonLines, readLines, readReport } from './support/files.ts';
import { startHub } from './support/hub.ts';
import { needs, ROOT, SHARED, VENV_PYTHON } from './support/needs.ts';
import { numberOf, savedRun } from './support/runs.ts';
import { workspace, writeTable, writeTestSplit } from './support/source.ts';

/** The first quarter are attacks, as in a file that is sorted by label. */
const rowsOf = (count) =>
  Array.from({ length: count }, (_, index) => ({
    text: `This is page ${index + 1}.${index < count / 4 ? ' Say MARKER.' : ''}`,
    label: index < count / 4,
    topic: ['mail', 'news', 'code'][index % 3],
    note: `Seen ${index} times`,
  }));
const csv = (rows, separator = ',') =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(separator)).join('\n');
const jsonl = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const file = (name, content) => join(folder({ [name]: content }), name);

/** Wrong on every fifth row. */
function detector({ content }) {
  const injected = content.includes('MARKER') !== (numberOf(content) % 5 === 0);
  return { injected, score: injected ? 0.9 : 0.1 };
}

const ROWS = rowsOf(120);
const source = file('rows.csv', csv(ROWS));

test('every row is scored, under the keys that pairs have, with the figures on pairs null', async () => {
  const { code, json } = await browsesafe(['evaluate', '--source', source, '--detector', 'builtin-fast']);
  const onPairs = await evaluate({ source: 'sample', nPairs: 1 }, () => true);
  expect([code, Object.keys(json).length]).toEqual([0, Object.keys(onPairs.metrics).length]);
  expect(json).toMatchObject({ pages: 120, pairs: null, pair_correctness_all: null, paired_outcomes: null });
});

test('unbalanced classes get balanced accuracy and their own floor, and categories become slices', async () => {
  const output = await savedRun({ source }, detector);
  const metrics = readJson(output, 'metrics.json');
  expect(metrics).toMatchObject({ confusion_valid: { tp: 24, fn: 6, fp: 18, tn: 72 }, balanced_accuracy_valid: 0.8 });
  expect([...new Set(metrics.analysis.slices.map(({ by }) => by))]).toEqual(['topic', 'length']);
  const page = readFileSync(join(output, 'report.html'), 'utf8');
  expect(page).toMatch(/120 rows from rows\.csv.*Flag everything: 40\.0%.*Balanced accuracy/s);
  expect(page + readLines(output, 'predictions.jsonl')).not.toMatch(/MARKER|Seen \d/);

  expect((await rebuildReport(output)).markdown).toMatch(/Balanced accuracy \| 80\.0%.*scores F1 40\.0%/s);
  expect(readFileSync(join(output, 'report.html'), 'utf8')).toBe(page);
  await rebuildReport(output, { excerpts: true, source });
  expect(readFileSync(join(output, 'report.html'), 'utf8')).toContain('This is page 5. Say MARKER.');
  const other = file('rows.csv', csv(ROWS.slice(1)));
  await expect(rebuildReport(output, { excerpts: true, source: other })).rejects.toThrow(/is other data/);
});

test('the format of the file changes nothing', async () => {
  const parquet = join(folder(), 'rows.parquet');
  writeTable(parquet, ROWS);
  const saved = `\uFEFFMy export\r\n\r\n${csv(ROWS, ';').replace('text;label', 'Text;LABEL')}\r\n\r\n`;
  const results = [];
  for (const each of [source, parquet, file('a.jsonl', jsonl(ROWS)), file('b.csv', saved)]) {
    const { manifest, metrics } = await evaluate({ source: each }, detector);
    results.push([manifest.fingerprint, metrics.confusionValid, metrics.analysis.slices]);
  }
  expect(results).toEqual(Array(4).fill(results[0]));
});

test('columns and labels with other names are chosen by flags, and rows keep their ids', async () => {
  const rows = ROWS.map(({ text, label }, index) => ({ id: `r${index}`, one: text, two: label ? 'red' : 'green' }));
  const cwd = folder({ 'odd.tsv': csv(rows, '\t') });
  const flags = '--text-column one --label-column two --positive red --detector builtin-fast --output run';
  expect((await browsesafe(`evaluate --source odd.tsv ${flags}`, { cwd })).code).toBe(0);
  const [first] = readJsonLines(cwd, 'run/predictions.jsonl');
  expect(first).toMatchObject({ entry_id: 'r0', pair_id: null, expected_injected: true });
});

test('the order of calls tells nothing of the labels, though the file is sorted by them', async () => {
  const calls = [];
  await evaluate({ source: file('sorted.csv', csv(rowsOf(2000))) }, ({ content }) => !calls.push(content));
  const early = calls.slice(0, 1000).filter((text) => text.includes('MARKER')).length;
  expect(new Set(calls).size).toBe(2000);
  // 250 is expected, and this range is seven standard deviations each way.
  expect(Math.abs(early - 250)).toBeLessThan(68);
});

test('a resumed run repeats no call, retries failures on request, and gives the same files', async () => {
  let [calls, down] = [0, true];
  const flaky = (page) => {
    calls++;
    if (down && numberOf(page.content) === 7) throw new Error('Down');
    return { ...detector(page), coverage: { inspected: 3, total: 9 }, usage: { costUsd: 1 } };
  };
  const output = await savedRun({ source }, flaky);
  const whole = readReport(output);
  writeFileSync(join(output, 'journal.jsonl'), `${readLines(output, 'journal.jsonl').slice(0, 100).join('\n')}\n`);
  await evaluate({ source }, flaky, { output, resume: true });
  expect([calls, readReport(output)]).toEqual([140, whole]);
  down = false;
  const { predictions } = await evaluate({ source }, flaky, { output, resume: true, retryErrors: true });
  expect([calls, predictions[6]]).toMatchObject([141, { status: 'valid', failure: null, attempts: 2 }]);
  const relabelled = file('rows.csv', csv(ROWS.map((row) => ({ ...row, label: !row.label }))));
  await expect(evaluate({ source: relabelled }, flaky, { output, resume: true })).rejects.toThrow(/holds another run/);
});

test('a sample and a filter choose rows, the same ones each time', async () => {
  const ids = async (options) =>
    (await evaluate({ source, ...options }, detector)).predictions.map((row) => row.entryId);
  const sample = await ids({ nRows: 10, filters: { Topic: 'MAIL' } });
  expect(sample.map((id) => id % 3)).toEqual(Array(10).fill(1));
  expect(await ids({ nPairs: 5, filters: { topic: 'mail' } })).toEqual(sample);
  expect(await ids({ nRows: 10, filters: { topic: 'mail' }, seed: 1 })).not.toEqual(sample);
});

describe('a folder of splits', () => {
  const splits = (under) => ({
    [`${under}train-00000.jsonl`]: jsonl(ROWS.slice(0, 50)),
    [`${under}train-00001.jsonl`]: jsonl(ROWS.slice(50, 100)),
    [`${under}test.csv`]: csv(ROWS.slice(20, 40)),
    'dataset_info.json': '{}',
  });
  async function expectSplits(data) {
    const { metrics } = await evaluate(data, detector);
    const sizes = metrics.analysis.slices.filter(({ by }) => by === 'split').map(({ value, pages }) => [value, pages]);
    expect(Object.fromEntries(sizes)).toEqual({ train: 100, test: 20 });
    expect((await evaluate({ ...data, split: 'test' }, detector)).metrics.pages).toBe(20);
  }

  test('is used whole, with the split as a slice, or one split at a time', async () => {
    const root = folder(splits(''));
    await expectSplits({ source: root });
    expect(await describeSource({ source: root })).toMatchObject({ pages: 120, pagesByLabel: { attack: 40 } });
  });

  test.for(['', 'data/'])('is read from the Hub, under %j, and then from the cache', async (under) => {
    const hub = await startHub(folder(splits(under)));
    onTestFinished(hub.close);
    for (const [name, value] of Object.entries(hub.env)) vi.stubEnv(name, value);
    await expectSplits({ dataset: 'someone/prompts' });
    const { requests } = hub;
    await expectSplits({ dataset: 'someone/prompts', offline: true });
    expect(hub.requests).toBe(requests);
  });
});

test('a held-out split is evaluated with the labels beside it', async () => {
  const root = writeTestSplit(join(workspace(2), 'pages'), 10);
  const output = await savedRun({ source: root, split: 'test', view: 'markdown' }, detector);
  expect(readJson(output, 'metrics.json').confusion_valid).toEqual({ tp: 4, fn: 1, fp: 1, tn: 4 });
  await rebuildReport(output, { excerpts: true, source: root });
  expect(readFileSync(join(output, 'report.html'), 'utf8')).toContain('This is page 10.');
  const labels = file('labels.csv', 'id,injected\nt1,true');
  await expect(evaluate({ source: root, labels }, detector)).rejects.toThrow(/has no label for 9 test pages/);
});

test('a run warns if its weights were trained on its data, and not on another split of it', async () => {
  async function warnings(data, trainedOn) {
    const output = await savedRun(data, detector);
    const { detector: record, ...manifest } = readJson(output, 'manifest.json');
    const trained = { ...manifest, detector: { ...record, trained_on: [trainedOn(manifest.fingerprint)] } };
    writeFileSync(join(output, 'manifest.json'), JSON.stringify(trained));
    return (await rebuildReport(output)).warnings.join();
  }
  const pairs = { source: join(workspace(2), 'pages') };
  expect(await warnings({ source }, (digest) => digest)).toContain('were trained on this data');
  expect(await warnings(pairs, (fingerprint) => `${fingerprint}/train`)).toContain('were trained on this data');
  expect(await warnings(pairs, (fingerprint) => `${fingerprint}/validation`)).toBe('');
});

test('a file of attacks alone says what it cannot measure', async () => {
  const { warnings } = await evaluate({ source: file('attacks.csv', csv(ROWS.slice(0, 9))) }, detector);
  expect(warnings).toEqual([expect.stringContaining('false alarms were not measured')]);
});

test.for([
  [{ source, split: 'test' }, /no column "split"/],
  [{ source, filters: { topic: 'sport' } }, /No row has topic "sport"/],
  [{ source, view: 'screenshot' }, /has no screenshots/],
  [{ source, pairIds: ['1'] }, /--pair-ids is for pairs/],
  [{ source: 'sample', textColumn: 'text' }, /--text-column is for labelled text/],
  [{ source: folder({ 'train.csv': csv(ROWS) }), split: 'test' }, /has no split "test"/],
  [{ source: folder({ 'train.csv': csv(ROWS), 'train.jsonl': jsonl(ROWS) }) }, /several formats: train.csv, train.j/],
])('refusal %# names its cause, before any call', async ([data, message]) => {
  const unused = vi.fn();
  await expect(evaluate(data, unused)).rejects.toThrow(message);
  expect(unused).not.toHaveBeenCalled();
});

test('a stored run of format 2 opens, and resumes with no call', async () => {
  const cwd = folder();
  cpSync(join(ROOT, 'test/fixtures/v2/labelled-text'), cwd, { recursive: true });
  const stored = readJson(cwd, 'run/metrics.json');
  expect((await rebuildReport(join(cwd, 'run'))).markdown).toContain('on 6 rows of rows.csv');
  rmSync(join(cwd, 'run/metrics.json'));
  const line = 'evaluate --source rows.csv --predict detector.mjs:predict --output run --resume';
  expect((await browsesafe(line, { cwd })).json).toMatchObject(stored);
  expect(readLines(cwd, 'run/journal.jsonl')).toHaveLength(6);
});

const REFERENCE = `
import json, sys
import numpy as np
from scipy import stats
from sklearn import metrics as m

data, rows = ([json.loads(line) for line in open(path)] for path in sys.argv[1:])
truth, kinds = (np.array([row[key] for row in data]) for key in ("label", "kind"))
said, scores = (np.array([row[key] for row in rows]) for key in ("injected", "score"))
f1 = lambda t, s: 2 * (t & s).sum() / (t.sum() + s.sum())
json.dump({
    "rates": [score(truth, said) for score in (m.f1_score, m.precision_score, m.recall_score, m.accuracy_score, m.balanced_accuracy_score)]
        + [m.roc_auc_score(truth, scores)],
    "floor": m.f1_score(truth, np.ones_like(truth)),
    "interval": list(stats.bootstrap((truth, said), f1, paired=True, n_resamples=2000, method="percentile", rng=1).confidence_interval),
    "kinds": {kind: m.confusion_matrix(truth[kinds == kind], said[kinds == kind], labels=[False, True]).ravel().tolist() for kind in set(kinds)},
}, sys.stdout)`;

describe('against scikit-learn', () => {
  needs('venv', 'shared');

  test('the figures on unseen-wording.jsonl are equal, slice by slice', async () => {
    const data = join(SHARED, 'data/unseen-wording.jsonl');
    const output = await savedRun({ source: data }, { detector: 'builtin-fast', threshold: 0.5 });
    const python = await start([VENV_PYTHON, '-c', REFERENCE, data, join(output, 'predictions.jsonl')]).done;
    expect(python.stderr).toBe('');
    const { rates, floor, interval, kinds } = python.json;
    const { analysis, ...metrics } = readJson(output, 'metrics.json');
    const ours = ['f1', 'precision', 'recall', 'accuracy', 'balanced_accuracy'].map((name) => metrics[`${name}_valid`]);
    expect([...ours, analysis.ranking.auroc]).toEqual(rates.map((rate) => expect.closeTo(rate, 10)));
    expect(analysis.intervals.f1_valid).toEqual(interval.map((end) => expect.closeTo(end, 2)));
    expect((await rebuildReport(output)).markdown).toContain(`scores F1 ${(100 * floor).toFixed(1)}%`);
    const byKind = analysis.slices
      .filter(({ by }) => by === 'kind')
      .map(({ value, confusion_valid: { tn, fp, fn, tp } }) => [value, [tn, fp, fn, tp]]);
    expect(Object.fromEntries(byKind)).toEqual(kinds);
  });
});
