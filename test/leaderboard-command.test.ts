import { once } from 'node:events';
import { copyFileSync, existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { operate, startLeaderboard, submit } from 'browsesafe-ts/leaderboard';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { browsesafe, startBrowsesafe, until } from './support/command.ts';
import { folder } from './support/files.ts';
import { formOf, labelsText, predictions, startBoard, withToken } from './support/leaderboard.ts';
import { sendJson, serve } from './support/server.ts';

async function startServer(cwd) {
  const server = startBrowsesafe('leaderboard --labels labels.csv --data board --port 0', { cwd });
  onTestFinished(() => server.child.kill('SIGKILL'));
  await until(() => server.output.stdout.endsWith('}\n'));
  return { ...server, url: JSON.parse(server.output.stdout).url };
}

describe('leaderboard', () => {
  test('what it acknowledged survives SIGKILL, and is in a backup taken while it runs', async () => {
    const cwd = folder({ 'labels.csv': labelsText() });
    const first = await startServer(cwd);
    expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const { token } = (await browsesafe('leaderboard issue-token ada --data board', { cwd })).json;
    const { json } = await withToken(first.url, token).upload();
    first.child.kill('SIGKILL');
    expect((await first.done).stderr).toContain('No one can approve a result yet');

    const ada = withToken((await startServer(cwd)).url, token);
    expect((await ada.get('/api/submissions')).json.rows).toEqual([json]);
    expect((await ada.upload()).json.error.code).toBe('quota_spent');
    expect((await browsesafe('leaderboard --data board backup copy.db', { cwd })).code).toBe(0);
    expect(() => operate(join(cwd, 'board')).backup(join(cwd, 'copy.db'))).toThrow('exists');
    const data = folder();
    copyFileSync(join(cwd, 'copy.db'), join(data, 'leaderboard.db'));
    expect((await withToken((await startBoard({ data })).url, token).get('/api/submissions')).json.rows).toEqual([
      json,
    ]);
  });

  test('SIGTERM lets an upload finish, then exits 0', async () => {
    const cwd = folder({ 'labels.csv': labelsText() });
    const { token } = operate(join(cwd, 'board')).issueToken('ada');
    const { url, child, done } = await startServer(cwd);
    const health = () => fetch(`${url}/health`).then((response) => response.json());
    expect(await health()).toEqual({ status: 'ok' });
    const form = new Response(formOf({ file: new Blob([predictions()]), model_name: 'Late' }));
    const headers = { ...Object.fromEntries(form.headers), authorization: `Bearer ${token}`, expect: '100-continue' };
    const upload = request(`${url}/api/submissions`, { method: 'POST', headers });
    await once(upload, 'continue');
    child.kill('SIGTERM');
    await until(() => health().then(() => false, Boolean));
    const [response] = await once(upload.end(await form.text()), 'response');
    expect(JSON.parse(await text(response)).model_name).toBe('Late');
    expect((await done).code).toBe(0);
  });

  test('the operator lists, promotes, demotes and revokes accounts', async () => {
    const cwd = folder();
    operate(join(cwd, 'board')).issueToken('ada');
    const run = (line) => browsesafe(`leaderboard ${line} --data board`, { cwd });
    expect((await run('promote ada')).json).toMatchObject({ maintainer: true, has_token: true });
    await Promise.all([run('demote ada'), run('revoke Ada')]);
    const [accounts, unknown, bare] = await Promise.all([run('accounts'), run('revoke bob'), run('--port 0')]);
    expect(accounts.json.accounts).toEqual([{ name: 'ada', maintainer: false, has_token: false, submissions: 0 }]);
    expect([unknown.code, unknown.stderr]).toEqual([2, expect.stringContaining('no account "bob"')]);
    expect([bare.code, bare.stderr]).toEqual([2, expect.stringContaining('--labels')]);
    expect(() => operate(join(cwd, 'board')).issueToken('hf:ada')).toThrow('cannot name a new account');
  });

  test('bad settings are named before anything is made', async () => {
    const { labels, port } = await startBoard();
    const data = join(folder(), 'data');
    const start = (options) => startLeaderboard({ labels, data, port: 0, ...options });
    await expect(start({ labels: 'absent.csv' })).rejects.toThrow('absent.csv');
    await expect(start({ url: 'https://example.com/board' })).rejects.toThrow('no path');
    await expect(start({ minF1: 50 })).rejects.toThrow('minF1');
    vi.stubEnv('OAUTH_CLIENT_ID', 'id');
    await expect(start()).rejects.toThrow('OAUTH_CLIENT_SECRET is not set');
    expect(existsSync(data)).toBe(false);
    vi.stubEnv('OAUTH_CLIENT_ID', '');
    await expect(start({ port })).rejects.toMatchObject({
      code: 'server_unavailable',
      message: expect.stringContaining('EADDRINUSE'),
    });
  });
});

describe('submit', () => {
  const file = (content = predictions()) => join(folder({ 'mine.jsonl': content }), 'mine.jsonl');

  test('uploads a file, warns of a view that cannot be published, and is refused a second', async () => {
    const board = await startBoard();
    const env = { BROWSESAFE_LEADERBOARD_TOKEN: `${board.account('ada').token}\r` };
    const path = file(predictions({ views: ['html', 'markdown'], edit: (records) => records.slice(0, -1) }));
    const run = () =>
      browsesafe(['submit', path, '--to', `${board.url}/`, '--publish', '--organisation', 'Läb'], { env });
    const { json, stderr } = await run();
    expect(json).toMatchObject({ model_name: 'mine', organisation: 'Läb', status: 'pending' });
    expect([json.url, json.views.html.f1_valid]).toEqual([`${board.url}/submissions/${json.id}`, 1]);
    expect(stderr).toContain('markdown cannot be published');
    expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('may submit again at') });
  });

  test('checks the file, the fields and the token before it sends anything', async () => {
    const seen = [];
    const { url: to } = await serve((request, response) => sendJson(response, 200, seen.push(request.url)));
    const token = 'bsl_x';
    await expect(submit(file('junk'), { to, token })).rejects.toMatchObject({ code: 'bad_submission' });
    await expect(submit(file(), { to, token, link: 'ftp://example.com' })).rejects.toMatchObject({
      code: 'bad_option',
    });
    await expect(submit(file(), { to })).rejects.toThrow('BROWSESAFE_LEADERBOARD_TOKEN is not set');
    await expect(submit(file(), { to, token: 'hf_secret' })).rejects.toThrow('not a leaderboard token');
    expect(seen).toEqual([]);
  });

  test('spends no quota on a request that could not be granted, and passes on the reason for a refusal', async () => {
    const board = await startBoard({ maxUploadMb: 1 });
    const options = { to: board.url, token: board.account('ada').token };
    const short = file(predictions({ edit: (records) => records.slice(1) }));
    await expect(submit(short, { ...options, publish: true })).rejects.toThrow('decides 39 of 40 pages');
    await expect(submit(file(predictions() + '\n'.repeat(2 ** 20)), options)).rejects.toThrow('limit of 1 MB');
    await expect(submit(file(predictions().replace('page-0', 'x')), options)).rejects.toThrow('unknown id "x"');
    await expect(submit(short, { ...options, token: 'bsl_x' })).rejects.toMatchObject({ code: 'key_rejected' });
    expect((await submit(short, options)).views.html.errors).toBe(1);
  });

  test('names a server that is down, redirects or is something else', async () => {
    let answer = null;
    const { url: to, close } = await serve((_, response) => answer(response));
    const failure = () => submit(file(), { to, token: 'bsl_x' }).catch(({ code, message }) => `${code}: ${message}`);
    answer = (response) => sendJson(response, 200, { hello: 'there' });
    expect(await failure()).toMatch(/^server_unavailable: .* did not answer as a leaderboard/);
    answer = (response) => sendJson(response, 307, {}, { location: '/elsewhere' });
    expect(await failure()).toMatch(/^server_unavailable: .* redirects/);
    close();
    expect(await failure()).toMatch(/^server_unavailable: No answer/);
  });
});
