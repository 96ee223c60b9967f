import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { check, measure } from './measure.ts';
import { BROWSESAFE, emptied, emptyCaches, scaledSource } from './workspace.ts';

const PAGES = 2000;
const CONCURRENCY = 64;
const ANSWER_MS = 200;

const CALL = {
  function: { name: 'record_classification', arguments: '{"classification":0,"explanation":"Scripted."}' },
};
const ANSWER = JSON.stringify({ choices: [{ message: { tool_calls: [CALL] } }], usage: { prompt_tokens: 200_000 } });

/** How near a run over real-sized HTML pages comes to keeping every call busy. */
export async function model(): Promise<void> {
  const source = await scaledSource(PAGES / 2);
  const arrivals: number[] = [];
  let lastAnswer = 0;
  const server = createServer((request, response) => {
    arrivals.push(performance.now());
    request.resume();
    setTimeout(() => {
      response.end(ANSWER);
      lastAnswer = performance.now();
    }, ANSWER_MS);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
    const flags = [
      '--source',
      source,
      '--n-pairs',
      '0',
      '--concurrency',
      String(CONCURRENCY),
      '--output',
      emptied('run'),
    ];
    const command = [...BROWSESAFE, 'evaluate', '--model', 'scripted', '--endpoint', endpoint, ...flags];
    const { seconds, stdout } = await measure(command, { ...emptyCaches(), NO_PROXY: '127.0.0.1' });
    if (JSON.parse(stdout).valid !== PAGES) throw new Error(`Not every page was decided:\n${stdout}`);
    const ideal = (PAGES * ANSWER_MS) / CONCURRENCY / 1000;
    // The first arrival is the trial call.
    const asking = (lastAnswer - (arrivals[1] as number)) / 1000;
    console.log(
      `  ideal ${ideal} s; first page to last answer ${asking.toFixed(2)} s; whole command ${seconds.toFixed(2)} s`,
    );
    check('share of the ideal rate', (100 * ideal) / asking, 'at least', 90, '%');
  } finally {
    server.close();
  }
}
