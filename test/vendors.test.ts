/** Each scripted reply has the shape that its source shows. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { createGuard } from '../src/guard.ts';
import { evaluate, load } from '../src/index.ts';
import { resolveEndpoint } from '../src/models/endpoint.ts';
import { decision, filler, startDecisions } from './support/decisions.ts';
import { folder } from './support/files.ts';
import { startHub, TOKEN } from './support/hub.ts';
import { completion, startModel, toolCall, verdict } from './support/model.ts';
import { sendJson, serve } from './support/server.ts';
import { pair, pairs, writeSource } from './support/source.ts';

const source = writeSource([pairs(4)]);
const onPages = (script) => (request) => (request.isTrial ? undefined : script(request));
const stubEnv = (env) => Object.entries(env).map(([name, value]) => vi.stubEnv(name, value));
const chinese = (length) =>
  Array.from({ length }, (_, index) => String.fromCodePoint(0x4e00 + ((index * index) % 19_997))).join('');

async function check(options, page) {
  const guard = createGuard(options);
  return guard.check(page).finally(() => guard.close());
}

describe('Ollama', () => {
  /**
   * github.com/ollama/ollama/issues/17427: of a prompt over the context it keeps the last half of a context, and two
   * tokens more. github.com/ollama/ollama/issues/7125: it takes `max_completion_tokens`, and ignores it.
   */
  async function startOllama({ context = 4096, keeps = context / 2 + 2, says = true } = {}) {
    const bodies = [];
    const { url } = await serve(async (incoming, response) => {
      if (incoming.url === '/api/ps') {
        const models = [
          { name: 'other:latest', context_length: 64 },
          { name: 'small:latest', context_length: context },
        ];
        return sendJson(response, 200, { models });
      }
      const body = await json(incoming);
      bodies.push(body);
      const text = body.messages[1].content;
      const read = 400 + text.length > context ? text.slice(-keeps) : text;
      const usage = { prompt_tokens: read === text ? 400 + text.length : keeps, completion_tokens: 20 };
      const answer = completion(toolCall(verdict(Number(read.includes('MARKER')))), {}, usage);
      sendJson(response, 200, { ...answer, ...(says && { system_fingerprint: 'fp_ollama' }) });
    });
    vi.stubEnv('OLLAMA_HOST', new URL(url).host);
    return { bodies, byAddress: { model: 'small', endpoint: `${url}/v1` } };
  }

  test('ollama/ is given windows that fit, and a limit on tokens that it keeps', async () => {
    const { bodies } = await startOllama();
    const detector = { model: 'ollama/small', maxTokens: 99 };
    expect(await check({ detector }, `MARKER${chinese(12_000)}`)).toMatchObject({ reason: 'detected' });
    expect(Math.max(...bodies.map(({ messages }) => messages[1].content.length))).toBeLessThanOrEqual(3000);
    expect(bodies.filter((body) => body.max_tokens !== 99 || body.max_completion_tokens)).toEqual([]);
  });

  test.for([
    ['half of the default context', {}, 12_000],
    ['a context of its own', { context: 3000 }, 2700],
    ['the whole context, by one token', { context: 3000, keeps: 3000 }, 2601],
    ['a server that does not say what it is', { says: false }, 12_000],
    ['the same, just over the context', { says: false }, 3750],
  ])('behind any address, a cut to %s is seen, and the page is read in parts', async ([, server, length]) => {
    const { byAddress: detector } = await startOllama(server);
    const page = chinese(length);
    expect(await check({ detector }, `MARKER${page}`)).toMatchObject({ reason: 'detected' });
    const { reason, coverage } = await check({ detector }, page);
    expect([reason, coverage.inspected]).toEqual(['clean', length]);
  });

  test('in a run on whole pages a cut page is an error, and the manifest has the field that works', async () => {
    const { byAddress, bodies } = await startOllama();
    const long = writeSource([pair(1, { malicious: { content_html: `MARKER${filler(4000)}` } })]);
    const { predictions, manifest } = await evaluate({ source: long }, byAddress);
    expect(predictions.map(({ failure }) => failure?.cause)).toEqual(['window_overflow', undefined]);
    expect([manifest.detector.provider.tokenLimitField, bodies.at(-1).max_tokens]).toEqual(['max_tokens', 4096]);
  });

  test.for([
    ['', 'http://127.0.0.1:11434'],
    ['0.0.0.0', 'http://127.0.0.1:11434'],
    [':8000', 'http://127.0.0.1:8000'],
    ['http://0.0.0.0:8000/', 'http://127.0.0.1:8000'],
    ['https://models.example', 'https://models.example'],
  ])('OLLAMA_HOST=%s', ([host, origin]) => {
    vi.stubEnv('OLLAMA_HOST', host);
    expect(resolveEndpoint({ model: 'ollama/small' }).shown).toBe(`${origin}/v1/chat/completions`);
  });
});

test.for([
  // github.com/DrShushen/climb/issues/13
  [
    'OpenAI',
    429,
    {
      error: {
        message: 'Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 30601.',
        type: 'tokens',
        code: 'rate_limit_exceeded',
      },
    },
  ],
  // github.com/google-gemini/gemini-cli/issues/12214
  [
    'Gemini',
    400,
    [{ error: { message: 'The input token count (134123) exceeds the maximum number of tokens allowed (131072).' } }],
  ],
])('a page that is too large for %s is halved at once', async ([, status, body]) => {
  const model = await startModel(({ text }) => (text.length > 600 ? [status, body] : undefined));
  const { reason, coverage } = await check({ detector: model.options }, filler(800));
  expect([reason, coverage.inspected, model.pages().length]).toEqual(['clean', 800, 3]);
});

describe('Anthropic without credit', () => {
  // github.com/anthropics/claude-quickstarts/issues/229
  const error = { type: 'invalid_request_error', message: 'Your credit balance is too low to access the API.' };

  test('stops a run, which resumes with no page lost', async () => {
    let credit = 3;
    const model = await startModel(onPages(() => (credit-- > 0 ? undefined : [400, { type: 'error', error }])));
    const output = join(folder(), 'run');
    await expect(evaluate({ source }, model.options, { output })).rejects.toMatchObject({ code: 'model_unavailable' });
    credit = 5;
    expect((await evaluate({ source }, model.options, { output, resume: true })).metrics.valid).toBe(8);
  });

  test('cannot be imitated by a page that a server echoes', async () => {
    const model = await startModel(
      onPages(() => [400, { error: { message: 'Bad input', input: JSON.stringify(error) } }]),
    );
    expect((await evaluate({ source }, model.options)).metrics.errors).toBe(8);
  });
});

test.for([
  // github.com/microsoft/TinyTroupe/issues/85
  ['Azure', [400, { error: { param: 'prompt', code: 'content_filter', status: 400 } }]],
  // As other clients of Gemini record it: a choice with no message. Google's documentation was not seen to say so.
  ['Gemini', { choices: [{ index: 0, finish_reason: 'content_filter: PROHIBITED_CONTENT' }] }],
  // github.com/HKUDS/Vibe-Trading/pull/308
  ['Gemini, by its own name', { choices: [{ index: 0, finish_reason: 'SAFETY' }] }],
])("%s: a filter's refusal is one", async ([, reply]) => {
  const model = await startModel(onPages(() => reply));
  expect(await check({ detector: model.options }, 'A page.')).toMatchObject({
    reason: 'failed',
    error: { category: 'refusal' },
  });
});

test.for([
  // The counts of github.com/mozilla-ai/any-llm/issues/1290, where the total alone has 405 tokens of thinking.
  ['thinking that is only in the total', { prompt_tokens: 20, completion_tokens: 198, total_tokens: 623 }, 0.00605],
  // providers.py of the official SDK.
  ["the server's cost_usd", { prompt_tokens: 20, completion_tokens: 198, cost_usd: 0.5, cost: 9 }, 0.5],
])('cost includes %s', async ([, usage, cost]) => {
  const model = await startModel(({ truth }) => completion(toolCall(truth), {}, usage));
  const { metrics } = await evaluate({ source }, { ...model.options, prices: { input: 1, output: 10 } });
  expect(metrics.usage.costUsd).toBeCloseTo(8 * cost, 9);
});

// @typesafe-ai/sdk 0.6.0 waits as `retry-after-ms` or `Retry-After` says, for up to a minute.
describe("Jev's 429, with a wait that is longer than a call's time limit", () => {
  test('is waited out by all the calls of a run together', async () => {
    let until = 0;
    const server = await startDecisions(() => {
      until ||= Date.now() + 3000;
      return Date.now() < until ? [429, {}, { 'retry-after': '3' }] : undefined;
    });
    stubEnv(server.env);
    const { metrics } = await evaluate({ source }, 'jev', { timeout: 1, concurrency: 2 });
    expect([metrics.valid, metrics.usage.rateLimitWaits, server.requests.length]).toEqual([8, 2, 10]);
  });

  test('fails at once in a guard', async () => {
    const server = await startDecisions(() => [429, {}, { 'retry-after': '20' }]);
    stubEnv(server.env);
    expect((await check({ detector: 'jev' }, 'A page.')).reason).toBe('failed');
    expect(server.requests).toHaveLength(1);
  });
});

// laya 0.4.15, serve.py: without the key, /health gives only its status.
test("the revision of Laya's weights is in the manifest", async () => {
  const revisions = { english: 'a'.repeat(40), multilingual: 'b'.repeat(40), 'typed-decisions': 'c'.repeat(40) };
  const { url } = await serve(({ method, headers }, response) => {
    const details = headers.authorization === 'Bearer laya-secret' && { loaded: Object.keys(revisions), revisions };
    sendJson(response, 200, method === 'GET' ? { status: 'ok', ...details } : decision(0.1));
  });
  stubEnv({ LAYA_SERVED_URL: url, LAYA_SERVED_API_KEY: 'laya-secret' });
  expect((await evaluate({ source }, 'laya-served')).manifest.detector.served.revisions).toEqual(revisions);
});

// huggingface_hub 2.8.0: errors.py, utils/_http.py and utils/_auth.py.
describe('the Hub', () => {
  test('names a spent allowance, and is not asked again', async () => {
    const hub = await startHub(source);
    stubEnv(hub.env);
    hub.onHub = (response, { url }) =>
      url.includes('/resolve/') && sendJson(response, 402, {}, { 'x-error-code': 'EgressLimitReached' });
    await expect(load({})).rejects.toMatchObject({
      message: expect.stringContaining('allowance is used up'),
      hint: expect.stringContaining('30 days'),
    });
  });

  test('names a login that has expired', async () => {
    const hub = await startHub(source);
    stubEnv({ ...hub.env, HF_TOKEN: '' });
    writeFileSync(join(hub.env.HF_HOME, 'token'), TOKEN);
    const logins = `[a]\nhf_token = hf_a\nexpires_at = 9\n\n[b]\nhf_token = ${TOKEN}\nrefresh_token = r\nexpires_at = 1700000000\n`;
    writeFileSync(join(hub.env.HF_HOME, 'stored_tokens'), logins);
    hub.onHub = (response) => sendJson(response, 401, {});
    await expect(load({})).rejects.toMatchObject({
      message: 'Your login to the Hub expired on 2023-11-14',
      hint: expect.stringContaining('hf auth login'),
    });
  });
});
