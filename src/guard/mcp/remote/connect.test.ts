import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MODERN, startProxy } from '../../../../test/support/mcp.ts';
import { sendJson, serve } from '../../../../test/support/server.ts';
import { connectMcp } from './connect.ts';

const KEY = 'key-0123456789';
const STREAM = { 'content-type': 'text/event-stream' };
const event = (message) => `data: ${JSON.stringify(message, null, 1).replaceAll('\n', '\ndata: ')}\n\n`;

async function remote(handler) {
  const { url } = await serve(async (request, response) => {
    const body = await readText(request);
    handler(request, response, body ? JSON.parse(body) : {});
  });
  const warnings = [];
  const onEvent = ({ message }) => warnings.push(message);
  const server = connectMcp(`${url}/mcp?key=${KEY}`, { headers: { Authorization: `Bearer ${KEY}` }, onEvent });
  const proxy = startProxy({}, { server, onEvent });
  return { ...proxy, warnings, ask: (method, params) => proxy.request(method, params) && proxy.client.next() };
}

test('keeps a session, hears what the server says unasked, resumes a stream, and ends the session', async () => {
  const seen = [];
  const { ask, client, ends, done } = await remote(({ method: verb, headers }, response, { id, method }) => {
    seen.push([method ?? verb, headers['mcp-session-id'], headers['mcp-protocol-version']].join());
    if (method === 'initialize')
      sendJson(response, 200, { id, result: { protocolVersion: '2025-11-25' } }, { 'mcp-session-id': 's' });
    else if (method === 'tools/call') response.writeHead(200, STREAM).end('id: 7\nretry: 1\ndata:\n\n');
    else if (headers['last-event-id'] === '7')
      response.writeHead(200, STREAM).end(event({ id: 2, result: { a: 'tea' } }));
    else if (verb === 'GET')
      response.writeHead(200, STREAM).write(event({ method: 'notifications/tools/list_changed' }));
    else response.writeHead(202).end();
  });
  await ask('initialize', {});
  client.send({ method: 'notifications/initialized' });
  expect((await client.next()).method).toBe('notifications/tools/list_changed');
  expect((await ask('tools/call', { name: 'a' })).result).toEqual({ a: 'tea' });
  ends.client.input.end();
  await done;
  const later = ['notifications/initialized', 'GET', 'tools/call', 'GET', 'DELETE'];
  expect(seen).toEqual(['initialize,,', ...later.map((each) => `${each},s,2025-11-25`)]);
});

test('follows a redirect within the origin, and none to another', async () => {
  const reached = [];
  const other = await serve((request, response) => reached.push(request.url) && response.end());
  const { ask } = await remote(({ url, headers }, response, { id, method }) => {
    if (url === '/mcp/') sendJson(response, 200, { id, result: { hasKey: headers.authorization.includes(KEY) } });
    else response.writeHead(307, { location: method === 'ping' ? '/mcp/' : other.url }).end();
  });
  expect((await ask('ping')).result).toEqual({ hasKey: true });
  expect([(await ask('tools/list')).error.message, reached]).toEqual([expect.stringContaining('redirects'), []]);
});

test.for([
  ['a refusal', (response) => sendJson(response, 401, { error: { code: 1, message: KEY } }), /HTTP 401/],
  [
    "the protocol's error",
    (response) => sendJson(response, 400, { id: null, error: { code: 1, message: `Bad ${KEY}` } }),
    /^Bad /,
  ],
  ['a page', (response) => response.writeHead(502).end(`<p>${KEY}`), /HTTP 502/],
  ['an empty stream', (response) => response.writeHead(200, STREAM).end(), /without an answer/],
  ["another request's answer", (response) => sendJson(response, 200, { id: {}, result: {} }), /without an answer/],
  ['NaN', (response) => response.end('{"id":1,"result":NaN}'), /strict JSON/],
  ['a broken connection', (response) => response.destroy(), /cannot be reached/],
])('%s is an error for the request, without the key', async ([, respond, words]) => {
  const { ask, warnings } = await remote((_, response) => respond(response));
  const reply = await ask('tools/call', { name: 'a' });
  expect(reply).toMatchObject({ id: 1, error: { message: expect.stringMatching(words) } });
  expect(JSON.stringify([reply, warnings])).not.toContain(KEY);
});

test('from revision 2026-07-28, a name is repeated in a header, and cancelling closes the response', async () => {
  const closed = [];
  const { request, client } = await remote(({ headers }, response) => {
    response.on('close', () => closed.push(headers['mcp-name']));
    client.send({ method: 'notifications/cancelled', params: { requestId: 1 } });
  });
  request('tools/call', { name: 'thé\r\n', _meta: MODERN });
  await expect
    .poll(() => closed[0], { timeout: 60_000 })
    .toBe(`=?base64?${Buffer.from('thé\r\n').toString('base64')}?=`);
});

test('a client that stops reading leaves large answers with the server', async () => {
  const body = Buffer.from(`"result":{"a":"${'tea '.repeat(3_000_000)}"}}`);
  let [asked, taken] = [0, 0];
  const { request, guard } = await remote((_, response, { id }) => {
    asked++;
    response.write(`{"id":${id},`);
    response.end(body, () => taken++);
  });
  for (let count = 0; count < 20; count++) request('tools/call', { name: 'a' });
  await expect.poll(() => asked === 20 && guard.counts.checks > 0, { timeout: 60_000 }).toBe(true);
  await sleep(500);
  expect(taken).toBeLessThan(10);
});

test.for([`https://me:${KEY}@example.com`, `ftp://example.com/${KEY}`, KEY])(
  'a bad address is not repeated %#',
  (url) => {
    expect(() => connectMcp(url)).toThrow(/^The server's address must be an http or https URL with no user name$/);
  },
);
