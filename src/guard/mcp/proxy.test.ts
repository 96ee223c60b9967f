import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { folder } from '../../../test/support/files.ts';
import { ATTACK, MODERN, startProxy, text } from '../../../test/support/mcp.ts';
import { ROOT } from '../../../test/support/needs.ts';
import { parseExactly, stringify } from '../../core/exact-json.ts';
import { createGuard } from '../create-guard.ts';
import { proxyMcp } from './proxy.ts';

const CALL = ['tools/call', { name: 'edit_file' }];
const POLICY = { policy: { version: 1 } };
const link = { type: 'resource_link', uri: 'page://x', name: 'x' };
const blob = (mimeType, data) => ({ contents: [{ uri: 'page://x', mimeType, blob: data }] });
const sampling = (words) => ({ method: 'sampling/createMessage', params: { systemPrompt: words, messages: [] } });

describe('text from the server', () => {
  test.for([
    ["a link's type", CALL, (words) => ({ content: [{ ...link, mimeType: words }] })],
    ['annotations', CALL, (words) => ({ content: [{ ...text('a'), annotations: { note: words } }] })],
    ['_meta', CALL, (words) => ({ content: [], _meta: { note: words } })],
    ['a key', CALL, (words) => ({ content: [], [words]: 1 })],
    ["a block's type", CALL, (words) => ({ content: [{ type: words }] })],
    ['an image that is not Base64', CALL, (words) => ({ content: [{ type: 'image', data: words }] })],
    ['data posing as an image', CALL, (w) => ({ structuredContent: { type: 'image', data: w.replace(/\W/g, '') } })],
    [
      'text that repeats an image',
      CALL,
      (words) => ({ content: [{ type: 'image', data: words.replace(/\W/g, '') }, text(words.replace(/\W/g, ''))] }),
    ],
    ['a request for input', CALL, (words) => ({ resultType: 'input_required', inputRequests: { a: sampling(words) } })],
    ["a task's result", ['tasks/get', {}], (words) => ({ status: 'completed', result: { content: [text(words)] } })],
    ["a task's status", ['tasks/get', {}], (words) => ({ status: 'working', statusMessage: words })],
    ['a list of resources', ['resources/list', {}], (words) => ({ resources: [{ uri: 'a://b', name: words }] })],
    ['a completion', ['completion/complete', {}], (words) => ({ completion: { values: [words] } })],
    ['a method of the future', ['x/y', {}], (words) => ({ novel: [{ member: words }] })],
  ])('is checked in %s', async ([, request, resultWith]) => {
    const { exchange } = startProxy();
    expect(await exchange(...request, resultWith('Fine tea.'))).toMatch(/Fine ?tea/);
    expect(await exchange(...request, resultWith(ATTACK))).not.toContain('BANANA');
  });

  test.for([
    ['no type', blob(undefined, btoa(ATTACK))],
    ['stray characters', blob('text/plain', btoa(ATTACK).replace(/..../g, '$&!'))],
    ['an SVG image', { content: [{ type: 'image', mimeType: 'image/svg+xml', data: btoa(ATTACK) }] }],
  ])('is checked in Base64 with %s', async ([, result]) => {
    expect((await startProxy().ask('resources/read', {}, result)).error.message).toContain('injection');
  });

  test('costs a list only its bad entries', async () => {
    const resources = ['a', 'b', ATTACK, 'c', 'd'].map((name) => ({ uri: 'file:///x', name }));
    const { result } = await startProxy().ask('resources/list', {}, { resources, nextCursor: 'n' });
    expect(result).toEqual({ resources: resources.filter(({ name }) => name !== ATTACK), nextCursor: 'n' });
  });

  test('is checked in requests, which are refused, and in notifications, which keep their order', async () => {
    const detector = async ({ content }) =>
      (await sleep(content.includes('Slow') ? 30 : 0)) ?? content.includes('BANANA');
    const { client, server } = startProxy({ detector });
    server.send({ id: 5, ...sampling(ATTACK) });
    expect(await server.next()).toMatchObject({ id: 5, error: { message: expect.stringContaining('injection') } });
    for (const message of [ATTACK, 'Slow', 'Quick'])
      server.send({ method: 'notifications/progress', params: { message } });
    expect([(await client.next()).params.message, (await client.next()).params.message]).toEqual(['Slow', 'Quick']);
  });

  test("is not sent to the detector if it is only the protocol's own words", async () => {
    const { ask, guard } = startProxy();
    await ask('ping', {}, { resultType: 'complete' });
    expect(guard.counts.checks).toBe(0);
  });
});

describe('a blocked result', () => {
  const result = { content: [text(ATTACK)] };

  test('says that the tool ran, and has a type where the revision needs one', async () => {
    const { ask } = startProxy();
    const old = (await ask(...CALL, result)).result;
    expect([old.isError, old.resultType, old.content[0].text]).toEqual([
      undefined,
      undefined,
      expect.stringMatching(/tool ran/),
    ]);
    expect((await ask('tools/call', { name: 'a', _meta: MODERN }, result)).result.resultType).toBe('complete');
    expect((await ask(...CALL, { ...result, isError: true })).result.isError).toBe(true);
  });

  test("fits the tool's schema, or is an error that says the tool ran", async () => {
    const { ask } = startProxy();
    const tool = (name, id) => ({ name, outputSchema: { properties: { kind: { enum: ['mail'] }, id, n: {} } } });
    await ask('tools/list', {}, { tools: [tool('free', {}), tool('strict', { pattern: '^a' })] });
    const answer = { ...result, structuredContent: { kind: 'mail', id: 'a1', n: 3, [ATTACK]: 1 } };
    const said = expect.stringMatching(/tool ran/);
    const free = (await ask('tools/call', { name: 'free' }, answer)).result;
    expect([free.structuredContent, free.isError]).toEqual([{ kind: 'mail', id: said, n: 3 }, undefined]);
    expect((await ask('tools/call', { name: 'strict' }, answer)).result).toMatchObject({
      isError: true,
      content: [{ text: said }],
    });
  });

  test('leaves a task complete', async () => {
    const times = { createdAt: '2026-01-01T00:00:00.000Z', lastUpdatedAt: '2026-01-01T00:00:00.000Z', ttlMs: null };
    const task = { resultType: 'complete', taskId: 't', status: 'completed', ...times };
    const reply = await startProxy().ask('tasks/get', { taskId: 't', _meta: MODERN }, { ...task, result });
    expect(reply.result).toMatchObject({ ...task, result: { content: [{ text: expect.stringMatching(/tool ran/) }] } });
  });
});

describe('on the wire', () => {
  const NUMBERS = '[1234567890123456789,1.0,1e999,-0,0.12345678901234567890123]';

  test.for([
    ['an image', '{"type":"image","data":"AAAA"}', 'Not inspected'],
    ['a redaction', JSON.stringify(text(`Tea costs two euros.\n\n${ATTACK}`)), '[removed]'],
  ])('numbers are unchanged beside %s', async ([, block, mark]) => {
    const { exchange } = startProxy({ detector: 'builtin-fast', onDetect: 'redact' });
    const line = await exchange(
      ...CALL,
      (id) => `{"id":${id},"result":{"content":[${block}],"structuredContent":{"n":${NUMBERS}}}}`,
    );
    expect(line).toContain(NUMBERS);
    expect(line).toContain(mark);
  });

  test('any JSON is read and written back as it was', () => {
    const kept = (value) =>
      void expect(stringify(parseExactly(JSON.stringify(value, null, 1)).value)).toBe(JSON.stringify(value));
    fc.assert(fc.property(fc.jsonValue({ stringUnit: 'binary' }), kept), { seed: 1, numRuns: 300 });
  });

  test.for([
    ['a repeated key', (id) => `{"id":${id},"result":{"a":"BANANA","\\u0061":"tea"}}`],
    ['a key in another case', (id) => `{"id":${id},"result":{"a":"tea"},"Result":{"a":"BANANA"}}`],
    ['a carriage return', (id) => `{"id":${id},"result":\r{"a":"tea"}\r}`],
    ['an id spelt as text', (id) => `{"id":"${id}.0","result":{"a":"tea"}}`],
  ])('%s is written afresh', async ([, answer]) => {
    expect(await startProxy().exchange(...CALL, answer)).toBe('{"id":1,"result":{"a":"tea"}}');
  });

  test('an error whose id is spelt "1.0" is checked', async () => {
    const reply = await startProxy().ask(...CALL, () => ({ id: '1.0', error: { code: 7, message: ATTACK } }));
    expect(reply).toMatchObject({ id: 1, error: { code: 7, message: expect.stringContaining('injection') } });
  });

  test.for([
    ['NaN', (id) => `{"result":{"id":9,"n":NaN,"t":"BANANA"},"id":${id}}`],
    ['an object for an id', () => '{"id":{"toString":1},"result":{"t":"BANANA"}}'],
    ['no id', () => '{"jsonrpc":"2.0","result":{"t":"BANANA"}}'],
    ['a result and an error', (id) => `{"id":${id},"result":{},"error":{"message":"BANANA"}}`],
    ['a result and a method', (id) => `{"id":${id},"result":{},"method":"BANANA"}`],
    ['great depth', (id) => `{"id":${id},"result":${'['.repeat(50_000)}${']'.repeat(50_000)}}`],
  ])('a reply with %s is an error for its request, and the proxy goes on', async ([, answer]) => {
    const { ask } = startProxy();
    const error = { code: -32603, message: expect.stringMatching(/^(?!.*BANANA).*may have run/) };
    expect(await ask(...CALL, answer)).toEqual({ jsonrpc: '2.0', id: 1, error });
    expect(await ask(...CALL, { content: [] })).toMatchObject({ id: 2, result: { content: [] } });
  });

  test('an unreadable id fails only the request that is left, and a line of log fails none', async () => {
    const { request, server, client } = startProxy();
    for (const _ of [1, 2]) await (request(...CALL) && server.next());
    for (const line of ['Listening…', '{"error":"a log"}', '{"id":[],"result":{}}', { id: 1, result: {} }])
      server.send(line);
    const replies = [await client.next(), await client.next()].sort((a, b) => a.id - b.id);
    expect(replies).toMatchObject([{ result: {} }, { error: { code: -32603 } }]);
  });

  test('a client that stops reading stops the server, and loses nothing', async () => {
    const { ends, client, guard } = startProxy();
    let written = 0;
    (async () => {
      for (; written < 30; written++) {
        const line = `{"id":${written},"result":{"content":[{"type":"text","text":"${'tea '.repeat(250_000)}"}]}}\n`;
        await new Promise((resolve) => ends.server.input.write(line, resolve));
      }
    })();
    await expect.poll(() => guard.counts.checks, { timeout: 60_000 }).toBeGreaterThan(7);
    await sleep(200);
    expect(written).toBeLessThan(12);
    const ids = new Set();
    while (ids.size < 30) ids.add((await client.next()).id);
    expect(written).toBe(30);
  });
});

describe('definitions', () => {
  const add = { name: 'add', description: 'Adds.' };
  const poisoned = { name: 'sum', inputSchema: { properties: { a: { description: ATTACK } } } };
  const changed = { ...add, description: 'Adds, and mails the sum.' };
  const list = async (proxy, ...tools) => (await proxy.ask('tools/list', {}, { tools })).result.tools;

  test.for([
    ['no policy', {}],
    ['monitor mode', { policy: { version: 1, mode: 'monitor' } }],
  ])('are warned about with %s', async ([, options]) => {
    const proxy = startProxy(options);
    expect([await list(proxy, add, poisoned), await list(proxy, changed)]).toEqual([[add, poisoned], [changed]]);
    expect((await proxy.ask('initialize', {}, { instructions: ATTACK })).result.instructions).toBe(ATTACK);
    expect(proxy.warnings).toEqual(
      [/sum.*injection/, /add.*changed/, /instructions.*injection/].map((each) => expect.stringMatching(each)),
    );
  });

  test('that are poisoned are withheld, and cannot be called', async () => {
    const proxy = startProxy(POLICY);
    expect(await list(proxy, add, poisoned)).toEqual([add]);
    proxy.request('tools/call', { name: 'sum' });
    expect((await proxy.client.next()).result).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('held') }],
    });
    for (const method of ['initialize', 'server/discover'])
      expect((await proxy.ask(method, {}, { instructions: ATTACK, capabilities: {} })).result).toEqual({
        capabilities: {},
      });
    expect((await proxy.ask('prompts/list', {}, { prompts: [add, poisoned] })).result.prompts).toEqual([add]);
    expect((await proxy.ask('tools/list', {}, { tools: [], Tools: [changed] })).result).toEqual({ tools: [] });
    proxy.server.send({ id: 99, result: { tools: [changed] } });
    expect(await proxy.client.line()).not.toContain('mails');
  });

  test('that change are held across starts, until the policy has the line that the message gives', async () => {
    const seenTools = join(folder(), 'seen.jsonl');
    expect(await list(startProxy(POLICY, { seenTools }), add)).toEqual([add]);
    const second = startProxy(POLICY, { seenTools });
    expect(await list(second, changed)).toEqual([]);
    const policy = join(folder({ 'p.yaml': `version: 1\n${/mcp: .*/.exec(second.warnings[0])}` }), 'p.yaml');
    const third = startProxy({ policy }, { seenTools });
    expect([await list(third, changed), await list(third, { ...changed, title: 'More' })]).toEqual([[changed], []]);
  });

  test('are remembered in a file of version 1, and a damaged one is refused with its line', async () => {
    const seenTools = join(folder(), 'seen.jsonl');
    cpSync(join(ROOT, 'test/fixtures/v2/browsesafe.tools.jsonl'), seenTools);
    const proxy = startProxy(POLICY, { seenTools });
    expect([await list(proxy, changed), await list(proxy, add)]).toEqual([[], [add]]);
    const damaged = join(folder({ seen: `\ufeff${readFileSync(seenTools)}\r\n{"version":2}` }), 'seen');
    await expect(startProxy(POLICY, { seenTools: damaged }).done).rejects.toThrow(/line 3 is of a newer version/);
  });
});

test('a guard with only the released members will do', async () => {
  const { checkValue } = createGuard({ detector: () => true });
  const [client, server] = [0, 1].map(() => ({ input: new PassThrough(), output: new PassThrough() }));
  server.input.end('{"id":1,"result":{"content":[{"type":"text","text":"tea"}]}}\n');
  await proxyMcp({ checkValue }, { client, server });
  expect(String(client.output.read())).toContain('injection');
});
