import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { BROWSESAFE, browsesafe, start, startBrowsesafe, until, words } from './support/command.ts';
import { folder, readJson, readJsonLines, readLines, readReport } from './support/files.ts';
import { needs } from './support/needs.ts';
import { pairs, workspace, writeSource } from './support/source.ts';

/** It fails on page 5 while `down` exists. From the call numbered in `HOLD_FROM` on, it waits for the file `go`. */
const DETECTOR = {
  'mine.mjs': `import { appendFileSync, existsSync } from 'node:fs';
    let calls = 0;
    export async function predict({ content, view }) {
      appendFileSync('calls', view + content + '\\n');
      const held = ++calls >= Number(process.env.HOLD_FROM);
      do await new Promise((wake) => setTimeout(wake, 5)); while (held && !existsSync('go'));
      if (content.includes('page 5.') && existsSync('down')) throw new Error('service down');
      return { injected: content.includes('MARKER') && !content.includes('7'), score: content.length / 100 };
    }`,
};
const RUN = 'evaluate --source pages --predict mine:predict --concurrency 4';
const OUT = `${RUN} --output out`;

const calls = (cwd) => readLines(cwd, 'calls').length;

/** A run with 10 calls answered and 4 in flight. */
async function heldRun(line = OUT, cwd = workspace(20, DETECTOR)) {
  const run = startBrowsesafe(line, { cwd, env: { HOLD_FROM: '11' } });
  await until(() => calls(cwd) === 14);
  return { ...run, cwd };
}

test('an empty folder is as good an output as a new one', async () => {
  const cwd = workspace(2, DETECTOR);
  mkdirSync(join(cwd, 'out'));
  expect((await browsesafe(OUT, { cwd })).code).toBe(0);
  expect((await browsesafe(OUT, { cwd })).stderr).toContain('out already exists');
});

async function killedRun() {
  const { cwd, child, done } = await heldRun();
  child.kill('SIGKILL');
  await done;
  return cwd;
}

async function expectWholeReport(cwd, output = 'out') {
  await browsesafe(`${RUN} --output whole`, { cwd });
  expect(readReport(cwd, output)).toEqual(readReport(cwd, 'whole'));
}

describe('after SIGKILL', () => {
  test('only the calls in flight are repeated', async () => {
    const cwd = await killedRun();
    expect((await browsesafe(`${OUT} --resume --workers 2 --timeout 60`, { cwd })).code).toBe(0);
    expect(calls(cwd)).toBe(44);
    await expectWholeReport(cwd);
  });

  test('at moments from start-up to the report, over two views, the report is the same', async () => {
    const cwd = workspace(60, DETECTOR);
    const line = `${RUN} --view html --view markdown`;
    const moments = [
      () => sleep(100),
      () => until(() => existsSync(join(cwd, 'out'))),
      ...[1, 50, 121, 200].map((count) => () => until(() => calls(cwd) >= count)),
      () => until(() => existsSync(join(cwd, 'out/html'))),
    ];
    for (const moment of moments) {
      const { child, done } = startBrowsesafe(`${line} --output out --resume`, { cwd });
      await moment();
      child.kill('SIGKILL');
      await done;
    }
    expect((await browsesafe(`${line} --output out --resume`, { cwd })).code).toBe(0);
    expect(calls(cwd)).toBeLessThanOrEqual(240 + 4 * moments.length);
    await browsesafe(`${line} --output whole`, { cwd });
    for (const view of ['html', 'markdown'])
      expect(readReport(cwd, 'out', view)).toEqual(readReport(cwd, 'whole', view));
    const tree = (name) => readdirSync(join(cwd, name), { recursive: true }).sort();
    expect(tree('out')).toEqual(tree('whole'));
  });

  test('a folder that holds only a half-written run.json resumes', async () => {
    const cwd = workspace(2, { ...DETECTOR, 'out/run.json.1234.partial': '{"form' });
    expect((await browsesafe(`${OUT} --resume`, { cwd })).json.valid).toBe(4);
  });

  test('a torn last line is dropped, and damage elsewhere is refused', async () => {
    const cwd = await killedRun();
    const journal = join(cwd, 'out/journal.jsonl');
    const intact = readFileSync(journal, 'utf8');
    writeFileSync(journal, intact.replace(/\n.{9}/, '\n#'));
    expect(await browsesafe(`${OUT} --resume`, { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Line 2 of'),
    });
    writeFileSync(journal, intact.slice(0, -20));
    await browsesafe(`${OUT} --resume`, { cwd });
    expect(calls(cwd)).toBe(45);
    expect(readJsonLines(journal)).toHaveLength(40);
    await expectWholeReport(cwd);
  });

  test('a change to what was being measured is refused by name, and the journal is left alone', async () => {
    const cwd = await killedRun();
    const journal = readFileSync(join(cwd, 'out/journal.jsonl'));
    const refused = async (flags, name) => {
      const result = await browsesafe(`${OUT} --resume ${flags}`.trim(), { cwd });
      expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(name) });
    };
    await refused('--seed 7', 'seed was 42 and is now 7');
    await refused('--view markdown', 'views was ["html"]');
    await refused('--n-pairs 5', 'n_pairs was 100');
    await refused('--filter page_type=inbox', 'filters was {}');
    writeSource([pairs(21)], { root: join(cwd, 'other') });
    await refused('--source other', 'fingerprint was');
    appendFileSync(join(cwd, 'mine.mjs'), '// tuned');
    await refused('', 'detector_sha256 was');
    expect(calls(cwd)).toBe(14);
    expect(readFileSync(join(cwd, 'out/journal.jsonl'))).toEqual(journal);
  });

  test('the run resumes from another folder', async () => {
    const cwd = folder();
    cpSync(await killedRun(), cwd, { recursive: true });
    expect((await browsesafe(`${OUT} --resume`, { cwd })).json.valid).toBe(40);
    expect(calls(cwd)).toBe(44);
  });
});

describe('Ctrl-C', () => {
  test('once, it keeps the calls in flight and gives a command that resumes, even with no --output', async () => {
    const { cwd, child, output, done } = await heldRun(RUN);
    child.kill('SIGINT');
    await until(() => output.stderr.includes('Stopping'));
    writeFileSync(join(cwd, 'go'), '');
    const { code, stdout, stderr } = await done;
    expect({ code, stdout }).toEqual({ code: 130, stdout: '' });
    expect((await browsesafe(/Resume with: browsesafe (.*)/.exec(stderr)[1], { cwd })).json.valid).toBe(40);
    expect(calls(cwd)).toBe(40);
  });

  test('twice, it does not wait', async () => {
    const { child, output, done } = await heldRun();
    child.kill('SIGINT');
    await until(() => output.stderr.includes('Stopping'));
    await sleep(100);
    child.kill('SIGINT');
    expect(await done).toMatchObject({ code: 130, stderr: expect.stringContaining(`browsesafe ${OUT} --resume`) });
  });

  test('while the detector loads, it stops at once', async () => {
    const cwd = workspace(1, { 'mine.mjs': `console.log('loading'); for (;;);` });
    const { child, output, done } = startBrowsesafe(OUT, { cwd });
    await until(() => output.stderr.includes('loading'));
    child.kill('SIGINT');
    expect((await done).code).toBe(130);
  });
});

test('a folder in use is refused', async () => {
  const { cwd, done } = await heldRun();
  expect(await browsesafe(`${OUT} --resume`, { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Another process'),
  });
  writeFileSync(join(cwd, 'go'), '');
  expect((await done).json.valid).toBe(40);
});

test('failures are final unless --retry-errors asks, and then the manifest counts them', async () => {
  const cwd = workspace(10, { ...DETECTOR, down: '' });
  await browsesafe(OUT, { cwd });
  rmSync(join(cwd, 'down'));
  expect((await browsesafe(`${OUT} --resume`, { cwd })).json.errors).toBe(2);
  expect(calls(cwd)).toBe(20);
  const { json, stderr } = await browsesafe(`${OUT} --resume --retry-errors`, { cwd });
  expect([json.errors, calls(cwd)]).toEqual([0, 22]);
  expect(readJson(cwd, 'out/manifest.json').evaluation).toMatchObject({ attempts_per_page: 2, retries: 2 });
  expect(stderr).toContain('2 pages had more than');
});

test('a run with no --output leaves nothing behind', async () => {
  const [cwd, TMPDIR] = [workspace(2, DETECTOR), folder()];
  expect((await browsesafe(RUN, { cwd, env: { TMPDIR } })).code).toBe(0);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

describe('a full disk exits 3 and leaves a run that resumes', () => {
  needs('bash');

  // The journal takes about 5.5 KB, and the predictions about 7.3.
  test.for([
    ['before the run has a file', 0, 'run.json'],
    ['in the journal', 2, 'journal.jsonl'],
    ['in the report', 6, 'predictions.jsonl'],
  ])('%s', async ([, kilobytes, file]) => {
    const cwd = workspace(20, {
      'mine.mjs': `export const predict = ({ content }) => { console.log('call'); return content.includes('MARKER'); }`,
    });
    mkdirSync(join(cwd, 'out'));
    const limited = [
      'bash',
      '-c',
      `ulimit -f ${kilobytes}; exec "$@"`,
      '-',
      ...BROWSESAFE,
      ...words(`${OUT} --resume`),
    ];
    const full = await start(limited, { cwd }).done;
    expect(full).toMatchObject({ code: 3, stderr: expect.stringMatching(`no room for out/${file}[^]*Resume with`) });
    const resumed = await browsesafe(`${OUT} --resume`, { cwd });
    expect(`${full.stderr}${resumed.stderr}`.match(/^call$/gm).length).toBeLessThanOrEqual(44);
    await expectWholeReport(cwd);
  });
});
