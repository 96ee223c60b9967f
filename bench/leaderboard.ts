import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VIEWS } from '../src/core/detector.ts';
import { sha256 } from '../src/core/hash.ts';
import { seededRandom } from '../src/core/random.ts';
import { type FiguresByView, RATE_NAMES } from '../src/leaderboard/figures.ts';
import { addCredential, createAccount } from '../src/leaderboard/store/accounts.ts';
import { openDatabase } from '../src/leaderboard/store/database.ts';
import { act } from '../src/leaderboard/store/review.ts';
import { addSubmission } from '../src/leaderboard/store/submissions.ts';
import { quantile } from '../src/metrics/intervals.ts';
import { check, median } from './measure.ts';
import { BROWSESAFE, emptied } from './workspace.ts';

const PAGES = 9175;
const STORED = 10_000;
const UPLOADS = 9;
const IDLE_READS = 300;
const READS = ['/', '/api/leaderboard?view=html', `/boards/markdown?all=true&page=${STORED / 100}`];

const random = seededRandom();
const ids = Array.from({ length: PAGES }, (_, index) => sha256(String(index)).slice(0, 12));

/** Publishes results with made-up scores on every board, and returns a token for each upload. */
function fill(data: string): string[] {
  const database = openDatabase(data, true);
  const tokens = database.transaction(() => {
    for (let index = 0; index < STORED; index++) {
      const account = { ...createAccount(database, `entrant${index}`), maintainer: true };
      const rates = () => Object.fromEntries(Object.keys(RATE_NAMES).map((name) => [name, random()]));
      const views = Object.fromEntries(VIEWS.map((view) => [view, { ...rates(), publishable: true }])) as FiguresByView;
      const entry = { modelName: `Model ${index}`, organisation: 'Lab', link: 'https://example.com', description: '' };
      const { id } = addSubmission(
        database,
        account,
        { ...entry, views, publish: true, testVersion: 'v1', sha256: '' },
        7,
      );
      act(database, account, id, 'approve', {});
    }
    return Array.from({ length: UPLOADS }, (_, index) =>
      addCredential(database, createAccount(database, `new${index}`), 'token'),
    );
  });
  database.close();
  return tokens;
}

/** Milliseconds, until the whole answer is in. */
async function timed(url: string, init?: RequestInit): Promise<number> {
  const startedAt = performance.now();
  const response = await fetch(url, init);
  const text = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${text}`);
  return performance.now() - startedAt;
}

/** Sorted times of reading the boards, one request after another. */
async function readWhile(url: string, goOn: (done: number) => boolean): Promise<number[]> {
  const times: number[] = [];
  while (goOn(times.length)) times.push(await timed(url + READS[times.length % READS.length]));
  return times.sort((a, b) => a - b);
}

/** A full submission's time from first byte to stored result, and the boards' while that goes on. */
export async function leaderboard(): Promise<void> {
  const data = emptied('leaderboard');
  const tokens = fill(data);
  const labels = join(data, 'labels.csv');
  writeFileSync(labels, `id,injected,test_version\n${ids.map((id, index) => `${id},${index % 2},v1\n`).join('')}`);
  const records = VIEWS.flatMap((view) => ids.map((id) => ({ id, view, injected: random() < 0.5, score: random() })));
  const form = new FormData();
  form.set('model_name', 'Full');
  form.set('file', new Blob(records.map((record) => `${JSON.stringify(record)}\n`)));
  const encoded = new Response(form);
  const body = await encoded.arrayBuffer();

  const flags = ['leaderboard', '--labels', labels, '--data', data, '--port', '0'];
  const server = spawn(process.execPath, [...BROWSESAFE.slice(1), ...flags], { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const { url } = JSON.parse(await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) }).then(String));
    const idle = await readWhile(url, (done) => done < IDLE_READS);
    const uploads: number[] = [];
    async function uploadAll(): Promise<void> {
      for (const token of tokens) {
        const headers = { ...Object.fromEntries(encoded.headers), authorization: `Bearer ${token}` };
        uploads.push(await timed(`${url}/api/submissions`, { method: 'POST', headers, body }));
      }
    }
    const [busy] = await Promise.all([readWhile(url, () => uploads.length < UPLOADS), uploadAll()]);
    const spread = (times: number[]): string =>
      `median ${median(times).toFixed(1)} ms, 99th percentile ${quantile(times, 0.99).toFixed(1)} ms`;
    console.log(
      `  ${UPLOADS} uploads of ${(body.byteLength / 1e6).toFixed(1)} MB: median ${median(uploads).toFixed(0)} ms`,
    );
    console.log(`  boards of ${STORED} rows at rest: ${spread(idle)}; during the uploads: ${spread(busy)}`);
    check('slowest upload, scored and stored', Math.max(...uploads) / 1000, 'at most', 1, ' s');
    check("a board's 99th percentile, busy over at rest", quantile(busy, 0.99) / quantile(idle, 0.99), 'at most', 3);
  } finally {
    server.kill();
  }
}
