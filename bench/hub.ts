import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { check, measure } from './measure.ts';
import { BROWSESAFE, emptyCaches, KEYWORD, SHARED, scaledSource } from './workspace.ts';

const TOKEN = 'hf_bench';

interface Stats {
  bytes: number;
  total_bytes: number;
  resolve: number;
  storage: number;
}

/** What a sample of 10 pairs fetches from a gated dataset of 2,000, and what a repeat does. */
export async function hub(): Promise<void> {
  const server = spawn(process.execPath, [`${SHARED}/tools/stand-in-hub.mjs`, await scaledSource(2000, 200), TOKEN]);
  try {
    const endpoint = String(await once(server.stdout, 'data')).trim();
    const env = { ...emptyCaches(), HF_ENDPOINT: endpoint, HF_TOKEN: TOKEN, HF_HUB_OFFLINE: '' };
    async function sample(): Promise<Stats> {
      await measure([...BROWSESAFE, 'evaluate', '--predict', KEYWORD, '--n-pairs', '10'], env);
      return (await fetch(`${endpoint}/stats`)).json() as Promise<Stats>;
    }
    const [first, repeat] = [await sample(), await sample()];
    const [fetched, total] = [first.bytes, first.total_bytes].map((bytes) => (bytes / 1e6).toFixed(1));
    console.log(`  ${fetched} of ${total} MB, in ${first.storage} range requests after ${first.resolve} resolves`);
    check('share of the bytes', (100 * first.bytes) / first.total_bytes, 'at most', 1.5, '%');
    check('bytes of a repeat', repeat.bytes - first.bytes, 'at most', 0);
  } finally {
    server.kill();
  }
}
