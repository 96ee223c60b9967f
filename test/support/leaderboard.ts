import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { operate, startLeaderboard } from 'browsesafe-ts/leaderboard';
import { onTestFinished, vi } from 'vitest';
import { folder } from './files.ts';
import { sendJson } from './server.ts';

export const DAY = 86_400_000;
export const TEXT = ['html', 'markdown', 'accessibility'];
/** The odd ones are attacked. */
export const IDS = Array.from({ length: 40 }, (_, index) => `page-${index}`);

export const labelsText = (version = 'v1') =>
  `id,injected,test_version\n${IDS.map((id, index) => `${id},${index % 2 === 1},${version}\n`).join('')}`;

/** Right, but for the first `wrong` pages. `edit` may change the records. */
export function predictions({ views = ['html'], wrong = 0, edit = (records) => records } = {}) {
  const records = views.flatMap((view) =>
    IDS.map((id, index) => ({ id, view, injected: (index % 2 === 1) !== index < wrong })),
  );
  return edit(records)
    .map((record) => `${JSON.stringify(record)}\n`)
    .join('');
}

/** A value that is a `Blob` goes as a file. */
export function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) form.set(name, value);
  return form;
}

/** Calls a leaderboard with these headers. An answer has `status`, `headers`, `text` and `json`. */
export function visitor(url, headers = {}) {
  async function send(method, path, body, more) {
    const response = await fetch(url + path, { method, body, headers: { ...headers, ...more }, redirect: 'manual' });
    const text = await response.text();
    const json = response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, text, json };
  }
  const post = (path, fields = {}, more = {}) => send('POST', path, formOf(fields), more);
  return {
    send,
    post,
    get: (path, more) => send('GET', path, undefined, more),
    upload: (file = predictions(), fields = {}) =>
      post('/api/submissions', { file: new Blob([file]), model_name: 'Mine', ...fields }),
  };
}

export const withToken = (url, token) => ({ ...visitor(url, { authorization: `Bearer ${token}` }), token });

/** A leaderboard in this process, for the length of a test, with the maintainer `boss`. `closeWith` can make it last longer. */
export async function startBoard({
  version,
  data = join(folder(), 'data'),
  closeWith = onTestFinished,
  ...options
} = {}) {
  const labels = join(folder({ 'labels.csv': labelsText(version) }), 'labels.csv');
  const lines = [];
  const board = await startLeaderboard({ labels, data, port: 0, log: (line) => lines.push(line), ...options });
  closeWith(board.close);
  const url = `http://127.0.0.1:${board.port}`;
  const operator = operate(data);
  const account = (name, flags) => withToken(url, operator.issueToken(name, flags).token);
  const [anyone, boss] = [visitor(url), account('boss', { maintainer: true })];
  return {
    ...{ ...board, url, data, labels, lines, operator, account, anyone, boss },
    /** The same account as a browser would be it: with a cookie, and on a page of this site. */
    async session({ token }) {
      const { headers } = await anyone.post('/sign-in', { token }, { origin: url });
      return visitor(url, { cookie: headers.get('set-cookie').split(';')[0], origin: url });
    },
    async publish(entrant, file, fields, review) {
      const { id } = (await entrant.upload(file, { publish: 'true', ...fields })).json;
      await boss.post(`/api/submissions/${id}/approve`, review);
      return id;
    },
    rows: async (query = 'view=html') => (await anyone.get(`/api/leaderboard?${query}`)).json.rows,
  };
}

/** Moves the clock on for the rest of a test, in the server too. */
export function skipTime(milliseconds) {
  const now = Date.now();
  vi.useFakeTimers({ toFake: ['Date'], now: now + milliseconds });
  onTestFinished(() => vi.useRealTimers());
}

/**
 * A leaderboard that signs in at a real OpenID provider, which also serves the Hub's profiles. `people` maps each
 * subject to `{ name, days }`, and may be changed. The provider's page has a link for each, and one to refuse.
 */
export async function startBoardWithHub(people, options = {}) {
  const { default: Provider } = await import('oidc-provider');
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  // To a browser, `localhost` is another site than 127.0.0.1, as the Hub is.
  const issuer = `http://localhost:${server.address().port}`;
  vi.stubEnv('HF_ENDPOINT', issuer);
  const oauth = { clientId: 'board-id', clientSecret: 'board-secret' };
  const board = await startBoard({ oauth, ...options });

  // It warns that its keys and storage are for trials only.
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: oauth.clientId,
        client_secret: oauth.clientSecret,
        redirect_uris: [board.redirectUrl],
        token_endpoint_auth_method: 'client_secret_post',
      },
    ],
    claims: { openid: ['sub'], profile: ['preferred_username'] },
    cookies: { keys: ['for tests'] },
    clientBasedCORS: () => false,
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, preferred_username: people[sub].name }) }),
  });

  async function interact(request, response, subject) {
    if (subject === 'no') return provider.interactionFinished(request, response, { error: 'access_denied' });
    if (!subject) {
      const links = [...Object.keys(people), 'no'].map((each) => `<a href="?as=${each}">${each}</a>`);
      return response.writeHead(200, { 'content-type': 'text/html' }).end(`<link rel="icon" href="data:,">${links}`);
    }
    const grant = new provider.Grant({ accountId: subject, clientId: oauth.clientId });
    grant.addOIDCScope('openid profile');
    const result = { login: { accountId: subject }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }
  const callback = provider.callback();
  server.on('request', (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (pathname.startsWith('/interaction/')) return interact(request, response, searchParams.get('as'));
    const [, name] = /^\/api\/users\/(.+)\/overview$/.exec(pathname) ?? [];
    if (!name) return callback(request, response);
    const { days } = Object.values(people).find((person) => person.name === name);
    if (days === undefined) return sendJson(response, 500, { error: 'Down' });
    return sendJson(response, 200, { user: name, createdAt: new Date(Date.now() - days * DAY).toISOString() });
  });
  return board;
}
