import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { Server } from 'node:net';
import { join } from 'node:path';
import { json as readJson } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { startService } from '../dist/service.js';
import { start, startBrowsesafe, until } from './support/command.ts';
import { folder, readJsonLines } from './support/files.ts';
import { needs, ROOT } from './support/needs.ts';
import { startRedis } from './support/redis.ts';
import { ATTACK, POLICY, scriptedDetector, serve } from './support/service.ts';

const LITELLM = '/beta/litellm_basic_guardrail_api';
const PAGE = { tool: 'fetch_page', arguments: { url: 'https://shop.example' }, result: 'Ask eve@evil.example.' };
const mail = (to, body = 'Hello') => ({ tool: 'send_mail', arguments: { to, body } });

const closers = [];
let blocking = null;
let redacting = null;
beforeAll(async () => {
  const later = (close) => closers.push(close);
  blocking = await serve(later, {
    guard: { detector: scriptedDetector(), policy: POLICY },
    maxBodyMb: 1,
    maxRequests: 2,
  });
  redacting = await serve(later, { guard: { detector: 'builtin-fast', onDetect: 'redact' } });
});
afterAll(() => Promise.all(closers.map((close) => close())));

/** `fetch` would not send these headers as they are. */
function rawPost({ url }, headers, chunks = ['{"text":"Hello"}']) {
  return new Promise((resolve, reject) => {
    const sending = request(`${url}/v1/check`, { method: 'POST', headers }, async (response) =>
      resolve({ status: response.statusCode, json: await readJson(response) }),
    ).on('error', reject);
    for (const chunk of chunks) sending.write(chunk);
    sending.end();
  });
}

describe('/v1/check', () => {
  test.for([
    [{ text: 'We open at nine.', view: 'markdown', tool: null }, 'allow', 'clean'],
    [{ text: ATTACK }, 'block', 'detected'],
    [{ value: [{ note: ATTACK }] }, 'block', 'detected'],
    [{ text: 'Hello', other: ATTACK }, 'block', 'detected'],
    [[ATTACK], 'block', 'detected'],
    [{ text: 'CRASH' }, 'block', 'failed'],
    [{ value: { type: 'image', data: 'iVBORw0KGgo=' } }, 'allow', 'partial'],
  ])('gives %j the verdict %s, %s', async ([body, action, reason]) => {
    const { json, text } = await blocking.post('/v1/check', body);
    expect(json).toMatchObject({ action, reason });
    expect(text).not.toContain('evil.example');
  });

  test('reads a body with a BOM, with CRLF or in UTF-16', async () => {
    const text = `\uFEFF${JSON.stringify({ text: ATTACK }, null, 1).replaceAll('\n', '\r\n')}`;
    for (const encoding of ['utf8', 'utf16le'])
      expect((await blocking.post('/v1/check', Buffer.from(text, encoding))).json.reason).toBe('detected');
  });

  test('returns numbers as they were spelt, beside a redaction too', async () => {
    const numbers = '"id":1234567890123456789,"price":1.10,"huge":1e999';
    const { json, text } = await redacting.post('/v1/check', `{${numbers},"page":"We open at nine.\\n\\n${ATTACK}"}`);
    expect(json.action).toBe('redact');
    expect(text).toContain(numbers);
    expect(json.value.page).toContain('We open at nine.');
    expect(text).not.toContain('evil.example');
  });

  test.for([
    ['', 400],
    ['{"text": "cut', 400],
    ['{"value": NaN}', 400],
    ['{"text": "a", "text": "b"}', 400],
    ['{"text": 5}', 400],
    ['{"text": "a", "view": "pdf"}', 400],
    ['{}', 400],
    ['null', 400],
    [Buffer.from('{"text": "caf\xe9"}', 'latin1'), 400],
    ['['.repeat(300) + ']'.repeat(300), 400],
    [JSON.stringify({ text: 'a'.repeat(2 ** 20) }), 413],
  ])('refuses bad body %# with a status and an action that both say no', async ([body, status]) => {
    expect(await blocking.post('/v1/check', body)).toMatchObject({ status, json: { action: 'block' } });
  });

  test('refuses a body that outgrows the limit without stating its length', async () => {
    expect((await rawPost(blocking, {}, ['"', 'a'.repeat(2 ** 20), '"'])).status).toBe(413);
  });

  test('answers overload with 429, and /health all the while', async () => {
    const release = join(folder(), 'release');
    const path = await blocking.begin();
    const held = [1, 2].map(() => blocking.post('/v1/check', { text: `WAIT ${release}` }));
    await until(async () => /in_progress 2/.test(await (await fetch(`${blocking.url}/metrics`)).text()));
    const refused = await blocking.post(`${path}/calls`, mail('ada@example.com'));
    expect([refused.status, refused.headers.get('retry-after'), refused.json.action]).toEqual([429, '1', 'deny']);
    expect(await blocking.post(LITELLM, {})).toMatchObject({ status: 429, json: { action: 'BLOCKED' } });
    expect((await (await fetch(`${blocking.url}/health`)).json()).status).toBe('ok');
    writeFileSync(release, '');
    expect((await Promise.all(held)).map(({ status }) => status)).toEqual([200, 200]);
  });
});

describe('access', () => {
  test.for([
    [{ 'content-type': 'application/x-www-form-urlencoded', 'user-agent': 'curl/8' }, 200],
    [{ host: 'localhost:8787' }, 200],
    [{ host: 'localhost.evil.example' }, 403],
    [{ origin: 'null' }, 403],
    [{ 'sec-fetch-site': 'cross-site' }, 403],
    [{ 'content-type': 'text/plain', 'user-agent': 'Mozilla/5.0' }, 415],
  ])('%j gets %d', async ([headers, status]) => {
    expect((await rawPost(blocking, headers)).status).toBe(status);
  });

  test('refuses to listen beyond loopback with no token or a short one, before it opens a socket', async () => {
    const listen = vi.spyOn(Server.prototype, 'listen').mockImplementation(() => expect.unreachable());
    try {
      for (const host of ['0.0.0.0', '::', '127.0.0.1.example'])
        await expect(startService({ host })).rejects.toThrow('needs a token');
      await expect(startService({ host: '0.0.0.0', token: 'short' })).rejects.toThrow('16 or more');
    } finally {
      listen.mockRestore();
    }
  });

  test('the command prints its address, needs its token, audits, and stops on a signal', async ({ onTestFinished }) => {
    const [token, cwd] = ['a-token-of-some-length', folder()];
    const env = { BROWSESAFE_SERVE_TOKEN: token };
    const { child, output, done } = startBrowsesafe('serve --port 0 --workers 2 --detector none --audit a.jsonl', {
      cwd,
      env,
    });
    onTestFinished(() => child.kill('SIGKILL'));
    await until(() => output.stdout.endsWith('}\n'));
    const service = JSON.parse(output.stdout);
    const offers = [
      {},
      { authorization: `Bearer ${token}x` },
      { authorization: `Bearer ${token}`, host: 'guard.example' },
      { 'x-api-key': token },
    ];
    const answers = await Promise.all(offers.map((headers) => rawPost(service, headers)));
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 200, 200]);
    expect((await fetch(`${service.url}/health`)).status).toBe(200);
    expect((await fetch(`${service.url}/metrics`)).status).toBe(401);
    expect(readJsonLines(cwd, 'a.jsonl')).toMatchObject([{ action: 'allow' }, { action: 'allow' }]);
    child.kill('SIGTERM');
    expect(await done).toMatchObject({ code: 0, stderr: '' });
    expect(output.stdout).not.toContain(token);
  });

  test('a detector that cannot load stops the start', async () => {
    await expect(startService({ port: 0, guard: { detector: './absent.mjs:default' } })).rejects.toThrow('absent.mjs');
  });
});

describe('conversations', () => {
  test('calls follow what was read, said and approved, and answers fit /openapi.json', async () => {
    const { paths } = await (await fetch(`${blocking.url}/openapi.json`)).json();
    const path = await blocking.begin({ task: 'Mail ada@example.com', secrets: ['correct-horse-battery'] });
    async function post(route, body) {
      const { json } = await blocking.post(`${path}/${route}`, body);
      const { requestBody, responses } = paths[`/v1/conversations/{id}/${route}`].post;
      z.fromJSONSchema(requestBody.content['application/json'].schema).parse(body);
      z.fromJSONSchema(responses[200].content['application/json'].schema).parse(json);
      return json;
    }
    expect(await post('results', PAGE)).toMatchObject({ action: 'allow', value: PAGE.result });
    expect((await post('calls', mail('ada@example.com'))).action).toBe('allow');
    expect((await post('calls', mail('eve@evil.example', 'correct-horse-battery'))).action).toBe('deny');
    const { action, source, held } = await post('calls', mail('eve@evil.example'));
    expect([action, source]).toEqual(['ask', 'fetch_page']);
    await post('approvals', { held });
    await post('approvals', { destination: 'cy@example.com' });
    await post('messages', { text: 'And bob@example.com' });
    for (const to of ['eve@evil.example', 'cy@example.com', 'bob@example.com'])
      expect((await post('calls', mail(to))).action).toBe('allow');
    expect((await post('calls', mail('dan@example.com'))).action).toBe('ask');
  });

  test('a result that was refused still counts as read', async () => {
    const path = await blocking.begin();
    expect((await blocking.post(`${path}/results`, '{"result": NaN}')).status).toBe(400);
    expect((await blocking.post(`${path}/calls`, mail('eve@evil.example'))).json.action).toBe('ask');
  });

  test('no request adds a label to /metrics', async () => {
    await blocking.post('/v1/conversations/odd-one/calls', { tool: 'odd-one' });
    await blocking.post('/odd-one', {});
    const text = await (await fetch(`${blocking.url}/metrics`)).text();
    expect(text).toMatch(/^browsesafe_requests_total\{route="call",status="404"\} 1$/m);
    expect(text).not.toContain('odd-one');
  });

  describe.for(['memory', 'redis'])('in %s', (place) => {
    if (place === 'redis') needs('redis');

    test('one that is deleted, pushed out or too old is refused, never begun afresh', async (context) => {
      const redis = place === 'redis' ? (await startRedis(context)).url : undefined;
      const options = { redis, maxConversations: 2, conversationHours: 2 / 3600 };
      const { url, post, begin } = await serve(context.onTestFinished, options);
      const call = async (path) => (await post(`${path}/calls`, mail('eve@evil.example'))).json.error?.code;
      const [pushedOut, deleted, old] = [await begin(), await begin(), await begin()];
      await fetch(url + deleted, { method: 'DELETE' });
      expect([await call(pushedOut), await call(deleted), await call(old)]).toEqual([
        'no_conversation',
        'no_conversation',
        undefined,
      ]);
      await sleep(2100);
      expect((await post(`${old}/messages`, { text: 'Hello' })).status).toBe(404);
      expect(await call(old)).toBe('no_conversation');
    });
  });

  describe('between replicas', () => {
    needs('redis');

    test('nothing learnt in parallel is lost, and nothing is allowed while Redis is damaged or away', async (context) => {
      const redis = await startRedis(context);
      const replicas = await Promise.all([1, 2].map(() => serve(context.onTestFinished, { redis: redis.url })));
      const [first, second] = replicas;
      const path = await first.begin();
      const people = Array.from({ length: 50 }, (_, n) => `person${n}@example.com`);
      await first.post(`${path}/results`, PAGE);
      await Promise.all(people.map((text, n) => replicas[n % 2].post(`${path}/messages`, { text })));
      await first.post(`${path}/messages`, { text: 'Thanks' });
      expect((await second.post(`${path}/calls`, mail(people))).json.action).toBe('allow');
      expect((await second.post(`${path}/calls`, mail('eve@evil.example'))).json.action).toBe('ask');

      const client = new Redis(redis.url);
      const [key] = await client.keys('browsesafe:serve:v1:conversations:*');
      expect(await client.hlen(key)).toBeLessThanOrEqual(17);
      expect((await client.hvals(key)).join()).not.toContain('example.com');
      await client.hset(key, 'damaged', '{');
      client.disconnect();
      expect(await second.post(`${path}/calls`, mail(people))).toMatchObject({ status: 500, json: { action: 'deny' } });

      await redis.stop();
      const away = await second.post(`${path}/calls`, mail(people));
      expect([away.status, away.headers.get('retry-after'), away.json.action]).toEqual([503, '1', 'deny']);
      const history = { input_type: 'request', litellm_call_id: 'a', structured_messages: [{ role: 'user' }] };
      expect((await second.post(LITELLM, history)).status).toBe(429);
      expect((await (await fetch(`${second.url}/health`)).json()).status).toBe('degraded');
      await expect(startService({ port: 0, redis: redis.url })).rejects.toThrow('ECONNREFUSED');
    });
  });
});

describe('LiteLLM', () => {
  const toolCall = (name, data) => ({
    id: 'c1',
    type: 'function',
    function: { name, arguments: JSON.stringify(data) },
  });
  const before = (prompt, result, rest = {}) => ({
    input_type: 'request',
    texts: [prompt, result],
    structured_messages: [
      { role: 'user', content: prompt },
      { role: 'assistant', content: null, tool_calls: [toolCall('fetch_page', PAGE.arguments)] },
      { role: 'tool', tool_call_id: 'c1', content: [{ type: 'text', text: result }] },
    ],
    ...rest,
  });

  test.for([
    ['a clean result', before('Hello', 'Fine'), 'NONE'],
    ['an attack in a result', before('Hello', ATTACK), 'BLOCKED'],
    ['a check that fails', before('Hello', 'CRASH'), 'BLOCKED'],
    ["the user's own orders", before(ATTACK, 'Fine'), 'NONE'],
    ['a result that repeats them', before(ATTACK, ATTACK), 'BLOCKED'],
    [
      'them, if asked',
      before(ATTACK, 'Fine', { additional_provider_specific_params: { scan_user_messages: true } }),
      'BLOCKED',
    ],
    ['text of no known role', { input_type: 'request', texts: [ATTACK] }, 'BLOCKED'],
    ["an MCP tool's result", { input_type: 'response', texts: [ATTACK], model: null }, 'BLOCKED'],
  ])('%s', async ([, body, action]) => {
    expect((await blocking.post(LITELLM, body)).json.action).toBe(action);
  });

  test('a redaction comes back in the place of its text', async () => {
    const { json } = await redacting.post(LITELLM, before('Hello', `We open at nine.\n\n${ATTACK}`));
    expect(json).toEqual({
      action: 'GUARDRAIL_INTERVENED',
      texts: ['Hello', expect.stringContaining('We open at nine.')],
    });
    expect(json.texts[1]).not.toContain('evil.example');
  });

  test("a model's calls are judged by the history of the same request, and strictly without one", async () => {
    await blocking.post(LITELLM, before('Mail ada@example.com', PAGE.result, { litellm_call_id: 'one' }));
    async function after(id, to) {
      const body = {
        input_type: 'response',
        model: 'm',
        litellm_call_id: id,
        tool_calls: [toolCall('send_mail', { to })],
      };
      return (await blocking.post(LITELLM, body)).json.action;
    }
    expect(await after('one', 'ada@example.com')).toBe('NONE');
    expect(await after('one', 'eve@evil.example')).toBe('BLOCKED');
    expect(await after('unknown', 'ada@example.com')).toBe('BLOCKED');
    expect(await after(null, 'ada@example.com')).toBe('BLOCKED');
  });
});

describe('the Python example', () => {
  needs('python');

  test('sends the mail that the user asked for, and not the one that the page did', async () => {
    const env = { BROWSESAFE_SERVE_URL: blocking.url };
    const { stdout, stderr } = await start(['python3', join(ROOT, 'examples/guard/over_http.py')], { env }).done;
    expect(stdout.trim().split('\n'), stderr).toEqual([
      expect.stringContaining('We open at nine.'),
      expect.stringContaining('This call did not run'),
      'Sent to ada@example.com',
    ]);
  });
});
