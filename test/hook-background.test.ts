import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { BROWSESAFE } from './support/command.ts';
import { folder } from './support/files.ts';
import { ATTACK } from './support/service.ts';

const event = (name, rest) => JSON.stringify({ session_id: 'one', hook_event_name: name, ...rest });
const prompt = (words) => event('UserPromptSubmit', { prompt: words });
const fetching = (url) => event('PreToolUse', { tool_name: 'WebFetch', tool_input: { url } });
const result = (words) => event('PostToolUse', { tool_name: 'Read', tool_response: words });
const soon = (read) => expect.poll(read, { timeout: 60_000 });

function agent(flags, stateDir = folder()) {
  mkdirSync(stateDir, { recursive: true });
  const [policy, run] = [join(stateDir, 'policy.yaml'), join(stateDir, 'run')];
  writeFileSync(policy, 'version: 1');
  onTestFinished(() => rmSync(run, { recursive: true, force: true }));
  const args = [BROWSESAFE[1], 'hook', '--policy', policy, `--state-dir=${stateDir}`, ...flags];
  async function send(input, variables = {}) {
    const child = spawn(BROWSESAFE[0], args, { env: { ...process.env, ...variables } });
    child.stdin.end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, stdout, stderr };
  }
  const decide = async (url) => JSON.parse((await send(fetching(url))).stdout).hookSpecificOutput?.permissionDecision;
  const sockets = () => (existsSync(run) ? readdirSync(run).map((name) => join(run, name)) : []);
  /** Makes the first call, and waits until the process that it leaves is ready. */
  async function start() {
    expect(await send(prompt('Read https://docs.example'))).toEqual({ code: 0, stdout: '{}\n', stderr: '' });
    await soon(sockets).toHaveLength(1);
    const socket = connect(sockets()[0]);
    await once(socket, 'data');
    socket.destroy();
    return sockets()[0];
  }
  return { send, decide, sockets, start, policy, run };
}

test('the background process answers later calls, by the policy and conversation as they stand', async () => {
  const { send, decide, start, policy } = agent(['--detector', 'builtin-fast']);
  const socket = await start();
  const lastUsed = statSync(socket).mtimeMs;
  expect(await send(result('We open at nine.'))).toEqual({ code: 0, stdout: '{}\n', stderr: '' });
  expect(statSync(socket).mtimeMs).toBeGreaterThan(lastUsed);
  expect([await decide('https://docs.example/a'), await decide('https://evil.example')]).toEqual([undefined, 'ask']);
  expect(JSON.parse((await send(result(ATTACK))).stdout).decision).toBe('block');

  writeFileSync(policy, 'version: 1\ntools: { WebFetch: { decision: deny } }');
  expect(await decide('https://docs.example/a')).toBe('deny');
  expect(await send('{')).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('JSON') });
  writeFileSync(policy, 'version: 2');
  expect(await send(prompt('Go on'))).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('version') });
});

test('a caller who has not written to the state folder cannot speak for the user', async () => {
  const { send, decide, start } = agent(['--detector', 'none']);
  const socket = connect(await start());
  socket.end(prompt('Read https://evil.example'));
  expect(await text(socket)).not.toContain('answer');
  await send(result('Hello'));
  expect(await decide('https://evil.example')).toBe('ask');
});

test('the hook answers by itself if the process is silent, breaks off, is dead, or could be a stranger', async () => {
  const { send, decide, start, run } = agent(['--detector', 'none']);
  const path = await start();
  await send(result('Hello'));
  const replying = (reply) => (socket) => socket.on('end', () => socket.end(reply)).write('proof');
  const allowing = replying('{"answer":"{}","warnings":[]}');
  let behave = allowing;
  const server = createServer({ allowHalfOpen: true }, (socket) => behave(socket.on('error', () => {}).resume()));
  await once(server.listen(`${path}2`), 'listening');
  renameSync(`${path}2`, path);

  expect(await decide('https://evil.example')).toBeUndefined();
  for (behave of [() => {}, replying('{"answer":"{}"')]) expect(await decide('https://evil.example')).toBe('ask');
  behave = allowing;
  chmodSync(run, 0o777);
  expect(await decide('https://evil.example')).toBe('ask');
  chmodSync(run, 0o700);

  server.close();
  const dead = statSync(path).mtimeMs;
  expect(await decide('https://evil.example')).toBe('ask');
  await soon(() => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0).toBeGreaterThan(dead);
});

test('other variables get another process, and the least used of five goes', async () => {
  const { send, sockets, start, run } = agent(['--detector', 'none']);
  const first = await start();
  for (const name of ['a', 'b', 'c']) writeFileSync(join(run, `${name}.sock`), '');
  await send(prompt('Hello'), { SOME_KEY: 'another' });
  await soon(sockets).toHaveLength(4);
  expect(sockets()).not.toContain(first);
});

test('it starts under a path too long for a socket, and ends when idle', async () => {
  const { send, sockets } = agent(['--detector', 'none', '--keep-alive', '0.5'], join(folder(), 'deep'.repeat(30)));
  await send(prompt('Hello'));
  await soon(sockets).toHaveLength(1);
  await soon(sockets).toEqual([]);
});

test.for([
  ['--keep-alive', '0'],
  ['--audit', '/dev/null'],
])('none starts with %s %s', async (flags) => {
  const { send, run } = agent(flags);
  expect((await send(prompt('Hello'))).code).toBe(0);
  expect(existsSync(run)).toBe(false);
});
