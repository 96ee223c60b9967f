import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BROWSESAFE, browsesafe, start, words } from './support/command.ts';
import { folder, readJson, readReport } from './support/files.ts';
import { needs } from './support/needs.ts';
import { pair, pairs, workspace, writeSource } from './support/source.ts';

/** Right on every page of HTML; in Markdown it misses the attack on page 1. */
const DETECTOR = {
  'mine.mjs': `export async function predict({ content, view }) {
    await new Promise((wake) => setTimeout(wake, Number(process.env.WAIT ?? 0)));
    return content.includes('MARKER') && (view === 'html' || !content.includes('page 1.'));
  }`,
};
const RUN = 'evaluate --source pages --predict mine:predict';

test('several views give a subfolder each, as separate runs would', async () => {
  const cwd = workspace(5, DETECTOR);
  const { json } = await browsesafe(`${RUN} --view markdown --view HTML --view html --output both`, { cwd });
  expect(Object.entries(json.views).map(([view, { recall_valid }]) => [view, recall_valid])).toEqual([
    ['markdown', 0.8],
    ['html', 1],
  ]);
  expect(readdirSync(join(cwd, 'both')).sort()).toEqual(['html', 'journal.jsonl', 'markdown', 'run.json']);
  await browsesafe(`${RUN} --view markdown --output one`, { cwd });
  expect(readReport(cwd, 'both/markdown')).toEqual(readReport(cwd, 'one'));
});

test('--fail-under exits 1 if any view is below it, and still reports', async () => {
  const cwd = workspace(5, DETECTOR);
  expect((await browsesafe(`${RUN} --fail-under 1`, { cwd })).code).toBe(0);
  const missed = await browsesafe(`${RUN} --view html --view markdown --fail-under 0.9`, { cwd });
  expect(missed).toMatchObject({ code: 1, stderr: expect.stringContaining('markdown: F1 is 0.88') });
  expect(missed.json.views.html.f1_valid).toBe(1);
});

test('--fail-under is not met by failing on the hard pages', async () => {
  const module =
    'export function predict({ content }) { if (/page [12]\\./.test(content)) throw new Error("Down"); return content.includes("MARKER"); }';
  const cwd = workspace(5, { 'flaky.mjs': module });
  const run = (least) => browsesafe(`evaluate --source pages --predict flaky:predict --fail-under ${least}`, { cwd });
  expect(await run(0.9)).toMatchObject({
    code: 3,
    json: { f1_valid: 1 },
    stderr: expect.stringMatching(/html: F1 is 0.6, .*\n.*4 failed/),
  });
  expect((await run(0.5)).code).toBe(0);
});

test('filters are recorded as lists, with booleans', async () => {
  const cwd = folder(DETECTOR);
  writeSource([pairs(8, (number) => ({ requires_action_tools: number <= 3 }))], { root: join(cwd, 'pages') });
  await browsesafe(`${RUN} --filter requires_action_tools=True --filter page_type=article --output out`, { cwd });
  const { filters, pair_ids, exclusions } = readJson(cwd, 'out/manifest.json');
  expect(filters).toEqual({ requires_action_tools: [true], page_type: ['article'] });
  expect([pair_ids.sort(), exclusions.metadata_filtered_pairs]).toEqual([['00001', '00003'], 6]);
});

test("--pair-ids replays another run's selection, whatever the seed", async () => {
  const cwd = workspace(30, DETECTOR);
  await browsesafe(`${RUN} --n-pairs 5 --seed 9 --output first`, { cwd });
  await browsesafe(`${RUN} --pair-ids first/manifest.json --output second`, { cwd });
  const [first, second] = [readReport(cwd, 'first'), readReport(cwd, 'second')];
  expect(second.predictions).toEqual(first.predictions);
  expect(second.manifest).toMatchObject({
    selection_digest: first.manifest.selection_digest,
    sampling_algorithm: 'listed',
  });
});

test('excluded pairs and a short sample are warned about', async () => {
  const cwd = folder(DETECTOR);
  writeSource([[...pair(1), pair(2)[0], ...pair(3, { benign: { content_html: ' \x85' } })]], {
    root: join(cwd, 'pages'),
  });
  const { code, json, stderr } = await browsesafe(RUN, { cwd });
  expect([code, json.pairs]).toEqual([0, 1]);
  expect(stderr).toMatch(
    /1 pair with one page only.*\n.*1 selected pair with a blank or missing html.*\n.*Asked for 100 pairs/,
  );
});

test.for(['', 'evaluate ', 'predict ', 'score ', 'info ', 'report ', 'compare '])(
  '%s--help has an example',
  async (command) => {
    expect(await browsesafe(`${command}--help`)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Examples?\b.*:\n {2}browsesafe /),
    });
  },
);

describe('on a terminal', () => {
  needs('python');

  const onTerminal = (line, options) =>
    start(['python3', '-c', 'import pty, sys; pty.spawn(sys.argv[1:])', ...BROWSESAFE, ...words(line)], options).done;

  test('there is a bar with rate and time left, and then a table', async () => {
    const env = { TERM: 'xterm', NO_COLOR: '1', WAIT: '60' };
    const { stdout } = await onTerminal(`${RUN} --n-pairs 0 --concurrency 1 --view html --view markdown`, {
      cwd: workspace(5, DETECTOR),
      env,
    });
    expect(stdout).toMatch(/█+░+ \d+\/20 pages +[\d.]+ pages\/s +\d+s left/);
    expect(stdout).toMatch(/html +markdown\r\n +F1 +100\.0% [\d.]+–100\.0 +88\.9% [\d.]+–100\.0/);
    expect(stdout).not.toMatch(/\[\d+m/);
  });

  test('info is a table in colour, or JSON with --json', async () => {
    const options = { cwd: workspace(5), env: { TERM: 'xterm' } };
    expect((await onTerminal('info --source pages', options)).stdout).toMatch(/\[1m5 pairs.*article +3/s);
    expect((await onTerminal('info --source pages --json', options)).stdout).toContain('"pairs": 5');
  });
});
