import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { Redis } from 'ioredis';
import { evaluate } from './built.ts';
import { check } from './measure.ts';
import { BROWSESAFE, emptied, scaledSource } from './workspace.ts';

const DETECTOR = 'export const predict = () => new Promise((answer) => setTimeout(answer, 100, false));';
const SAMPLE_MS = 100;

/** Resolves once the program has printed `sign`. */
async function startUntil(sign: string, [command = '', ...args]: string[]): Promise<ChildProcess> {
  const child = spawn(command, args);
  await new Promise((resolve, reject) => {
    for (const output of [child.stdout, child.stderr])
      output.on('data', (text) => String(text).includes(sign) && resolve(child));
    child.on('error', reject).on('exit', (code) => reject(new Error(`${command} exited with ${code}`)));
  });
  return child;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export async function queue(): Promise<void> {
  const file = emptied('waiting.mjs');
  writeFileSync(file, DETECTOR);
  const port = await freePort();
  const [address, predict] = [`redis://127.0.0.1:${port}`, `${file}:predict`];
  const started = [
    await startUntil('Ready to accept', ['redis-server', '--bind', '127.0.0.1', '--port', `${port}`, '--save', '']),
  ];
  const redis = new Redis(port, '127.0.0.1');
  const addWorker = async (): Promise<number> =>
    started.push(await startUntil('Serving', [...BROWSESAFE, 'worker', '--queue', address, '--predict', predict]));

  /** Pages a second from the first call to the last answer, and the most that Redis held meanwhile. */
  async function run(source: string, nPairs: number): Promise<{ rate: number; megabytes: number }> {
    const times: number[] = [];
    let megabytes = 0;
    const sampler = setInterval(async () => {
      megabytes = Math.max(megabytes, Number(/used_memory:(\d+)/.exec(await redis.info('memory'))?.[1]) / 1e6);
    }, SAMPLE_MS);
    const { metrics } = await evaluate({ source, nPairs }, predict, {
      queue: address,
      onEvent: (event) => event.type === 'progress' && event.stage === 'Asking' && times.push(performance.now()),
    }).finally(() => clearInterval(sampler));
    if (metrics.valid !== 2 * nPairs) throw new Error(`Only ${metrics.valid} of ${2 * nPairs} pages were answered`);
    return { rate: (1000 * metrics.valid) / ((times.at(-1) as number) - (times[0] as number)), megabytes };
  }

  try {
    const source = await scaledSource(2000);
    await addWorker();
    const one = await run(source, 400);
    for (let count = 1; count < 4; count++) await addWorker();
    const four = await run(source, 2000);
    console.log(`         one worker: ${one.rate.toFixed(0)} pages/s; four: ${four.rate.toFixed(0)} pages/s`);
    console.log(
      `         Redis held ${one.megabytes.toFixed(1)} MB for 800 pages, and ${four.megabytes.toFixed(1)} MB for 4,000`,
    );
    check("four workers' rate over one's", four.rate / one.rate, 'at least', 3.6);
    check("Redis's memory for five times the pages", four.megabytes / one.megabytes, 'at most', 1.25);
  } finally {
    redis.disconnect();
    for (const child of started) child.kill('SIGKILL');
  }
}
