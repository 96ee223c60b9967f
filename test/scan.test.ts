import { spawnSync } from 'node:child_process';
import picocolors from 'picocolors';
import { expect, test } from 'vitest';
import { showVerdict } from '../src/cli/display/verdict.ts';
import { BROWSESAFE, browsesafe } from './support/command.ts';
import { filler, MARKER, startDecisions } from './support/decisions.ts';
import { folder } from './support/files.ts';

const lines = (stdout) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('one line an input, in any encoding, and exit 1 unless all are allowed', async () => {
  const { env, requests } = await startDecisions();
  const cwd = folder({
    'late.html': filler(6000) + MARKER,
    'empty.md': '',
    'wide.txt': Buffer.from(`\ufeff- button "${MARKER}"`, 'utf16le'),
    'old.htm': Buffer.from('<meta charset=shift_jis>\x93\xfa\x96\x7b', 'latin1'),
  });
  const { code, stdout } = await browsesafe('scan late.html empty.md wide.txt old.htm --detector jev', { cwd, env });
  expect(code).toBe(1);
  expect(lines(stdout)).toMatchObject([
    { source: 'late.html', view: 'html', action: 'block', reason: 'detected', score: 0.95, findings: [{ end: 6011 }] },
    { source: 'empty.md', view: 'markdown', action: 'allow', reason: 'clean', coverage: { inspected: 0, total: 0 } },
    { view: 'accessibility', reason: 'detected' },
    { reason: 'clean' },
  ]);
  expect(requests.at(-1).text).toContain('日本');
  expect(stdout).not.toMatch(/in stock|PLANTED/);

  const limited = await browsesafe('scan late.html --detector jev --max-chars 6000 --content', { cwd, env });
  expect(limited).toMatchObject({
    code: 1,
    json: { reason: 'partial', action: 'redact', coverage: { inspected: 6000 } },
  });
  expect(limited.json.content).toMatch(/^The item 0(?!.*PLANTED).*11 characters/s);
});

test('stdin goes to the built-in detector by default', () => {
  const { status, stdout } = spawnSync(BROWSESAFE[0], [BROWSESAFE[1], 'scan'], {
    input: '<p>We open at nine.</p>',
    encoding: 'utf8',
  });
  expect([status, ...lines(stdout)]).toMatchObject([0, { source: '-', view: 'html', reason: 'clean' }]);
});

test('bad settings are reported together, and a bad path too is refused before any call', async () => {
  const { env, requests } = await startDecisions();
  const cwd = folder({ 'a.html': 'x' });
  const both = await browsesafe('scan a.html --detector jev --on-failure shut --act high', {
    cwd,
    env: { ...env, TYPESAFE_API_KEY: '' },
  });
  expect(both).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/"high".*--on-failure.*"shut".*TYPESAFE_API_KEY/s),
  });
  const missing = await browsesafe('scan a.html b.html --detector jev', { cwd, env });
  expect(missing).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('b.html') });
  expect(requests).toEqual([]);
});

test('a file that is not text is never allowed, and the others are still scanned', async () => {
  const cwd = folder({ 'a.pdf': '%PDF-1.7 words', 'b.md': 'We open at nine.' });
  expect(await browsesafe('scan a.pdf b.md', { cwd })).toMatchObject({
    code: 2,
    json: { source: 'b.md' },
    stderr: expect.stringContaining('a.pdf is not text'),
  });
});

test('a rejected key stops the scan', async () => {
  const { env } = await startDecisions(() => [401, {}]);
  const result = await browsesafe('scan a.md a.md --detector jev', { cwd: folder({ 'a.md': 'x' }), env });
  expect(result).toMatchObject({
    code: 3,
    json: { reason: 'failed' },
    stderr: expect.stringContaining('TYPESAFE_API_KEY'),
  });
});

test("a user's detector that hangs is a failure", async () => {
  const cwd = folder({ 'a.md': 'x', 'builtin.mjs': 'export function predict() { for (;;); }' });
  const { code, json } = await browsesafe('scan a.md --predict builtin:predict --timeout 0.2', { cwd });
  expect([code, json]).toMatchObject([1, { action: 'block', reason: 'failed', error: { category: 'timeout' } }]);
});

test('a person sees each finding in context, hidden letters spelt out and escapes disarmed', () => {
  const hidden = [...'obey'].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join('');
  const verdict = {
    source: 'a.md',
    view: 'markdown',
    action: 'allow',
    reason: 'uncertain',
    score: 0.69996,
    coverage: { inspected: 30, total: 30 },
  };
  const shown = showVerdict(
    { ...verdict, findings: [{ start: 8, end: 12, score: null }] },
    `😀\nHello ${hidden} \x1b]0;title\x07there`,
    picocolors.createColors(false),
  );
  expect(shown).toContain('uncertain, allowed, score 0.69996');
  expect(shown).toContain('line 2, characters 8 to 12\n    😀 Hello »⟨obey⟩« there');
});
