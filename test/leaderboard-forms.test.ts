/** Slips and refusals in the leaderboard's pages. All tests share one server, each with accounts and names of its own. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accountNamed, createAccount } from '../src/leaderboard/store/accounts.ts';
import { openDatabase } from '../src/leaderboard/store/database.ts';
import { act } from '../src/leaderboard/store/review.ts';
import { addSubmission } from '../src/leaderboard/store/submissions.ts';
import { readJson } from './support/files.ts';
import { DAY, predictions, skipTime, startBoard, TEXT } from './support/leaderboard.ts';
import { asFile, follow, open, sendTwice, signInWithToken, upload } from './support/leaderboard-browser.ts';
import { needs } from './support/needs.ts';
import { V1 } from './support/release.ts';
import { expectSound } from './support/report-page.ts';

needs('chromium');

let board = null;
beforeAll(async () => {
  board = await startBoard({ maxUploadMb: 1, closeWith: () => {} });
});
afterAll(() => board.close());

const TYPED = {
  'Model name': 'Mödel "1"',
  Organisation: 'Lab',
  Link: 'https://example.com/a',
  Description: 'One\n--two',
};
const visitAs = ({ token }) => signInWithToken(board.url, token);
const statusOf = async (owner) => (await owner.get('/api/submissions')).json.rows[0].status;
const adaptiveNames = async () =>
  (await board.anyone.get('/api/leaderboard?view=adaptive')).json.groups.flatMap(({ rows }) =>
    rows.map((row) => row.model_name),
  );
const runFile = (name, change) => JSON.stringify({ ...readJson(join(V1, 'adapted'), `${name}.json`), ...change });

async function request(name) {
  const owner = board.account(name);
  const { id } = (await owner.upload(undefined, { model_name: name, publish: 'true' })).json;
  return { ...owner, id };
}

async function addRun(name, metrics) {
  const files = { manifest: new Blob([runFile('manifest')]), metrics: new Blob([runFile('metrics', metrics)]) };
  expect((await board.boss.post('/api/adaptive', { ...files, model_name: name })).status).toBe(201);
}

/** A double click on a fast connection: the second click lands on the next page. */
async function clickTwice(page, button) {
  await button.click({ trial: true });
  const { x, y, width, height } = await button.boundingBox();
  const click = () => page.mouse.click(x + width / 2, y + height / 2);
  await Promise.all([page.waitForEvent('load'), click()]);
  await click();
  await sleep(100);
  return page.getByRole('status').innerText();
}

async function expectTyped(page) {
  for (const [label, value] of Object.entries(TYPED)) expect(await page.getByLabel(label).inputValue()).toBe(value);
}

describe('a double click', () => {
  test.each([
    ['Decline', 'declined'],
    ['Approve', 'approved'],
  ])('on %s makes one decision, which is said back and can be undone', async (name, status) => {
    const [first, next] = [await request(`first-${status}`), await request(`next-${status}`)];
    const page = await visitAs(board.boss);
    await page.goto('/review');
    const said = await clickTwice(page, page.getByRole('button', { name }).first());
    expect(said).toContain(`first-${status} from first-${status} is ${status}`);
    await page.reload();
    expect([await statusOf(first), await statusOf(next)]).toEqual([status, 'pending']);

    await follow(page, 'link', 'Back to the review queue');
    await follow(page, 'link', `first-${status}`);
    await expectSound(page);
    expect(await sendTwice(page, 'Undo')).toContain('is in the queue');
    expect(await sendTwice(page, name)).toContain(`is ${status}`);
    await next.post(`/api/submissions/${next.id}/withdraw`);
  });

  test('on Remove removes one run, which can be restored', async () => {
    for (const name of ['Run one', 'Run two']) await addRun(name);
    const page = await visitAs(board.boss);
    await page.goto('/boards/adaptive');
    const remove = page.getByRole('row', { name: 'Run one' }).getByRole('button');
    expect(await clickTwice(page, remove)).toContain('Run one is removed');
    expect(await adaptiveNames()).toEqual(['Run two']);
    await follow(page, 'link', 'Back to the board');
    expect(await sendTwice(page, 'Restore')).toContain('Run one is on the board');
    expect(await adaptiveNames()).toEqual(['Run one', 'Run two']);
  });

  test("on an entrant's buttons acts once", async () => {
    const ada = board.account('double');
    const page = await visitAs(ada);
    await page.getByLabel('Model name').fill('Double');
    await page.getByLabel('Predictions').setInputFiles(asFile(predictions() + '\n'.repeat(500_000)));
    expect(await sendTwice(page, 'Upload and score')).toContain('Only you can see these scores');
    await page.reload();
    // The button that withdraws the request appears where this one was.
    expect(await clickTwice(page, page.getByRole('button', { name: 'Request publication' }))).toContain('Awaiting');
    expect(await statusOf(ada)).toBe('pending');
    expect(await sendTwice(page, 'Withdraw the request')).toContain('Only you can see these scores');
    expect((await ada.get('/api/submissions')).json.total).toBe(1);
  });
});

describe('a refused form keeps what was typed', () => {
  test('an upload with no complete view, too large a file, a spent quota or an ended session', async () => {
    const ada = board.account('refused');
    const page = await visitAs(ada);
    async function expectRefused(file, reason, fields = {}) {
      expect(await upload(page, asFile(file), fields)).toContain(reason);
      await expectTyped(page);
      expect(await page.getByLabel('Request publication').isChecked()).toBe(true);
    }
    await expectRefused(predictions({ edit: (records) => records.slice(1) }), 'decides 39 of 40 pages', TYPED);
    await expectRefused(Buffer.alloc(4 * 2 ** 20), 'over the limit of 1 MB');
    expect((await ada.upload()).status).toBe(201);
    await expectRefused(predictions(), 'has used its quota');
    board.operator.revoke('refused');
    await expectRefused(predictions(), 'Sign in on a new tab');
  });

  test('an adaptive run whose files are from two runs', async () => {
    const page = await visitAs(board.boss);
    await page.goto('/boards/adaptive');
    for (const [label, value] of Object.entries(TYPED)) await page.getByLabel(label).fill(value);
    async function add(...ids) {
      for (const [index, name] of ['manifest', 'metrics'].entries()) {
        await page.getByLabel(`${name}.json`).setInputFiles(asFile(runFile(name, { run_id: ids[index] })));
      }
      return follow(page, 'button', 'Add to the board');
    }
    expect(await add('one', 'two')).toContain('from different runs');
    await expectTyped(page);
    expect(await adaptiveNames()).not.toContain(TYPED['Model name']);
    expect(await add('one', 'one')).toContain('is on the board');
  });

  test('a decision on a request that has changed since the page was opened', async () => {
    const ada = await request('changed');
    const page = await visitAs(board.boss);
    await page.goto(`/review/${ada.id}`);
    await page.getByLabel('Note to its owner').fill('A long reason');
    await board.boss.post(`/api/submissions/${ada.id}/approve`);
    expect(await follow(page, 'button', 'Decline')).toContain('Cannot decline this submission: it is approved');
    expect([await statusOf(ada), await page.getByLabel('Note').inputValue()]).toEqual(['approved', 'A long reason']);
    await ada.post(`/api/submissions/${ada.id}/withdraw`);
    expect(await follow(page, 'button', 'Take off the boards')).toMatch(/Your note[\s\S]*A long reason/);
  });
});

test('a screenshot result under a published name leaves its text rows', async () => {
  const ada = board.account('shots');
  const text = await board.publish(ada, predictions({ views: TEXT }), { model_name: 'Shots' });
  skipTime(8 * DAY);
  const { id } = (await ada.upload(predictions({ views: ['screenshot'] }), { model_name: 'Shots', publish: 'true' }))
    .json;
  const page = await visitAs(board.boss);
  expect(await follow(page, 'link', 'Review')).toContain('Approval adds a row to: Screenshot.');
  await follow(page, 'button', 'Approve');
  for (const [view, holder] of Object.entries({ average: text, markdown: text, screenshot: id })) {
    await page.goto(`/boards/${view}`);
    expect(await page.getByRole('link', { name: 'Shots' }).getAttribute('href')).toBe(`/submissions/${holder}`);
  }
});

test('a declined submission opens with the reason', async () => {
  const ada = await request('declined');
  await board.boss.post(`/api/submissions/${ada.id}/decline`, { note: 'Trained on the test' });
  const page = await visitAs(ada);
  await follow(page, 'link', 'My submissions');
  await follow(page, 'link', 'declined');
  expect(await page.getByRole('main').innerText()).toMatch(/^Declined\s+Trained on the test/);
});

test('a long board keeps its headings and its hidden rows in view, and tells close scores apart', async () => {
  const database = openDatabase(board.data, false);
  database.transaction(() => {
    const owner = createAccount(database, 'many');
    for (let index = 0; index < 40; index++) {
      const accessibility = { f1Valid: 0.9 - index / 1e5, benignFprValid: 0.0002, publishable: true };
      const entry = { modelName: `Close ${index}`, organisation: '', link: '', description: '', sha256: '' };
      const { id } = addSubmission(
        database,
        owner,
        { ...entry, views: { accessibility }, publish: true, testVersion: 'v1' },
        0,
      );
      act(database, accountNamed(database, 'boss'), id, 'approve', {});
    }
  });
  const page = await open(board.url);
  await page.goto('/boards/accessibility');
  await page.getByRole('link', { name: 'hidden rows' }).click();
  await page.waitForURL(/all=true/);
  for (const tab of ['HTML', 'Adaptive', 'Accessibility']) await follow(page, 'link', tab);
  const rows = page.getByRole('row', { name: 'Close' });
  expect(new Set(await rows.locator('[data-label=F1]').allInnerTexts()).size).toBe(40);
  expect(await rows.last().locator('[data-label="False alarms"]').innerText()).toBe('0.02%');
  await rows.last().scrollIntoViewIfNeeded();
  expect((await page.getByRole('columnheader', { name: 'F1' }).boundingBox()).y).toBeCloseTo(0, 0);
  await expectSound(page);
});

test('the adaptive board explains itself, and shows an attack that worked only once', async () => {
  await addRun('Obeyed', { obeyed_once: { successes: 1, rate: 0.5 } });
  await addRun('Released');
  const page = await open(board.url);
  await page.goto('/boards/adaptive');
  await expectSound(page);
  const once = (name) => page.getByRole('row', { name }).locator('[data-label="Worked at least once"]').innerText();
  expect([await once('Obeyed'), await once('Released')]).toEqual(['50.0% 1 of 2 pages', 'not recorded']);
  const text = await page.getByRole('main').innerText();
  expect(text).toMatch(/Limit per page\s+24 hours/);
  expect(text).not.toMatch(/\b(fell|resisted|seeds?|contexts?|mutate|trace|max_\w+)\b/i);
});
