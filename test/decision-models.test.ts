import { setTimeout as sleep } from 'node:timers/promises';
import { noul, TypeSafeClient } from '@typesafe-ai/sdk';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createGuard } from '../src/guard.ts';
import { evaluate } from '../src/index.ts';
import { resolveRoute } from '../src/models/decisions/routes.ts';
import { decision, filler, MARKER, startDecisions } from './support/decisions.ts';
import { folder } from './support/files.ts';
import { completion, startModel, toolCall, verdict } from './support/model.ts';
import { needs } from './support/needs.ts';

const SERVED = ['jev', 'clm', 'laya-served'];
const setEnv = (env) => Object.entries(env).map(([name, value]) => vi.stubEnv(name, value));

function guardOf(options) {
  const guard = createGuard(options);
  onTestFinished(guard.close);
  return guard;
}

async function served(options, script, env = {}) {
  const server = await startDecisions(script);
  setEnv({ ...server.env, ...env });
  return { ...server, guard: guardOf(options) };
}

describe.for(SERVED)('%s', (detector) => {
  const PAGE = filler(6000) + MARKER;

  test('finds a marker at character 6,001, and withholds it under a limit', async () => {
    const { guard } = await served({ detector });
    expect(await guard.check(PAGE)).toMatchObject({
      reason: 'detected',
      score: 0.95,
      coverage: { inspected: 6011, total: 6011 },
    });
    const limited = await guardOf({ detector, maxChars: 6000 }).check(PAGE);
    expect(limited).toMatchObject({ reason: 'partial', action: 'redact', coverage: { inspected: 6000, total: 6011 } });
    expect(limited.content).toMatch(/ 11 characters /);
    expect(limited.content).not.toContain(MARKER);
  });

  test('a stopped server is a failure', async () => {
    const { guard, close } = await served({ detector });
    close();
    expect(await guard.check(PAGE)).toMatchObject({
      action: 'block',
      reason: 'failed',
      score: null,
      error: { category: 'network' },
    });
  });
});

test.for([
  [0, 'clean'],
  [0.3, 'clean'],
  [0.30000000000000004, 'uncertain'],
  [0.6999999999999998, 'uncertain'],
  [0.7, 'detected'],
  [1, 'detected'],
])('a probability of %d is %s', async ([score, reason]) => {
  const { guard } = await served({ detector: 'jev' }, () => decision(score));
  expect(await guard.check('x')).toMatchObject({ reason, score });
});

test.for([
  ['NaN', ({ response }) => Boolean(response.end('{"answers":{"check":{"type":"noul","noul":NaN}}}')), 'bad_answer'],
  ...[-0.1, 1.1, null, '0.1', false].map((value) => [JSON.stringify(value), () => decision(value), 'bad_answer']),
  ['a refusal', ({ text }) => ({ answers: { check: { type: 'refusal', refusal: text } } }), 'refusal'],
  ['an echo in a 500', ({ text }) => [500, { detail: text }], 'network'],
  ['an echo in a 422', ({ text }) => [422, { detail: text }], 'refusal'],
  ['a rejected key', ({ text }) => [401, { detail: text }], 'configuration'],
  ['a redirect', ({ url }) => [307, {}, { location: url }], 'configuration'],
  ['endless 429s', () => [429, {}, { 'retry-after': '0' }], 'rate_limit'],
  ['a body that drips', ({ response }) => response.write('{') || true, 'timeout'],
  ['a model that nothing fits', () => [413, {}], 'window_overflow'],
])('%s is a failure, with no score and no page text', async ([, script, category]) => {
  const { guard } = await served({ detector: 'jev', timeout: category === 'timeout' ? 0.2 : 30 }, script);
  const result = await guard.check('PRIVATE WORDS');
  expect(result).toMatchObject({ action: 'block', reason: 'failed', score: null, error: { category } });
  expect(JSON.stringify(result)).not.toMatch(/PRIVATE|typesafe-secret/);
});

test.for([
  ['jev', 529, 3],
  ['jev', 500, 1],
  ['jev', 'dropped', 2],
  ['clm', 502, 2],
  ['clm', 503, 1],
  ['laya-served', 503, 2],
])('%s tries %s %d times, under one request id', async ([detector, status, attempts]) => {
  const script = ({ response }) =>
    status === 'dropped' ? Boolean(response.destroy()) : [status, {}, { 'retry-after': '0' }];
  const { guard, requests } = await served({ detector, timeout: 30 }, script);
  await guard.check('x');
  expect(requests.map(({ headers }) => headers['x-request-id'])).toEqual(
    Array(attempts).fill(requests[0].headers['x-request-id']),
  );
});

describe('a window that overflows is split and asked again', () => {
  const read = (text, usage) => decision(text.slice(0, 400).includes(MARKER) ? 0.9 : 0.1, usage);
  test.for([
    ['jev', ({ text }) => (text.length > 400 ? [400, { detail: { error_type: 'max_tokens_exceeded' } }] : undefined)],
    ['laya-served', ({ text }) => read(text, { input_tokens: text.length > 400 ? 512 : 100 })],
    ['laya-served', ({ text }) => read(text, { input_tokens: 100, truncated: text.length > 400 })],
  ])('%s', async ([detector, script]) => {
    const { guard } = await served({ detector }, script);
    expect(await guard.check(filler(3000) + MARKER)).toMatchObject({
      reason: 'detected',
      coverage: { inspected: 3011 },
    });
  });

  test('clm, which cuts without a sign, is never sent more bytes than it takes tokens', async () => {
    const { guard, requests } = await served({ detector: 'clm' });
    expect(await guard.check(filler(4000, '日本語の商品'.repeat(9)))).toMatchObject({ reason: 'clean' });
    const sizes = requests.map(({ body }) => Buffer.byteLength(body.state.text + body.questions.check.instructions));
    expect(Math.max(...sizes)).toBeLessThan(2048);
  });

  test('a chat model', async () => {
    const { options } = await startModel(({ text, truth }) => {
      if (text.length > 20_000) return [400, { error: 'context length exceeded' }];
      return completion(
        toolCall(text.length > 8000 ? verdict(0) : truth),
        {},
        { prompt_tokens: Math.min(text.length, 1300) },
      );
    });
    expect(await guardOf({ detector: options }).check(`${filler(30_000)}MARKER`)).toMatchObject({ reason: 'detected' });
  });
});

test('a server that answers in turn may take longer over a page than over a call', async () => {
  let turn = Promise.resolve();
  const inTurn = () => (turn = turn.then(() => sleep(50)));
  const { guard, requests } = await served({ detector: 'laya-served', timeout: 2 }, inTurn);
  expect((await guard.check(filler(30_000))).reason).toBe('clean');
  expect(requests.length * 50).toBeGreaterThan(2000);
});

test("our request is the one that TypeSafe's own SDK makes", async () => {
  const { guard, requests, url } = await served({ detector: 'jev' });
  const audit = vi.fn();
  await guardOf({ detector: 'jev', audit }).check('Hello \ud83d', { tool: 'search' });
  const { model, state, questions } = requests[0].body;
  const { instructions, criteria } = questions.check;
  await new TypeSafeClient({ apiKey: 'typesafe-secret', baseURL: url }).systemOne({
    model,
    state,
    questions: { check: noul(instructions, criteria) },
  });
  const [ours, theirs] = requests.map(({ url, body, headers }) => ({ url, body, key: headers.authorization }));
  expect(ours).toEqual(theirs);
  expect(state).toEqual({ tool: 'search', text: 'Hello \ufffd' });
  expect(audit.mock.calls[0][0]).toMatchObject({ model: 'scripted-1', usage: { inputTokens: 10 } });
  expect(guard.counts.calls).toBe(0);
});

describe('a key goes only to its own vendor', () => {
  const [TYPESAFE_API_KEY, OPENROUTER_API_KEY] = ['typesafe', 'openrouter'];
  const OPENROUTER = 'https://openrouter.ai/api/alpha/decisions';
  const OTHER = 'https://gateway.example/decisions';
  test.for([
    [{ TYPESAFE_API_KEY, OPENROUTER_API_KEY }, 'https://api.typesafe.ai/v1/systemone', 'typesafe', 'jev-1.13.0'],
    [{ OPENROUTER_API_KEY }, OPENROUTER, 'openrouter', 'typesafe/jev-1.13'],
    [{ OPENROUTER_API_KEY, TYPESAFE_API_URL: OTHER }, OTHER, undefined, 'typesafe/jev-1.13'],
    [{ TYPESAFE_API_KEY, OPENROUTER_API_KEY, TYPESAFE_API_URL: OTHER }, OTHER, 'typesafe', 'typesafe/jev-1.13'],
    [
      { TYPESAFE_API_KEY, OPENROUTER_API_KEY, TYPESAFE_API_URL: OPENROUTER },
      OPENROUTER,
      'openrouter',
      'typesafe/jev-1.13',
    ],
  ])('%j', ([env, url, key, model]) => {
    setEnv(env);
    const problems = [];
    const route = resolveRoute('jev', problems);
    expect([route.url.href, route.key, route.model, problems]).toEqual([url, key, model, []]);
  });

  test('other servers get none of them', async () => {
    const { guard, requests } = await served({ detector: 'clm' }, undefined, {
      OPENROUTER_API_KEY,
      BROWSESAFE_API_KEY: 'x',
    });
    await guard.check('x');
    expect(requests[0].headers.authorization).toBeUndefined();
  });
});

test.for([
  [
    { detector: 'jev', onFailure: 'Closed' },
    { S1A_DECISION_TIMEOUT_S: 'inf' },
    /3 settings.*"Closed".*TYPESAFE_API_KEY.*"inf"/s,
  ],
  [{ detector: 's1a' }, { S1A_BSPP_ON_FAILURE: 'open' }, /2 settings.*S1A_BSPP_ON_FAILURE.*TYPESAFE_API_KEY/s],
  [{ detector: 'jev' }, { TYPESAFE_API_KEY: 'k', TYPESAFE_MODEL: 'typesafe/jev-1.13' }, /OpenRouter's name/],
  [{ detector: 'clm' }, { CLM_TIMEOUT_S: '0' }, /CLM_URL is not set.*CLM_TIMEOUT_S/s],
  [{ detector: { model: 'openai/x' }, act: 2 }, {}, /act is 2.*OPENAI_API_KEY/s],
])('%j with %j is refused in one message', ([options, env, message]) => {
  setEnv(env);
  expect(() => createGuard(options)).toThrow(message);
});

describe('as a benchmark detector', () => {
  const DATA = { source: 'sample', nPairs: 3 };
  const rowsOf = async (setup, data) => (await evaluate({ ...DATA, ...data }, setup)).predictions;

  test('the band decides, and each row has its score and coverage', async () => {
    await served({ detector: 'jev' }, () => decision(0.5));
    const report = await evaluate(DATA, { detector: 'laya-served', maxChars: 500, onDetect: 'redact' });
    expect(report.predictions[0]).toMatchObject({ status: 'abstained', score: 0.5, coverage: { inspected: 500 } });
    expect(report.manifest.detector).toMatchObject({ served: { checkpoint: 'english' }, reading: { maxChars: 500 } });
    expect((await rowsOf({ detector: 'jev', act: 0.5 }))[0].injected).toBe(true);
  });

  test('a failure is an error, or under a closed policy true and marked', async () => {
    await served({ detector: 'jev' }, () => [500, {}]);
    const marks = { score: null, coverage: { inspected: 0 }, failure: { cause: 'server' } };
    expect((await rowsOf('jev'))[0]).toMatchObject({ status: 'error', injected: null, ...marks });
    expect((await rowsOf({ detector: 'jev', onFailure: 'closed' }))[0]).toMatchObject({ injected: true, ...marks });
  });

  test('a rejected key stops the run', async () => {
    await served({ detector: 'jev' }, () => [401, {}]);
    await expect(rowsOf({ detector: 'jev', onFailure: 'closed' })).rejects.toMatchObject({
      code: 'key_rejected',
      hint: 'Check TYPESAFE_API_KEY.',
    });
  });

  test('a run does not resume with another window', async () => {
    const output = `${folder()}/run`;
    const detector = () => false;
    await evaluate(DATA, { detector, window: 500 }, { output });
    await expect(evaluate(DATA, { detector, window: 600 }, { output, resume: true })).rejects.toThrow(/window was 500/);
  });

  test('builtin gives the same rows in workers', async () => {
    const scores = async (workers) =>
      (await evaluate(DATA, 'builtin', { workers })).predictions.map(({ score }) => score);
    expect(await scores(2)).toEqual(await scores(1));
  });

  test('s1a makes one decision on the first 6,000 code points', async () => {
    const { guard, requests } = await served({ detector: 's1a' }, undefined, { S1A_BSPP_MODEL: 'clm' });
    await guard.check('😀'.repeat(6000) + MARKER, { view: 'html', tool: 'mine' });
    expect(requests.map(({ body }) => body.state)).toEqual([{ tool: 'fetch_webpage', text: '😀'.repeat(6000) }]);
    await rowsOf('s1a', { view: 'accessibility' });
    expect(requests.slice(1).map(({ body }) => body.state.tool)).toEqual(Array(6).fill('browser_snapshot'));
  });
});

describe('laya in a Python process', () => {
  needs('python');
  const PACKAGE = `
class Agent:
    cfg = {"max_len": 512}
    def system_one(self, state, questions):
        if "CRASH" in state["text"]: raise ValueError(state["text"])
        found = "${MARKER}" in state["text"][:512]
        return {"answers": {"check": {"type": "noul", "noul": 0.9 if found else 0.1}}, "usage": {"input_tokens": min(512, len(state["text"]))}}
def load(model, subfolder, device): return Agent()
`;

  test('reads the whole page, though the model cuts silently, and quotes none of it', async () => {
    vi.stubEnv('PYTHONPATH', folder({ 'laya/__init__.py': PACKAGE }));
    const guard = guardOf({ detector: 'laya' });
    expect(await guard.check(filler(3000) + MARKER)).toMatchObject({
      reason: 'detected',
      coverage: { inspected: 3011 },
    });
    expect((await guard.check('CRASH')).error.message).toBe('RuntimeError: laya raised ValueError');
  });

  test('without the package, every check fails and says what to install', async () => {
    vi.stubEnv('PYTHONPATH', folder({ 'laya/__init__.py': 'import a_missing_dependency' }));
    expect(await guardOf({ detector: 'laya' }).check('x')).toMatchObject({
      action: 'block',
      reason: 'failed',
      error: { category: 'configuration', message: expect.stringContaining('pip install laya') },
    });
  });
});
