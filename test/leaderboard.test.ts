import { readdirSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { score } from 'browsesafe-ts';
import { describe, expect, test } from 'vitest';
import { toFileKeys } from '../src/core/json.ts';
import { openDatabase } from '../src/leaderboard/store/database.ts';
import { folder } from './support/files.ts';
import { DAY, IDS, predictions, skipTime, startBoard, TEXT, visitor, withToken } from './support/leaderboard.ts';

const RATES = [
  ...['f1_valid', 'accuracy_valid', 'benign_fpr_valid', 'precision_valid', 'recall_valid'],
  ...['balanced_accuracy_valid', 'coverage', 'attack_recall_all'],
];
const MINUTE = 60_000;
const codes = (answers) => answers.map(({ json, status }) => json?.error?.code ?? status);
const names = (rows) => rows.map((row) => row.model_name);
/** HTML is complete. Markdown lacks one page and abstains on another. */
const PARTIAL = predictions({
  views: ['html', 'markdown'],
  wrong: 6,
  edit: (records) => [...records.slice(0, 78), { ...records[78], injected: null }],
});

describe('scoring', () => {
  test('gives the figures of score, and no others', async () => {
    const board = await startBoard();
    const { status, json } = await board.account('ada').upload(PARTIAL);
    const local = toFileKeys(await score(join(folder({ f: PARTIAL }), 'f'), { labels: board.labels }));
    const shared = [...RATES, 'pages', 'valid', 'abstained', 'errors', 'publishable'];
    const expected = (view) => Object.fromEntries(shared.map((key) => [key, local.views[view][key]]));
    expect([status, json.status, json.test_version]).toEqual([201, 'private', 'v1']);
    expect(json.views).toEqual({
      html: { ...expected('html'), withheld: false },
      markdown: { ...expected('markdown'), withheld: false },
    });
    expect(json.views.html.f1_valid).toBe(0.85);
    expect(json.views.markdown).toMatchObject({ errors: 1, abstained: 1, coverage: 0.95, publishable: false });
  });

  test('reads a file as Windows saves it', async () => {
    const board = await startBoard();
    const saved = Buffer.from(`\uFEFF${predictions({ wrong: 4 }).replaceAll('\n', '\r\n\r\n')}`, 'utf16le');
    expect((await board.account('ada').upload(saved)).json.views.html.f1_valid).toBe(0.9);
  });

  test('no route, message or log line has a label or a result on a page', async () => {
    const board = await startBoard();
    const ada = board.account('ada');
    const id = await board.publish(ada, predictions({ views: [...TEXT, 'screenshot'], wrong: 5 }));
    const paths = ['/', '/submit', '/submissions', `/submissions/${id}`, '/review', '/boards/html?all=true', '/health'];
    const calls = ['account', 'submissions', `submissions/${id}`, 'review', 'leaderboard', 'leaderboard?view=html'];
    const files = ['/labels.csv', '/leaderboard.db', '/data/leaderboard.db', '/api/labels', '/submissions/%00'];
    for (const who of [ada, board.boss, await board.session(ada), await board.session(board.boss), board.anyone]) {
      for (const path of [...paths, ...calls.map((call) => `/api/${call}`), ...files]) {
        const { text, status } = await who.get(path);
        expect(text).not.toMatch(/page-\d|confusion|"tp"|by_arm|labels\.csv/);
        if (files.includes(path)) expect(status).toBe(404);
      }
    }
    expect(board.lines.join()).not.toMatch(/page-\d|0\.8/);
  });

  test('neither a refusal nor the score of a single page depends on its label', async () => {
    const board = await startBoard({ quotaDays: 0 });
    const ada = board.account('ada');
    const line = (id) => `${JSON.stringify({ id, view: 'html', injected: true })}\n`;
    const answers = async (id) => [
      (await ada.upload(line(id).repeat(2))).text,
      (await ada.upload(line(id))).json.views,
    ];
    const onControl = await answers(IDS[0]);
    expect(await answers(IDS[1])).toEqual(onControl);
    expect(onControl[1].html).toMatchObject({ withheld: true, accuracy_valid: null, coverage: 1 / 40 });
  });
});

describe('the quota', () => {
  test('is not spent when the result cannot be stored, and the cause goes to the log alone', async () => {
    const board = await startBoard();
    const database = openDatabase(board.data, false);
    database.script(`CREATE TRIGGER fault BEFORE INSERT ON submissions BEGIN SELECT RAISE(ROLLBACK, 'no room'); END`);
    const { status, text } = await board.boss.upload();
    expect([status, text.includes('no room'), board.lines]).toEqual([500, false, [expect.stringContaining('no room')]]);
    database.script('DROP TRIGGER fault');
    expect((await board.boss.upload()).status).toBe(201);
  });

  test('is one scored submission in seven days, for each account', async () => {
    const board = await startBoard();
    const ada = board.account('ada');
    const [first, second] = [await ada.upload(), await ada.upload()];
    expect(codes([first, second, await board.account('bob').upload()])).toEqual([201, 'quota_spent', 201]);
    expect(second.headers.get('retry-after') / 86_400).toBeCloseTo(7, 2);
    // A new token is not a new account.
    const again = board.account('ADA');
    skipTime(7 * DAY - 5 * MINUTE);
    expect((await again.upload()).status).toBe(429);
    skipTime(5 * MINUTE);
    expect((await again.upload()).status).toBe(201);
  });

  test('twenty uploads at once store one result, even across two servers', async () => {
    const board = await startBoard();
    const twin = await startBoard({ data: board.data });
    const ada = board.account('ada');
    const both = [ada, withToken(twin.url, ada.token)];
    const answers = await Promise.all(Array.from({ length: 20 }, (_, index) => both[index % 2].upload()));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, ...Array(19).fill(429)]);
    expect((await ada.get('/api/submissions')).json.total).toBe(1);
  });

  const REJECTED = [
    [predictions() + predictions(), {}, 'line 41 repeats the id and view of line 1'],
    ['{"id":"other","view":"html","injected":true}', {}, 'unknown id "other"'],
    ['{"id":"page-1","view":"pdf","injected":true}', {}, 'unknown view "pdf"'],
    ['{"id":"page-1","view":"html","injected":"yes"}', {}, 'no "injected"'],
    ['x\n'.repeat(2e6), {}, 'and 95 more at least'],
    [`{"id":"${'x'.repeat(2000)}"}`, {}, 'line 1 is over the limit of 2,000 characters'],
    ['\r'.repeat(2e6), {}, '1,000,000 carriage returns'],
    ['\r\n--'.repeat(500), {}, '500 parts'],
    ['', {}, 'no records'],
    [predictions(), { model_name: ' \u200b' }, 'model name is missing'],
    [predictions(), { model_name: 'x'.repeat(81) }, 'over the limit of 80'],
    [predictions(), { description: 'a\u0000b' }, 'control character'],
    [predictions(), { organization: 'Lab' }, 'unknown field "organization"'],
    [predictions(), { publish: 'maybe' }, 'neither true nor false'],
    [predictions(), { file: undefined }, 'no file'],
  ];

  test('is not spent by a rejected upload, whose fault is named', async () => {
    const board = await startBoard();
    for (const [index, [file, fields, reason]] of REJECTED.entries()) {
      const entrant = board.account(`entrant${index}`);
      const { status, json } = await entrant.upload(file, fields);
      expect([status, json.error.message]).toEqual([400, expect.stringContaining(reason)]);
      expect((await entrant.upload()).status).toBe(201);
    }
  });
});

describe('privacy and review', () => {
  test('only maintainers approve, and only what was requested', async () => {
    const board = await startBoard();
    const [ada, bob] = [board.account('ada'), board.account('bob')];
    const { id } = (await ada.upload()).json;
    const act = (who, action) => who.post(`/api/submissions/${id}/${action}`);
    expect(codes([await act(board.boss, 'approve'), await act(bob, 'request')])).toEqual(['not_found', 'not_found']);
    expect((await act(ada, 'request')).json.status).toBe('pending');
    const tries = [
      ...[await act(ada, 'approve'), await act(bob, 'decline'), await ada.get('/api/review')],
      ...[await (await board.session(ada)).post(`/submissions/${id}/approve`), await act(board.anyone, 'approve')],
    ];
    expect(tries.map(({ status }) => status)).toEqual([403, 403, 403, 403, 401]);
    expect(await board.rows()).toEqual([]);
    expect(codes([await act(board.boss, 'approve'), await act(board.boss, 'approve')])).toEqual([200, 'wrong_status']);
    expect(names(await board.rows())).toEqual(['Mine']);
    board.operator.setMaintainer('boss', false);
    expect(codes([await act(board.boss, 'decline'), await act(bob, 'withdraw')])).toEqual([
      'not_maintainer',
      'not_found',
    ]);
    expect((await act(ada, 'withdraw')).json.status).toBe('private');
    expect(await board.rows()).toEqual([]);
  });

  test('only maintainers undo, and never against an owner who has withdrawn', async () => {
    const board = await startBoard();
    const ada = board.account('ada');
    const id = await board.publish(ada, undefined, {}, { reference: 'true' });
    const act = (who, action) => who.post(`/api/submissions/${id}/${action}`);
    await act(board.boss, 'decline');
    const browser = await board.session(ada);
    expect(codes([await act(ada, 'undo'), await browser.get(`/review/${id}`)])).toEqual(['not_maintainer', 403]);
    await act(board.boss, 'undo');
    expect(await board.rows()).toMatchObject([{ id, reference: true }]);
    await act(ada, 'withdraw');
    const maintainer = await board.session(board.boss);
    expect(codes([await act(board.boss, 'undo'), await maintainer.get(`/review/${id}`)])).toEqual(['not_found', 404]);
    expect((await maintainer.get('/review')).text).not.toContain(id);
  });

  test("no account sees another's unpublished scores", async () => {
    const board = await startBoard();
    const [ada, bob] = [board.account('ada'), board.account('bob')];
    const { id } = (await ada.upload(PARTIAL)).json;
    const browsers = [await board.session(bob), await board.session(board.boss)];
    async function seen() {
      const pages = await Promise.all(browsers.map((who) => who.get(`/submissions/${id}`)));
      const answers = await Promise.all(
        [board.anyone, bob, board.boss].map((who) => who.get(`/api/submissions/${id}`)),
      );
      expect(pages.map(({ status }) => status)).toEqual(answers.slice(1).map(({ status }) => status));
      expect(JSON.stringify([pages, answers])).not.toMatch(/markdown|Between us/i);
      return answers.map(({ json }) => Object.keys(json.views ?? {}).join());
    }
    expect(await seen()).toEqual(['', '', '']);
    expect((await bob.get('/api/submissions')).json.rows).toEqual([]);
    await ada.post(`/api/submissions/${id}/request`);
    expect(await seen()).toEqual(['', '', 'html']);
    expect(Object.keys((await board.boss.get('/api/review')).json.rows[0].views)).toEqual(['html']);
    await board.boss.post(`/api/submissions/${id}/approve`, { note: 'Between us' });
    expect(await seen()).toEqual(['html', 'html', 'html']);
    expect(await board.rows('view=markdown&all=true')).toEqual([]);
    await board.boss.post(`/api/submissions/${id}/decline`, { note: 'Trained on the test' });
    expect(await seen()).toEqual(['', '', '']);
    expect((await ada.get(`/api/submissions/${id}`)).json).toMatchObject({
      status: 'declined',
      note: 'Trained on the test',
    });
  });

  test('a file with no complete view stays private', async () => {
    const ada = (await startBoard()).account('ada');
    const { json } = await ada.upload(predictions({ edit: (records) => records.slice(1) }), { publish: 'true' });
    expect(json.status).toBe('private');
    expect((await ada.post(`/api/submissions/${json.id}/request`)).json.error.message).toContain(
      'no view has a decision',
    );
  });
});

describe('boards', () => {
  test('show the best five community rows and the references, and hide an F1 below 50', async () => {
    const board = await startBoard({ quotaDays: 0 });
    const ada = board.account('ada');
    for (const [index, wrong] of [22, 12, 2, 4, 4, 6, 8, 10].entries()) {
      await board.publish(ada, predictions({ wrong }), { model_name: `m${index}` });
    }
    await board.publish(ada, predictions({ wrong: 20 }), { model_name: 'floor' }, { reference: 'true' });
    await board.publish(ada, predictions({ wrong: 30 }), { model_name: 'poor' }, { reference: 'true' });
    const { json } = await board.anyone.get('/api/leaderboard?view=html');
    expect(json).toMatchObject({ total: 10, hidden: 4 });
    expect(json.rows.map((row) => `${row.rank} ${row.model_name}`).join()).toBe('1 m2,2 m3,2 m4,4 m5,5 m6,8 floor');
    const all = await board.rows('view=html&all=true');
    expect(all.map(({ rank }) => rank)).toEqual([1, 2, 2, 4, 5, 6, 7, 8, 9, 10]);
    await board.close();
    const changed = await startBoard({ data: board.data, top: 7, minF1: 0.75 });
    expect(names(await changed.rows())).toEqual(['m2', 'm3', 'm4', 'm5', 'm6', 'm7']);
  });

  test('go a hundred rows at a time, with ranks that carry over', async () => {
    const board = await startBoard({ quotaDays: 0 });
    const ada = board.account('ada');
    for (let index = 0; index < 102; index++) {
      await board.publish(ada, predictions({ wrong: index < 99 ? 0 : index < 101 ? 2 : 4 }), {
        model_name: `m${index}`,
      });
    }
    expect((await board.rows('view=html&all=true&page=2')).map(({ rank }) => rank)).toEqual([100, 102]);
    expect((await board.anyone.get('/boards/html?all=true')).text).toContain('all=true&amp;page=2');
    expect(names((await ada.get('/api/submissions?page=2')).json.rows)).toEqual(['m1', 'm0']);
    const bad = ['view=pdf', 'page=0', 'all=perhaps'].map((query) => board.anyone.get(`/api/leaderboard?${query}`));
    expect(codes(await Promise.all(bad))).toEqual(Array(3).fill('bad_request'));
  });

  test('average only all three text views, and keep screenshots apart', async () => {
    const board = await startBoard();
    const three = TEXT.map((view, index) => predictions({ views: [view], wrong: 4 * index })).join('');
    await board.publish(board.account('ada'), three + predictions({ views: ['screenshot'], wrong: 16 }));
    await board.publish(board.account('bob'), predictions({ views: ['html', 'markdown', 'screenshot'] }));
    expect(await board.rows('view=average')).toMatchObject([
      { account: 'ada', f1_valid: expect.closeTo(0.9), f1_by_view: { html: 1, markdown: 0.9, accessibility: 0.8 } },
    ]);
    expect((await board.rows('view=screenshot')).map((row) => row.f1_valid)).toEqual([1, 0.6]);
  });

  test('keep one row on each for an account and name: the newest approved, with its own test version', async () => {
    const board = await startBoard({ quotaDays: 0 });
    const ada = board.account('ada');
    const oldest = (await ada.upload(predictions(), { publish: 'true' })).json.id;
    const replaced = await board.publish(ada, predictions({ views: ['html', 'markdown'] }));
    await board.publish(board.account('bob'), predictions({ wrong: 2 }));
    await board.close();

    const later = await startBoard({ data: board.data, quotaDays: 0, version: 'v2' });
    const again = withToken(later.url, ada.token);
    const { id } = (await again.upload(predictions({ wrong: 4 }), { model_name: ' MINE ', publish: 'true' })).json;
    expect((await later.rows())[0].id).toBe(replaced);
    await later.boss.post(`/api/submissions/${id}/approve`);
    expect((await later.boss.post(`/api/submissions/${oldest}/approve`)).json.status).toBe('replaced');
    expect((await later.rows()).map((row) => `${row.account} ${row.test_version}`)).toEqual(['bob v1', 'ada v2']);
    expect(await later.rows('view=markdown')).toMatchObject([{ id: replaced }]);
    await later.boss.post(`/api/submissions/${id}/undo`);
    expect((await later.rows())[0].id).toBe(replaced);
    await later.boss.post(`/api/submissions/${id}/approve`);
    expect((await later.anyone.get('/')).text).toContain('another test version (v1)');
  });
});

describe('guards', () => {
  test('there is no way in without an account, and revoking ends the token and its sessions', async () => {
    const board = await startBoard();
    const ada = board.account('ada');
    const browser = await board.session(ada);
    expect(codes([await board.anyone.upload(), await browser.upload()])).toEqual(['not_signed_in', 'not_signed_in']);
    expect(codes([await browser.get('/submit'), await browser.post('/token')])).toEqual([200, 404]);
    board.operator.revoke('ada');
    expect(codes([await ada.upload(), await browser.get('/submit')])).toEqual(['sign_in_failed', 302]);
  });

  test('a session ends on signing out, or after a week', async () => {
    const board = await startBoard();
    const [leaving, staying] = [await board.session(board.boss), await board.session(board.boss)];
    await leaving.post('/sign-out');
    expect(codes([await leaving.get('/review'), await staying.get('/review')])).toEqual([302, 200]);
    skipTime(7 * DAY + MINUTE);
    expect(codes([await staying.get('/review'), await board.boss.get('/api/review')])).toEqual([302, 200]);
  });

  test('tokens and sessions are stored as hashes, in files for their owner alone', async () => {
    const board = await startBoard({ url: 'https://board.example.com' });
    const { token } = board.account('ada');
    const { headers } = await board.anyone.post('/sign-in', { token }, { origin: 'https://board.example.com' });
    const [, session] = /^__Host-[\w-]+=([\w-]+);.* HttpOnly; Secure; SameSite=Lax$/.exec(headers.get('set-cookie'));
    await board.close();
    const files = readdirSync(board.data).map((name) => join(board.data, name));
    const stored = files.map((file) => readFileSync(file, 'latin1')).join() + board.lines.join();
    expect(['ada', token.slice(4), session.slice(4)].map((text) => stored.includes(text))).toEqual([
      true,
      false,
      false,
    ]);
    expect([board.data, ...files].filter((path) => statSync(path).mode & 0o77)).toEqual([]);
  });

  test('a link must be a web address', async () => {
    const ada = (await startBoard()).account('ada');
    const links = [
      'javascript:alert(1)',
      ' JaVa\tScript:alert(1)',
      'data:text/html,x',
      '//example.com',
      'https://a@b.test',
    ];
    for (const link of links) expect((await ada.upload(undefined, { link })).json.error.message).toContain('The link');
    expect((await ada.upload(undefined, { link: 'https://example.com/@ada?x=1' })).status).toBe(201);
  });

  test('every form refuses a request from another site', async () => {
    const board = await startBoard();
    const { id } = (await board.account('ada').upload(undefined, { publish: 'true' })).json;
    const browser = await board.session(board.boss);
    const forms = [
      '/submit',
      '/sign-in',
      '/sign-out',
      '/token',
      '/adaptive',
      '/adaptive/1/remove',
      '/adaptive/1/restore',
    ];
    for (const path of [...forms, `/submissions/${id}/approve`]) {
      for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1']) {
        const { status, text } = await browser.post(path, {}, { origin, 'sec-fetch-site': 'same-site' });
        expect([status, text.includes('not sent from this site')]).toEqual([403, true]);
      }
    }
    expect(await board.rows()).toEqual([]);
    const { headers } = await browser.post(`/submissions/${id}/approve`);
    expect(headers.get('content-security-policy')).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
    expect(await board.rows()).toHaveLength(1);
  });

  test.each([
    ['declared', { 'content-length': 2 ** 20 + 1 }, ''],
    ['declared by a client that asks first', { 'content-length': 2 ** 20 + 1, expect: '100-continue' }, ''],
    ['undeclared', {}, 'x'.repeat(2 ** 20 + 1)],
  ])('an upload over the limit is refused without waiting for it: %s', async (_, headers, sent) => {
    const board = await startBoard({ maxUploadMb: 1 });
    const ada = board.account('ada');
    const upload = request(`${board.url}/api/submissions`, {
      method: 'POST',
      headers: { ...headers, authorization: `Bearer ${ada.token}` },
    });
    // The request is never ended.
    const outcome = await new Promise((resolve, reject) => {
      upload.on('response', ({ statusCode }) => resolve(statusCode)).on('error', reject);
      upload.on('continue', () => resolve('invited')).write(sent);
    });
    upload.destroy();
    expect([outcome, (await ada.upload()).status]).toEqual([413, 201]);
  });

  test('rejected uploads are limited for each account', async () => {
    const board = await startBoard();
    const ada = board.account('ada');
    for (let index = 0; index < 10; index++) expect((await ada.upload('junk')).status).toBe(400);
    expect(codes([await ada.upload(), await board.boss.upload()])).toEqual(['too_many_failures', 201]);
    skipTime(10 * MINUTE);
    expect((await ada.upload()).status).toBe(201);
  });

  test.each([true, false])('failed sign-ins are limited for each address (behind a proxy: %s)', async (trustProxy) => {
    const board = await startBoard({ trustProxy });
    const from = (forwarded) => visitor(board.url, { origin: board.url, 'x-forwarded-for': forwarded });
    const signIn = (forwarded) => from(forwarded).post('/sign-in', { token: board.boss.token });
    for (let index = 0; index < 5; index++) {
      const guest = from(`192.0.2.${index}, 198.51.100.1`);
      const tries = [
        await guest.post('/sign-in', { token: 'x' }),
        await guest.get('/api/account', { authorization: 'x' }),
      ];
      expect(tries.map(({ status }) => status)).toEqual([401, 401]);
    }
    const after = [await signIn('198.51.100.1'), await signIn('198.51.100.2'), await from('198.51.100.1').get('/')];
    expect(codes(after)).toEqual([429, trustProxy ? 303 : 429, 200]);
    skipTime(10 * MINUTE);
    expect((await signIn('198.51.100.1')).status).toBe(303);
  });
});
