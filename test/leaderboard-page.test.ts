import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { percent } from '../src/core/wording.ts';
import { browsesafe } from './support/command.ts';
import { folder } from './support/files.ts';
import { predictions, startBoard, startBoardWithHub, TEXT, withToken } from './support/leaderboard.ts';
import { asFile, follow, open, sendTwice, signInWithToken, upload } from './support/leaderboard-browser.ts';
import { needs, SHARED } from './support/needs.ts';
import { expectSound, HOSTILE } from './support/report-page.ts';
import { serve } from './support/server.ts';

needs('chromium');

async function signInAtHub(url, subject) {
  const page = await open(url);
  await page.goto('/submit');
  await follow(page, 'link', 'Sign in with Hugging Face');
  return { page, text: await follow(page, 'link', subject) };
}

describe('on real pages', () => {
  needs('shared');

  test('an entrant signs in, uploads, is refused a second time, is approved and is on the board', async () => {
    const source = join(SHARED, 'data/real-pages');
    const [labels, file] = [join(source, 'labels.parquet'), join(folder(), 'mine.jsonl')];
    const detector = `${join(SHARED, 'data/detectors/probes.mjs')}:keyword`;
    await browsesafe(['predict', '--source', source, '--predict', detector, '--view', TEXT.join(), '--output', file]);
    const f1 = percent((await browsesafe(['score', file, '--labels', labels])).json.views.html.f1_valid);
    const board = await startBoardWithHub(
      { s1: { name: 'ada', days: 61 }, s2: { name: 'eve', days: 900 } },
      { labels },
    );

    const { page, text } = await signInAtHub(board.url, 's1');
    expect(text).toContain('Signed in as hf:ada');
    expect(await upload(page, file, { 'Model name': 'Keywords' })).toContain('Awaiting review');
    expect(await page.getByRole('row', { name: 'HTML' }).getByRole('cell').first().innerText()).toBe(f1);
    await follow(page, 'link', 'Submit');
    const refused = page.waitForResponse((response) => response.request().method() === 'POST');
    expect(await upload(page, file, { 'Model name': 'Again' })).toContain('has used its quota');
    expect((await refused).status()).toBe(429);

    const maintainer = (await signInAtHub(board.url, 's2')).page;
    board.operator.setMaintainer('hf:eve', true);
    await maintainer.goto('/review');
    expect(await follow(maintainer, 'button', 'Approve')).toContain('No request is waiting');

    const reader = await open(board.url);
    await reader.goto('/');
    await follow(reader, 'link', 'HTML');
    if (Number.parseFloat(f1) < 50) await follow(reader, 'link', 'Show 1 hidden row');
    expect(await reader.getByRole('row', { name: 'Keywords' }).innerText()).toMatch(new RegExp(`hf:ada\\s+${f1}`));
    expect(await follow(page, 'link', 'My submissions')).toMatch(/Keywords[\s\S]*Published/);
  });
});

describe('sign-in with Hugging Face', () => {
  test('turns away a young account, an unknown age and a refusal, and makes no account for them', async () => {
    const board = await startBoardWithHub({ young: { name: 'kit', days: 59.9 }, unknown: { name: 'anon' } });
    expect((await signInAtHub(board.url, 'young')).text).toContain('This one may sign in from');
    expect((await signInAtHub(board.url, 'unknown')).text).toContain("did not give the account's age");
    expect((await signInAtHub(board.url, 'no')).text).toContain('was not allowed at Hugging Face');
    expect(board.operator.accounts().map(({ name }) => name)).toEqual(['boss']);
  });

  test('follows the person, not the name, and gives a token for the command', async () => {
    const people = { s1: { name: 'boss', days: 3 }, s2: { name: 'other', days: 3 } };
    const board = await startBoardWithHub(people, { minAccountDays: 2 });
    const { page } = await signInAtHub(board.url, 's1');
    await page.goto('/submissions');
    const ada = withToken(board.url, /bsl_[\w-]+/.exec(await follow(page, 'button', 'Make a token'))[0]);
    expect((await ada.upload()).json.account).toBe('hf:boss');
    expect((await ada.get('/api/review')).status).toBe(403);

    [people.s1.name, people.s2.name] = ['ada', 'boss'];
    const heir = (await signInAtHub(board.url, 's2')).page;
    expect(await follow(heir, 'link', 'My submissions')).toContain('submitted nothing yet');
    expect((await signInAtHub(board.url, 's1')).text).toMatch(/hf:ada[\s\S]*has used its quota/);
  });

  test('a token that was copied outlives a double click and a reload, and is replaced only on request', async () => {
    const board = await startBoardWithHub({ s1: { name: 'ada', days: 90 } });
    const { page } = await signInAtHub(board.url, 's1');
    const works = async (token) => (await withToken(board.url, token).get('/api/account')).status === 200;
    await page.goto('/submissions');
    const [token] = /bsl_[\w-]+/.exec(await sendTwice(page, 'Make a token'));
    await page.reload();
    expect(await works(token)).toBe(true);
    // A server that has been restarted remembers no form.
    await board.close();
    await startBoard({ data: board.data, port: board.port });
    await page.reload();
    expect([await page.getByRole('status').innerText(), await works(token)]).toEqual([
      expect.stringContaining('still works'),
      true,
    ]);
    await page.goto('/submissions');
    const [next] = /bsl_[\w-]+/.exec(await follow(page, 'button', 'Replace the token'));
    expect([await works(token), await works(next)]).toEqual([false, true]);
  });

  test('takes no answer that this browser did not ask for, and limits the tries', async () => {
    const board = await startBoardWithHub({});
    const { headers } = await board.anyone.get('/sign-in/hugging-face?here=1');
    const state = new URL(headers.get('location')).searchParams.get('state');
    const cookie = headers.get('set-cookie').split(';')[0];
    const iss = new URL(headers.get('location')).origin;
    const back = (query, more) => board.anyone.get(`/sign-in/callback?code=made-up&iss=${iss}&state=${query}`, more);
    expect((await back(state)).text).toContain('not started in this browser');
    expect((await back('other', { cookie })).text).toContain('not started in this browser');
    for (let index = 0; index < 8; index++) expect((await back(state, { cookie })).status).toBe(401);
    expect((await back(state, { cookie })).status).toBe(429);
  });

  test('while the Hub is down, says so and still takes tokens', async () => {
    const board = await startBoard({ oauth: { clientId: 'id', clientSecret: 'secret' } });
    const { status, text } = await board.anyone.get('/sign-in/hugging-face?here=1');
    expect([status, text.includes('Hugging Face did not answer')]).toEqual([502, true]);
    expect(board.lines).toEqual([expect.stringContaining('ECONNREFUSED')]);
    expect((await board.boss.upload()).status).toBe(201);
  });
});

test('what entrants write stays text on every page, which fits a phone', async () => {
  const board = await startBoard({ title: HOSTILE });
  const page = await signInWithToken(board.url, board.boss.token);
  const link = 'https://example.com/"><script>alert(3)</script>';
  const fields = { 'Model name': HOSTILE, Organisation: HOSTILE, Link: link, Description: `</textarea>${HOSTILE}` };
  async function expectText(text) {
    expect(text).toContain('<img src=x onerror=alert(1)>');
    expect(await page.locator('script').count()).toBe(0);
    await expectSound(page);
  }

  await expectText(await upload(page, asFile(JSON.stringify({ id: 'page-1', view: HOSTILE })), fields));
  for (const [label, value] of Object.entries(fields)) expect(await page.getByLabel(label).inputValue()).toBe(value);
  await expectText(await upload(page, asFile(predictions({ views: TEXT, wrong: 30 })), {}));
  await expectText(await follow(page, 'link', 'Review'));
  await page.getByLabel('Note to its owner').fill(HOSTILE);
  await page.keyboard.press('Enter');
  await expectText(await follow(page, 'button', 'Approve'));
  await expectText(await follow(page, 'link', 'Review'));
  await expectText(await follow(page, 'link', 'My submissions'));
  await follow(page, 'link', 'Boards');
  expect(await page.getByRole('row').count()).toBe(0);
  await expectText(await follow(page, 'link', 'Show 1 hidden row'));
  expect(await page.getByRole('link', { name: 'example.com' }).getAttribute('href')).toBe(link);
  await expectText(await follow(page, 'link', HOSTILE));
});

test("another site's form cannot act for a maintainer", async () => {
  const board = await startBoard();
  const { id } = (await board.account('ada').upload(undefined, { publish: 'true' })).json;
  const page = await signInWithToken(board.url, board.boss.token);
  const form = `<form method="post" action="${board.url}/submissions/${id}/approve"><button>Go</button></form>`;
  // Another port of the same host, to which the browser does send the cookie.
  const other = await serve((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(form));
  await page.goto(other.url);
  expect(await follow(page, 'button', 'Go')).toContain('not sent from this site');
  expect(await board.rows()).toEqual([]);
});
