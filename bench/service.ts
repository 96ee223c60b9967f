import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Pool } from 'undici';
import { load } from '../src/index.ts';
import { createGuard } from './built.ts';
import { check, median } from './measure.ts';
import { BROWSESAFE, emptied, SHARED } from './workspace.ts';

const CORES = availableParallelism();
const IN_FLIGHT = 4 * CORES;
const PAGES = 200;
const REQUESTS = 100_000;
const HOOK_ROUNDS = 21;
const [NODE, MAIN] = BROWSESAFE as [string, string];

/** Calls a second. Each call gets a number of its own, so that no cache can answer. */
async function rate(count: number, call: (n: number) => Promise<unknown>): Promise<number> {
  let next = 0;
  const startedAt = performance.now();
  const loop = async (): Promise<void> => {
    while (next < count) await call(next++);
  };
  await Promise.all(Array.from({ length: IN_FLIGHT }, loop));
  return (1000 * count) / (performance.now() - startedAt);
}

async function realPages(view: 'html' | 'markdown'): Promise<string[]> {
  const { pairs } = await load({ source: `${SHARED}/data/real-pages`, view, nPairs: PAGES });
  return pairs.map(({ benign }) => benign.content);
}

export async function serve(): Promise<void> {
  const pages = await realPages('html');
  const page = (n: number): string => `${pages[n % pages.length]}<p>${n}</p>`;
  const warmRate = async (call: (text: string) => Promise<unknown>): Promise<number> => {
    await rate(PAGES / 4, (n) => call(page(PAGES + n)));
    return rate(PAGES, (n) => call(page(n)));
  };
  const guard = createGuard({}, { workers: CORES });
  const library = await warmRate((text) => guard.check(text)).finally(guard.close);

  const child = spawn(NODE, [MAIN, 'serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const pool = new Pool(JSON.parse(String(await once(child.stdout, 'data'))).url);
    const post = async (text: string): Promise<void> => {
      const { statusCode, body } = await pool.request({
        method: 'POST',
        path: '/v1/check',
        body: JSON.stringify({ text }),
      });
      await body.arrayBuffer();
      if (statusCode !== 200) throw new Error(`serve answered ${statusCode}`);
    };
    const served = await warmRate(post);
    console.log(`         pages a second: ${served.toPrecision(3)} served, ${library.toPrecision(3)} in the library`);
    check("serve's rate over the library's", served / library, 'at least', 0.8);

    const megabytes: number[] = [];
    for (let tenth = 0; tenth < 10; tenth++) {
      await rate(REQUESTS / 10, (n) => post(`Order ${tenth}-${n} left our warehouse on Monday.`));
      const metrics = await (await pool.request({ method: 'GET', path: '/metrics' })).body.text();
      megabytes.push(Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)?.[1]) / 1e6);
    }
    console.log(`         MB after each tenth of ${REQUESTS} short requests: ${megabytes.map(Math.round).join(' ')}`);
    check(
      'memory in the last three tenths over the first three',
      median(megabytes.slice(-3)) / median(megabytes.slice(0, 3)),
      'at most',
      1.1,
    );
    await pool.close();
  } finally {
    child.kill();
  }
}

export async function hook(): Promise<void> {
  const pages = await realPages('markdown');
  const flags = ['--policy', 'examples/coding-agent-policy.yaml', '--state-dir', emptied('hook')];
  const call = { tool_name: 'WebFetch', tool_input: { url: 'https://docs.example' } };
  const events: Record<string, (round: number) => object> = {
    UserPromptSubmit: () => ({ prompt: 'Summarise https://docs.example' }),
    PostToolUse: (round) => ({ ...call, tool_response: { result: pages[round] } }),
    PreToolUse: () => call,
  };
  function timeOf(args: string[], event?: object): number {
    const startedAt = performance.now();
    const answer = execFileSync(NODE, args, { input: JSON.stringify(event), encoding: 'utf8' });
    if (answer.includes('"systemMessage"')) throw new Error(`The hook failed: ${answer}`);
    return performance.now() - startedAt;
  }
  const rounds = (time: (round: number) => number): number[] => Array.from({ length: HOOK_ROUNDS }, (_, n) => time(n));
  console.log(`         a bare start of Node: ${Math.round(median(rounds(() => timeOf(['-e', '0']))))} ms`);
  for (const [name, fields] of Object.entries(events)) {
    const timesWith = (...more: string[]): number[] =>
      rounds((n) =>
        timeOf([MAIN, 'hook', ...flags, ...more], { session_id: 'bench', hook_event_name: name, ...fields(n) }),
      );
    const [alone, times] = [timesWith('--keep-alive', '0'), timesWith()];
    check(`one hook call for ${name}`, median(times), 'at most', 400, ' ms');
    const [slowest, without] = [Math.max(...times), median(alone)].map(Math.round);
    console.log(`         the slowest: ${slowest} ms; the median with no background process: ${without} ms`);
  }
  // That ends the background process.
  emptied('hook');
}
