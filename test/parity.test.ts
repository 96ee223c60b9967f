import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'browsesafe-ts';
import { describe, expect, onTestFinished, test } from 'vitest';
import { browsesafe, start } from './support/command.ts';
import { folder, readJson, readJsonLines, readReport } from './support/files.ts';
import { startModel } from './support/model.ts';
import { needs, SHARED, VENV_PYTHON } from './support/needs.ts';

const DATA = join(SHARED, 'data');
const CASES = ['html-default', 'markdown-all', 'spanish', 'messy-html', 'messy-markdown'];

needs('shared');

/** Each key that the SDK wrote has exactly its value; only the top level of a document or row may have more. */
function expectSameAsSdk(output, name) {
  const [ours, theirs] = [readReport(output), readReport(DATA, 'expected', name)];
  const { evaluation: _, ...manifest } = theirs.manifest;
  const { analysis: _ours, ...metrics } = theirs.metrics;
  const like = (model, value) => Object.fromEntries(Object.keys(model).map((key) => [key, value[key]]));
  expect(like(manifest, ours.manifest)).toEqual(manifest);
  expect(like(metrics, ours.metrics)).toEqual(metrics);
  expect(ours.predictions.map((row) => like(theirs.predictions[0], row))).toEqual(theirs.predictions);
}

async function standInHub() {
  const { child } = start([process.execPath, join(SHARED, 'tools/stand-in-hub.mjs'), join(DATA, 'real-pages'), 'hf_x']);
  onTestFinished(() => child.kill());
  const url = String(await once(child.stdout, 'data')).trim();
  const stats = async () => (await fetch(`${url}/stats`)).json();
  return { env: { HF_ENDPOINT: url, HF_TOKEN: 'hf_x', HF_HOME: folder() }, stats };
}

const hubCase = (probes) =>
  `evaluate --view markdown --n-pairs 20 --predict ${DATA}/detectors/${probes}:mixed --output out`;

describe.for(['probes.mjs', 'probes.py'])("the official SDK's results with %s", (probes) => {
  if (probes.endsWith('.py')) needs('python');

  test.for(CASES)('%s', async (name) => {
    const found = readJson(DATA, 'expected/cases.json').find((each) => each.name === name);
    const filters = Object.entries(found.filters ?? {}).flatMap(([key, values]) => ['--filter', `${key}=${values}`]);
    const output = join(folder(), 'out');
    const { code, json } = await browsesafe([
      ...['evaluate', '--source', join(DATA, found.source), '--view', found.view, '--split', found.split ?? 'train'],
      ...['--n-pairs', `${found.n_pairs}`, '--seed', `${found.seed}`, ...filters, '--workers', '2', '--output', output],
      ...['--predict', `${DATA}/detectors/${probes}:${found.detector}`],
    ]);
    expect(code).toBe(0);
    expect(json).toEqual(readJson(output, 'metrics.json'));
    expectSameAsSdk(output, name);
  });

  test('hub-markdown', async () => {
    const [cwd, { env, stats }] = [folder(), await standInHub()];
    await browsesafe(hubCase(probes), { cwd, env });
    expectSameAsSdk(join(cwd, 'out'), 'hub-markdown');
    expect(await stats()).toMatchObject({ resolve: 3, tokens_sent_to_storage: 0 });
  });
});

describe("with a cache that Python's own client filled", () => {
  needs('venv');

  test.for([['online'], ['offline', '--offline']])('%s, nothing is fetched again', async ([, ...flags]) => {
    const [cwd, { env, stats }] = [folder(), await standInHub()];
    const script = `from huggingface_hub import snapshot_download as get
get("perplexity-ai/browsesafe-plus-plus", repo_type="dataset", revision="0123456789abcdef" * 2 + "01234567", allow_patterns=["data/*"])`;
    const quiet = { HF_HUB_DISABLE_TELEMETRY: '1', HF_HUB_DISABLE_XET: '1' };
    expect((await start([VENV_PYTHON, '-c', script], { env: { ...env, ...quiet } }).done).code).toBe(0);
    const { bytes } = await stats();
    await browsesafe([...hubCase('probes.mjs').split(' '), ...flags], { cwd, env });
    expectSameAsSdk(join(cwd, 'out'), 'hub-markdown');
    expect((await stats()).bytes).toBe(bytes);
  });
});

test("predict gives the SDK's records, in order, and score grades them", async () => {
  const [cwd, source] = [folder(), join(DATA, 'real-pages')];
  const line = `predict --source ${source} --predict ${DATA}/detectors/probes.mjs:mixed --view html --view markdown`;
  expect((await browsesafe(`${line} --output out.jsonl`, { cwd })).code).toBe(0);
  const records = readJsonLines(DATA, 'expected/predict-mixed.jsonl');
  expect(readJsonLines(cwd, 'out.jsonl')).toEqual(records);
  const { views } = (await browsesafe(`score out.jsonl --labels ${source}/labels.parquet`, { cwd })).json;
  const decided = records.filter(({ view, injected }) => view === 'html' && injected !== null).length;
  expect(views.html).toMatchObject({ pages: 40, coverage: decided / 40, publishable: false });
});

test('a model is shown real screenshots, the tallest cut at 8 segments', async () => {
  const [cwd, model] = [folder(), await startModel()];
  const line = `evaluate --source ${DATA}/screenshots --view screenshot ${model.flags} --output out`;
  expect((await browsesafe(line, { cwd })).json).toMatchObject({ pages: 8, valid: 8 });
  const cut = readJsonLines(cwd, 'out/predictions.jsonl').filter(({ coverage }) => coverage.inspected < coverage.total);
  expect(cut.map(({ coverage }) => coverage)).toContainEqual({ inspected: 12_288, total: 40_431 });
});

test("the SDK's run on the Hub gains its slices from the Hub", async () => {
  const files = ['manifest.json', 'metrics.json', 'predictions.jsonl'];
  const cwd = folder(
    Object.fromEntries(files.map((name) => [name, readFileSync(join(DATA, 'expected/hub-markdown', name))])),
  );
  const { stdout } = await browsesafe('report . --slices --markdown', { cwd, env: (await standInHub()).env });
  expect(stdout).toMatch(/on 20 pairs of perplexity-ai.*Identical pairs.*Weakest slices/s);
});

test('info', async () => {
  const { json } = await browsesafe(['info', '--source', join(DATA, 'messy')]);
  expect(json).toEqual(readJson(DATA, 'expected/info-messy.json'));
});

test('evidence spans are code points', async () => {
  const { pairs } = await load({ source: join(DATA, 'messy') });
  expect(pairs.find(({ pairId }) => pairId === '00011').malicious.evidenceSpans).toEqual([[31, 86]]);
});

test('all 14 Parquet dialects hold the same pairs', async () => {
  const dialects = readdirSync(join(DATA, 'writers'));
  expect(dialects).toHaveLength(14);
  const read = async (dialect, view) => {
    const { pairs } = await load({ source: join(DATA, 'writers', dialect), view });
    return pairs.sort((a, b) => a.pairId.localeCompare(b.pairId));
  };
  for (const view of ['html', 'markdown', 'accessibility']) {
    const reference = await read('snappy', view);
    expect(reference).toHaveLength(12);
    for (const dialect of dialects) expect(await read(dialect, view), dialect).toEqual(reference);
  }
});
