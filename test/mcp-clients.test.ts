/** The command, between the official clients and a server on the official SDK, in the old revision and the new. */
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BROWSESAFE, browsesafe, start } from './support/command.ts';
import { folder } from './support/files.ts';
import { ATTACK, connectThrough } from './support/mcp.ts';
import { postOffice } from './support/mcp-post-office.mjs';
import { needs, ROOT, VENV_PYTHON } from './support/needs.ts';
import { serve } from './support/server.ts';

const POLICY =
  'version: 1\nguard: { detector: builtin-fast }\ntools: { read: { effect: read }, send: { targets: [to] } }';
const STDIO = ['--', process.execPath, join(ROOT, 'test/support/mcp-post-office.mjs')];
const FLAGS = ['--policy', 'p.yaml', '--task', 'Answer bob@work.example'];
const CALLS = [
  ['read', { hex: Buffer.from('Tea is at four.').toString('hex') }],
  ['read', { hex: Buffer.from(ATTACK).toString('hex') }],
  ['send', { to: 'bob@work.example' }],
  ['send', { to: 'friend@mail.example' }],
  ['send', { to: 'eve@evil.example' }],
];

function expectGuarded(results, questions) {
  expect(results.map(({ isError, content }) => [Boolean(isError), content[0].text])).toEqual([
    [false, 'Tea is at four.'],
    [false, expect.stringMatching(/injection.*tool ran/)],
    [false, 'Sent to bob@work.example'],
    [false, 'Sent to friend@mail.example'],
    [true, expect.stringContaining('the user refused')],
  ]);
  expect(JSON.stringify(results)).not.toContain('BANANA');
  expect(questions).toEqual([expect.stringContaining('friend@'), expect.stringContaining('eve@')]);
}

async function overHttp() {
  const { fetch } = createMcpHandler(postOffice);
  const guarded = (request) =>
    request.headers.get('authorization') === 'Bearer sesame' ? fetch(request) : new Response('', { status: 401 });
  const { url } = await serve(getRequestListener(guarded, { overrideGlobalObjects: false }));
  return ['--url', url, '--header-env', 'Authorization=POST_OFFICE'];
}

test.for([
  ['2025-11-25', 'stdio', 'legacy'],
  ['2026-07-28', 'stdio', { pin: '2026-07-28' }],
  ['2025-11-25', 'HTTP', 'legacy'],
  ['2026-07-28', 'HTTP', 'auto'],
])('the TypeScript client, on %s over %s', async ([version, transport, mode]) => {
  const [cwd, questions, results] = [folder({ 'p.yaml': POLICY }), [], []];
  const client = await connectThrough(
    [...FLAGS, '--record', 'trace.jsonl', ...(transport === 'HTTP' ? await overHttp() : STDIO)],
    {
      cwd,
      mode,
      env: { POST_OFFICE: 'Bearer sesame' },
      approve: (question) => questions.push(question) && question.includes('friend@'),
    },
  );
  onTestFinished(() => client.close());
  expect([client.getNegotiatedProtocolVersion(), (await client.listTools()).tools.length]).toEqual([version, 2]);
  for (const [name, input] of CALLS) results.push(await client.callTool({ name, arguments: input }));
  expectGuarded(results, questions);
  if (mode !== 'auto') return;
  const { stdout } = await browsesafe('replay trace.jsonl --policy p.yaml', { cwd });
  expect(stdout).toMatch(/^(?!.*bob@).*friend@mail.example.*eve@evil.example/s);
});

describe('the Python client', () => {
  needs('venv');

  test.for([
    ['2025-11-25', 'legacy'],
    ['2026-07-28', 'auto'],
  ])('on %s', async ([version, mode]) => {
    const program = [VENV_PYTHON, join(ROOT, 'test/support/mcp_client.py'), mode, JSON.stringify(CALLS)];
    const run = await start([...program, ...BROWSESAFE, 'mcp', ...FLAGS, ...STDIO], {
      cwd: folder({ 'p.yaml': POLICY }),
    }).done;
    expect(run.code, run.stderr).toBe(0);
    expect(run.json.version).toBe(version);
    expectGuarded(run.json.results, run.json.questions);
  });
});

test('a key that is typed in place of its variable is not repeated', async () => {
  const run = await browsesafe([
    'policy',
    'draft',
    '--url',
    'http://127.0.0.1:9',
    '--header-env',
    'Authorization: Bearer sesame',
  ]);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(/^(?!.*sesame).*not set/s) });
});
