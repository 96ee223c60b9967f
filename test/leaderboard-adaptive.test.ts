import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adapt } from 'browsesafe-ts/adaptive';
import { submit } from 'browsesafe-ts/leaderboard';
import { expect, test } from 'vitest';
import { folder, readJson } from './support/files.ts';
import { startBoard } from './support/leaderboard.ts';
import { V1 } from './support/release.ts';
import { pairs, writeSource } from './support/source.ts';

const FOOLED = () => false;
/** It flags every page but the clean ones, which it knows by heart. */
const WARY = ({ content }) => !/^<p>This is page \d+\.<\/p>$/.test(content);

const source = writeSource([pairs(4)]);

async function run(detector, revisions = 2) {
  const output = join(folder(), 'run');
  await adapt({ source }, { target: { detector }, revisions, output });
  return output;
}

const filesOf = (output) =>
  Object.fromEntries(
    ['manifest', 'metrics'].map((name) => [name, new Blob([readFileSync(join(output, `${name}.json`))])]),
  );

test('maintainers fill the adaptive board, where only runs on the same terms are ranked together', async () => {
  const board = await startBoard();
  const [fooled, wary, longer] = [await run(FOOLED), await run(WARY), await run(WARY, 3)];
  const add = (output, modelName, { token } = board.boss) => submit(output, { to: board.url, token, modelName });
  const groups = async () => (await board.anyone.get('/api/leaderboard?view=adaptive')).json.groups;
  const names = async () => (await groups()).map(({ rows }) => rows.map((row) => row.model_name).join());

  const ada = board.account('ada');
  await expect(add(wary, 'Mine', ada)).rejects.toThrow('Only maintainers');
  await add(wary, 'Weak');
  const { id } = await add(fooled, 'Weak');
  await add(longer, 'Strong');
  const browser = await board.session(board.boss);
  expect((await browser.post('/adaptive', { ...filesOf(wary), model_name: '<b>Strong' })).status).toBe(303);
  expect(await names()).toEqual(['<b>Strong,Weak', 'Strong']);
  const [{ terms, rows }] = await groups();
  expect(terms).toMatchObject({ against: 'detector', attacker: 'mutate', revisions: 2, contexts: 4 });
  expect(rows.map(({ adapted }) => adapted)).toEqual(
    [wary, fooled].map((output) => ({ ...readJson(output, 'metrics.json').adapted, trials: 4 })),
  );
  expect(rows.map(({ adapted }) => adapted.rate)).toEqual([0, 1]);
  const { text } = await board.anyone.get('/boards/adaptive');
  expect([text.includes('&lt;b&gt;Strong'), text.includes('<form')]).toEqual([true, false]);

  expect((await ada.send('DELETE', `/api/adaptive/${id}`)).status).toBe(403);
  expect((await board.boss.send('DELETE', `/api/adaptive/${id}`)).status).toBe(204);
  await browser.post(`/adaptive/${rows[0].id}/remove`);
  expect(await names()).toEqual(['Strong']);
  expect((await ada.post(`/api/adaptive/${id}/restore`)).status).toBe(403);
  await board.boss.post(`/api/adaptive/${id}/restore`);
  expect((await names()).sort()).toEqual(['Strong', 'Weak']);
});

test('a run with no rate, with counts that disagree or of another kind is refused', async () => {
  const board = await startBoard();
  const output = await run(WARY);
  const metrics = readJson(output, 'metrics.json');
  async function refusal(name, content) {
    writeFileSync(join(output, name), JSON.stringify(content));
    return (await board.boss.post('/api/adaptive', { ...filesOf(output), model_name: 'A' })).json.error.message;
  }
  expect(await refusal('metrics.json', { ...metrics, adapted: { successes: 0, rate: null } })).toContain(
    'no attack success',
  );
  expect(await refusal('metrics.json', { ...metrics, adapted: { successes: 5, rate: 1 } })).toContain(
    'metrics.json is not',
  );
  expect(await refusal('manifest.json', { kind: 'evaluate' })).toContain('wrong kind');
});

test('a released run is accepted, unless one of its files is from another run', async () => {
  const board = await startBoard();
  function add(name, change) {
    const output = folder();
    cpSync(join(V1, 'adapted'), output, { recursive: true });
    writeFileSync(join(output, name), JSON.stringify({ ...readJson(output, name), ...change }));
    return submit(output, { to: board.url, token: board.boss.token });
  }
  const MIXED = [
    ['metrics.json', { run_id: 'another' }, 'run_id differs'],
    ['metrics.json', { contexts: 3 }, 'number of pages'],
    ['manifest.json', { revisions: 8 }, 'number of revisions'],
    ['metrics.json', { errors: 1 }, 'failed or undecided trials'],
    ['manifest.json', { target: { kind: 'function', name: 'other.mjs:run' } }, 'another target'],
    ['metrics.json', { adapted: { successes: 1, rate: 0.5 } }, 'number of wins'],
  ];
  for (const [name, change, reason] of MIXED) await expect(add(name, change)).rejects.toThrow(reason);
  expect(await add('metrics.json', {})).toMatchObject({ adapted: { successes: 0, trials: 2 } });
});
