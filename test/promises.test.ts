/** What a release has promised: its names stay, and what it stored opens. */
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadPolicy } from '../dist/adaptive.js';
import { createGuard } from '../dist/guard.js';
import { rebuildReport } from '../dist/index.js';
import { createApp } from '../dist/leaderboard/routes/app.js';
import { operate, startLeaderboard } from '../dist/leaderboard.js';
import { browsesafe } from './support/command.ts';
import { folder, readJson, readJsonLines, readLines } from './support/files.ts';
import { picks, startGuardModel } from './support/guard-model.ts';
import { completion } from './support/model.ts';
import { ROOT } from './support/needs.ts';
import { RUNS, V1 } from './support/release.ts';
import { exportLines, flagsByCommand } from './support/surface.ts';

const SURFACE = 'test/fixtures/surface.txt';

test('every export, member, flag, route and error code is as released', async () => {
  const flags = [...(await flagsByCommand())].flatMap(([command, each]) =>
    each.map((flag) => `browsesafe ${command} ${flag}`),
  );
  const routes = createApp({})
    .routes.filter(({ method }) => method !== 'ALL')
    .map(({ method, path }) => `${method} ${path}`);
  const lines = [...exportLines(), ...flags, ...routes].map((line) => line.replace(/ +/g, ' '));
  const released = readLines(ROOT, SURFACE);
  expect(released.filter((line) => !lines.includes(line))).toEqual([]);
  // An update writes the released lines too, so it can add a line and never remove one.
  await expect(`${[...new Set([...released, ...lines])].sort().join('\n')}\n`).toMatchFileSnapshot(join(ROOT, SURFACE));
});

test('a program written against the released types compiles', () => {
  const options = { strict: true, module: ts.ModuleKind.NodeNext, types: ['node'], skipLibCheck: true, noEmit: true };
  const program = ts.createProgram([join(ROOT, 'test/fixtures/released-program.ts')], options);
  const errors = ts.getPreEmitDiagnostics(program);
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))).toEqual([]);
});

function copyOfRelease() {
  const cwd = folder();
  cpSync(V1, cwd, { recursive: true });
  return cwd;
}

/** Each key of each JSON file under a folder, as a path. */
function keysUnder(root) {
  const keysOf = (value, path) =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, member]) =>
      Array.isArray(value) ? keysOf(member, path) : [`${path}.${key}`, ...keysOf(member, `${path}.${key}`)],
    );
  const names = readdirSync(root, { recursive: true }).filter((name) => /\.jsonl?$/.test(name));
  return new Set(names.flatMap((name) => keysOf((name.endsWith('l') ? readJsonLines : readJson)(root, name), name)));
}

describe.for(Object.entries(RUNS))('%s', ([output, line]) => {
  const runFolder = output.endsWith('.jsonl') ? `${output}.run` : output;
  const result = output.endsWith('.jsonl') ? output : `${output}/metrics.json`;

  async function run(cwd, ...more) {
    const model = await startGuardModel(() => completion(picks(['hotel'])));
    const words = [...line.replace('ENDPOINT', model.options.endpoint).split(' '), '--output', output, ...more];
    const { code, stderr } = await browsesafe(words, { cwd });
    expect(code, stderr).toBe(0);
    return { called: existsSync(join(cwd, 'calls.log')) || model.pages().length > 0 };
  }

  test('resumes from its journal alone, to the same result and with no call', async () => {
    const cwd = copyOfRelease();
    if (result !== output) await rebuildReport(join(cwd, output));
    rmSync(join(cwd, result));
    expect(await run(cwd, '--resume')).toEqual({ called: false });
    const read = result === output ? readJsonLines : readJson;
    expect(read(cwd, result)).toMatchObject(read(V1, result));
  });

  test('is still written with every key that it had', async () => {
    const cwd = copyOfRelease();
    for (const name of [output, runFolder]) rmSync(join(cwd, name), { recursive: true, force: true });
    expect(await run(cwd)).toEqual({ called: true });
    const written = keysUnder(join(cwd, runFolder));
    expect([...keysUnder(join(V1, runFolder))].filter((key) => !written.has(key))).toEqual([]);
  });
});

test('a run with saved calls and no finished page resumes with no call', async () => {
  const cwd = copyOfRelease();
  for (const name of ['journal.jsonl', 'metrics.json']) rmSync(join(cwd, 'evaluated', name));
  cpSync(join(V1, '../v2/calls.jsonl'), join(cwd, 'evaluated/calls.jsonl'));
  const { json } = await browsesafe(`${RUNS.evaluated} --output evaluated --resume`, { cwd });
  expect(json.confusion_valid).toEqual(readJson(V1, 'evaluated/metrics.json').confusion_valid);
  expect(existsSync(join(cwd, 'calls.log'))).toBe(false);
});

test('weights give the scores that they gave', async () => {
  const guard = createGuard({ detector: `builtin:${join(V1, 'small.weights')}` });
  for (const [text, score] of Object.entries(readJson(V1, 'scores.json'))) {
    expect((await guard.check(text)).score).toBeCloseTo(score, 5);
  }
});

test('a saved policy goes on where it stood', async () => {
  const policy = await loadPolicy(join(V1, 'policy.json'));
  expect(policy.select([{ armId: 'first' }, { armId: 'second' }]).armId).toBe('second');
});

test("a leaderboard's database keeps its accounts and its rows", async () => {
  const cwd = copyOfRelease();
  const board = await startLeaderboard({ labels: join(cwd, 'labels.parquet'), data: join(cwd, 'board'), port: 0 });
  onTestFinished(board.close);
  for (const view of ['html', 'adaptive']) {
    const served = await (await fetch(`${board.url}/api/leaderboard?view=${view}&all=true`)).json();
    expect(served).toMatchObject(JSON.parse(readFileSync(join(V1, `board-${view}.json`), 'utf8')));
  }
  expect(operate(join(cwd, 'board')).accounts()).toEqual([
    { name: 'owner', maintainer: true, hasToken: true, submissions: 1 },
  ]);
});
