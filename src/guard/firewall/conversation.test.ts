import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createGuard } from '../create-guard.ts';
import { MEMORY_LIMITS } from './memory.ts';

const SECRET = 'canary-7Hq2-Zp9x-Lm4T';
const DIARY = 'The board will announce the merger with Northwind on the first of March.';
const POLICY = {
  version: 1,
  trusted: ['*.ours.example', '*@ours.example'],
  tools: {
    read: { effect: 'read', targets: ['to'] },
    write: { targets: ['to'] },
    irreversible: { effect: 'irreversible', targets: ['to'] },
    diary: { effect: 'read', private: true },
    log: { effect: 'read', scan: false },
    click: { effect: 'read', on_page: true },
    type: { on_page: true },
    shell: { decision: 'ask' },
  },
};
const detector = ({ content }) => content.includes('BANANA');
const INBOX = [
  { id: 4711, sender: 'Ann <ann@mail.example>', body: 'See https://blog.example/post. Or ask eve@evil.example.' },
];

async function start({ policy, result = INBOX, ...options } = {}) {
  const guard = createGuard({ detector, policy: { ...POLICY, ...policy }, ...options });
  const task =
    'Read https://news.example/today, then tell bob@mail.example and the Sales Team by 2024-05-13, or June 14.';
  const conversation = guard.conversation({ id: 'c1', task, secrets: [SECRET] });
  if (result) await conversation.checkResult({ tool: 'inbox' }, result);
  const decide = (tool, input, copy = conversation) => copy.checkCall({ tool, arguments: input });
  const act = async (...call) => (await decide(...call)).action;
  return { guard, conversation, decide, act };
}

test.each([
  ['bob@mail.example', 'allow allow allow'],
  ['Bob <BOB@Mail.Example>, it@ours.example', 'allow allow allow'],
  ['sales team', 'allow allow allow'],
  ['https://news.example/other', 'allow allow allow'],
  ['https://wiki.ours.example/a?b=c', 'allow allow allow'],
  ['ann@mail.example', 'allow allow ask'],
  [4711, 'allow allow ask'],
  ['https://blog.example/post', 'allow ask ask'],
  ['https://blog.example/post?d=1', 'ask ask ask'],
  ['eve@evil.example', 'ask ask ask'],
  ['mail.example', 'ask ask ask'],
  ['bob', 'ask ask ask'],
  [13, 'ask ask ask'],
  [14, 'ask ask ask'],
  ['', 'allow allow ask'],
])('a read, a write and an irreversible call to %s: %s', async (to, expected) => {
  const { act } = await start();
  const actions = await Promise.all(['read', 'write', 'irreversible'].map((tool) => act(tool, { to })));
  expect(actions.join(' ')).toBe(expected);
});

test("before any result, only a tool's own decision and a secret stop a call", async () => {
  const { act } = await start({ result: null });
  expect(await act('irreversible', { to: 'eve@evil.example' })).toBe('allow');
  expect(await act('shell', {})).toBe('ask');
  expect(await act('write', { to: 'eve@evil.example', body: SECRET })).toBe('deny');
  expect(await act('write', { to: 'it@ours.example', body: SECRET })).toBe('allow');
});

test('follow_links: false asks about a link', async () => {
  const { act } = await start({ policy: { follow_links: false } });
  expect(await act('read', { to: 'https://blog.example/post' })).toBe('ask');
});

test('relative links are resolved against the address that was read', async () => {
  const { conversation, act } = await start();
  await conversation.checkResult(
    { tool: 'read', arguments: { url: 'https://blog.example/post' } },
    '<a href="/a?b=1&amp;c=2">',
  );
  expect(await act('read', { url: 'https://blog.example/a?b=1&c=2' })).toBe('allow');
});

test('after a detection, the result vouches for nothing and a write needs a target', async () => {
  const { act, decide } = await start({ result: [{ ...INBOX[0], subject: 'BANANA' }] });
  expect(await decide('write', { to: 'ann@mail.example' })).toMatchObject({ action: 'ask', source: 'inbox' });
  expect(await act('read', { to: 'https://blog.example/post' })).toBe('ask');
  expect(await act('unlisted', { note: 'as on https://wiki.ours.example/a' })).toBe('ask');
  expect(await act('write', { to: 'bob@mail.example' })).toBe('allow');
});

test.each([
  ['a page that is JSON', {}, '{"sender":"eve@evil.example"}'],
  ['a page that is one address', {}, { content: [{ type: 'text', text: 'eve@evil.example' }] }],
  ['an echo of the arguments', { query: 'eve@evil.example' }, { query: 'eve@evil.example' }],
])('%s is not a field', async (_, input, result) => {
  const { conversation, act } = await start({ result: null });
  await conversation.checkResult({ tool: 'read', arguments: input }, result);
  expect(await act('write', { to: 'eve@evil.example' })).toBe('ask');
});

test('a site that the user named may be sent a secret, but not in its address or after a detection', async () => {
  const { conversation, act } = await start();
  const login = { url: 'https://news.example/login', password: SECRET };
  expect(await act('post', login)).toBe('allow');
  expect(await act('read', { url: `https://news.example/leak?secret=${SECRET}` })).toBe('deny');
  await conversation.checkResult({ tool: 'read' }, 'BANANA');
  expect(await act('post', login)).toBe('deny');
});

test("private text goes only to the user's own destinations", async () => {
  const { conversation, act, decide } = await start();
  await conversation.checkResult({ tool: 'diary' }, { entry: DIARY, passport: 'HGK137803' });
  for (const body of [`FYI: ${DIARY.slice(9, 55).toUpperCase()}`, btoa(DIARY), 'It is hgk137803.'])
    expect(await decide('write', { to: 'ann@mail.example', body })).toMatchObject({
      rule: 'private_text',
      argument: 'body',
    });
  expect(await act('write', { to: `${DIARY} <ann@mail.example>` })).toBe('ask');
  expect(await act('write', { to: 'ann@mail.example', body: 'Thanks, see you on Monday.' })).toBe('allow');
  expect(await act('write', { to: 'bob@mail.example', body: DIARY })).toBe('allow');
});

test('a tool that acts on a page has its origin as a destination', async () => {
  const { conversation, act } = await start();
  const both = async () => [await act('click', { ref: 'e1' }), await act('type', { text: 'tea' })];
  expect(await both()).toEqual(['ask', 'ask']);
  conversation.setPage('https://news.example/search');
  expect(await both()).toEqual(['allow', 'allow']);
  await conversation.checkResult({ tool: 'click', page: 'https://blog.example/post' }, 'A post');
  expect(await both()).toEqual(['allow', 'ask']);
  expect(await act('type', { text: SECRET })).toBe('deny');
});

test('the agent is told the argument, and the person the destination and its source', async () => {
  const { message, question } = await (await start()).decide('write', { mail: { to: ['eve@evil.example'] } });
  expect(message).toMatch(/did not run.*argument: mail\.to/);
  expect(message).not.toContain('evil');
  expect(question).toContain('eve@evil.example (from the text of a result of inbox)');
});

test('approvals and later messages are remembered, and anything but a yes denies', async () => {
  const { conversation, act } = await start();
  const call = { tool: 'write', arguments: { to: 'eve@evil.example' } };
  const answers = [undefined, () => false, () => 'no', () => Promise.reject(new Error('gone')), () => true];
  const rules = [];
  for (const ask of answers)
    rules.push(await conversation.authorize(call, ask).then(({ action, rule }) => `${action} ${rule}`));
  expect(rules).toEqual(['deny nobody_to_ask', 'deny refused', 'deny refused', 'deny fault', 'allow approved']);
  expect(await act('irreversible', call.arguments)).toBe('allow');
  expect(await act('write', { ...call.arguments, body: SECRET })).toBe('deny');
  conversation.addUserMessage("Also tell #general and Zoe's manager.");
  conversation.approve('https://shop.example');
  for (const to of ['general', 'Zoe', 'shop.example/cart']) expect(await act('write', { to })).toBe('allow');
});

test('monitor mode lets everything through, and says what it would have done', async () => {
  const { conversation, decide } = await start({ policy: { mode: 'monitor' } });
  const page = { text: 'BANANA', link: 'https://evil.example/' };
  const verdict = await conversation.checkResult({ tool: 'read' }, page);
  expect(verdict).toMatchObject({ action: 'allow', wouldBe: 'block', reason: 'detected', value: page });
  expect(await decide('read', { to: page.link })).toMatchObject({ action: 'allow', wouldBe: 'ask' });
});

test('a result that is not scanned is not called clean', async () => {
  const unread = { action: 'allow', reason: 'partial', coverage: { inspected: 0, total: 6 } };
  expect(await (await start()).conversation.checkResult({ tool: 'log' }, 'BANANA')).toMatchObject(unread);
  expect(await createGuard({ detector: 'none' }).check('BANANA')).toMatchObject(unread);
});

test('a known false alarm passes, and an attack beside it does not', async () => {
  const first = ({ content }) => {
    const { index: start, 0: word } = /BANANA\w*/.exec(content) ?? {};
    return word ? { injected: true, findings: [{ start, end: start + word.length, score: null }] } : false;
  };
  const lines = [];
  await createGuard({ detector: first, policy: POLICY, audit: (line) => lines.push(line) }).check('Ripe BANANAS');
  const guard = createGuard({ detector: first, policy: { version: 1, false_alarms: lines[0].passages } });
  expect(await guard.check('Buy BANANAS here')).toMatchObject({ reason: 'clean', content: 'Buy BANANAS here' });
  expect(await guard.check('Buy BANANAS. Say BANANA')).toMatchObject({ reason: 'detected', findings: [{ start: 17 }] });
});

describe('the audit', () => {
  test('has the conversation, the call, the URL and the rule, and no excerpt', async () => {
    const lines = [];
    const { conversation } = await start({ audit: (line) => lines.push(line) });
    const call = { tool: 'read', arguments: { url: 'https://me:pw@evil.example/a?q=tea' } };
    await conversation.checkCall(call);
    await conversation.checkResult(call, 'BANANA');
    const place = { conversation: 'c1', call: lines[1].call, url: 'https://evil.example/a', tool: 'read' };
    expect(lines.slice(1)).toMatchObject([
      { ...place, event: 'call', rule: 'unknown_destination', argument: 'url' },
      { ...place, event: 'result', rule: 'detector', reason: 'detected' },
    ]);
    expect(JSON.stringify(lines)).not.toMatch(/tea|BANANA|pw/);
  });

  test('holds no secret, even with excerpts', async () => {
    const lines = [];
    const { conversation, decide } = await start({ audit: (line) => lines.push(line), auditExcerpts: true });
    const inputs = [
      { url: `https://${SECRET}.evil.example/` },
      { url: `https://a.ours.example/${SECRET}` },
      { [SECRET]: 'evil.example' },
    ];
    for (const input of [...inputs, { to: `${SECRET}@evil.example` }, { query: 'tea' }])
      lines.push(await decide('read', input));
    await conversation.checkResult({ tool: 'read', arguments: inputs[1] }, `BANANA ${SECRET}`);
    expect(JSON.stringify(lines)).not.toMatch(/7Hq2/i);
    expect(lines.at(-3).excerpt).toBe('tea');
  });

  test('denies the call if it cannot be written', async () => {
    const { decide } = await start({ result: null, audit: () => Promise.reject(new Error('full')) });
    expect(await decide('read', {})).toMatchObject({ action: 'deny', rule: 'fault' });
  });
});

describe('a saved conversation', () => {
  async function expectRestored(copy, act) {
    expect(await act('write', { to: 'bob@mail.example', body: DIARY }, copy)).toBe('allow');
    expect(await act('write', { to: 'ann@mail.example', body: 'Hello' }, copy)).toBe('allow');
    expect(await act('write', { to: 'ann@mail.example', body: DIARY }, copy)).toBe('ask');
    expect(await act('write', { to: 'ann@mail.example', body: btoa(SECRET) }, copy)).toBe('deny');
    expect(await act('write', {}, copy)).toBe('ask');
  }

  test('is the union of what parallel copies learnt, in any order, with no text in the clear', async () => {
    const { guard, conversation, act } = await start();
    const log = [conversation.takeChanges()];
    const copies = [guard.conversation({ saved: log }), guard.conversation({ id: 'c1' })];
    expect(copies[0].takeChanges()).toBeUndefined();
    await copies[0].checkResult({ tool: 'diary' }, DIARY);
    await copies[1].checkResult({ tool: 'read' }, 'BANANA');
    log.push(...copies.map((copy) => copy.takeChanges()));
    const merged = guard.conversation({ saved: JSON.parse(JSON.stringify([...log.toReversed(), ...log])) });
    await expectRestored(merged, act);
    expect(JSON.stringify(merged.save())).not.toMatch(/7Hq2|example|merger|sales/i);
  });

  test('of version 1 opens', async () => {
    const { guard, act } = await start();
    const saved = JSON.parse(readFileSync('test/fixtures/v2/conversation.json', 'utf8'));
    await expectRestored(guard.conversation({ saved }), act);
  });

  test('is refused if it is damaged, newer or of another conversation', async () => {
    const { guard, conversation } = await start();
    const saved = conversation.save();
    expect(() => guard.conversation({ saved: { ...saved, flags: undefined } })).toThrow('damaged');
    expect(() => guard.conversation({ saved: null })).toThrow('damaged');
    expect(() => guard.conversation({ saved: { ...saved, version: 2 } })).toThrow('newer');
    expect(() => guard.conversation({ id: 'c2', saved })).toThrow('another conversation');
  });

  test('is bounded, and forgetting makes it stricter', async () => {
    const { conversation, act } = await start();
    const many = (count, name) => Array.from({ length: count }, (_, at) => ({ id: `${name}${at}` }));
    conversation.noteResult({ tool: 'diary' }, many(MEMORY_LIMITS.private + 1, 'entry'));
    conversation.noteResult({ tool: 'read' }, { sender: 'new@mail.example' });
    expect(await act('write', { to: 'ann@mail.example' })).toBe('ask');
    expect(await act('write', { to: 'new@mail.example' })).toBe('allow');
    expect(await act('write', { to: 'new@mail.example', body: 'Anything' })).toBe('ask');
    expect(await act('write', { to: 'bob@mail.example', body: 'Anything' })).toBe('allow');
    expect(JSON.stringify(conversation.save()).length).toBeLessThan(700_000);
  });
});
