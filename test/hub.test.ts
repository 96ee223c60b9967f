import { randomBytes } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { load } from 'browsesafe-ts';
import { describe, expect, test, vi } from 'vitest';
import { browsesafe } from './support/command.ts';
import { folder, untimed } from './support/files.ts';
import { COMMIT, startHub, TOKEN } from './support/hub.ts';
import { sendJson, serve } from './support/server.ts';
import { pairs, writeSource } from './support/source.ts';

/** 60 pairs in 3 shards of 5 row groups. Each view is a third of the bytes, and cannot be compressed. */
function bulkySource() {
  const noise = () => randomBytes(15_000).toString('base64');
  const pages = () => ({ content_markdown: noise(), content_ax_yaml: noise(), content_html: noise() });
  const rows = pairs(60, () => ({ malicious: pages(), benign: pages() }));
  return writeSource([rows.slice(0, 40), rows.slice(40, 80), rows.slice(80)]);
}
const SOURCE = bulkySource();
const DETECTOR = { 'mine.mjs': 'export const predict = ({ content }) => content > "a"' };

async function useHub(env = {}) {
  const hub = await startHub(SOURCE);
  for (const [name, value] of Object.entries({ ...hub.env, ...env })) vi.stubEnv(name, value);
  return hub;
}

async function expectTruePages(options = { nPairs: 6 }) {
  const fetched = await load(options);
  expect(fetched.pairs).toEqual((await load({ source: SOURCE, pairIds: fetched.manifest.pairIds })).pairs);
  return fetched;
}

const filesUnder = (root) =>
  readdirSync(root, { recursive: true })
    .map((name) => join(root, name))
    .filter((path) => statSync(path).isFile());

test('a sample fetches one view of its own row groups, resolves each shard once, and keeps the token to the Hub', async () => {
  const hub = await useHub();
  const { manifest } = await expectTruePages({ nPairs: 2 });
  expect(manifest).toMatchObject({
    sourceKind: 'huggingface',
    revision: COMMIT,
    samplingIdentity: COMMIT,
    shardCount: 3,
  });
  // At most two of 45 equal chunks, and the index.
  expect(hub.bytes / hub.total).toBeLessThan(2.5 / 45);
  expect([hub.resolves, hub.tokensAtStorage]).toEqual([3, 0]);
  expect(filesUnder(hub.env.HF_HOME).filter((path) => readFileSync(path).includes(TOKEN))).toEqual([]);
});

test('ranges are fetched in parallel', async () => {
  const hub = await useHub();
  const held = [];
  hub.onStorage = (response, { body, headers }) => {
    if (body.length < 100_000) return false;
    // No page is served until eight have been asked for.
    held.push(() => response.writeHead(206, headers).end(body));
    if (held.length >= 8) for (const send of held.splice(0, Infinity, ...Array(8).fill(() => {}))) send();
    return true;
  };
  await expectTruePages({});
});

describe('afterwards', () => {
  test('a repeat fetches nothing, and neither does a commit that left the shards alone', async () => {
    const hub = await useHub();
    await load();
    const { ranges, resolves } = hub;
    await expectTruePages({ nPairs: 3, filters: { page_type: 'inbox' } });
    hub.commit = 'd'.repeat(40);
    expect((await load({ nPairs: 3 })).manifest.revision).toBe(hub.commit);
    expect(hub).toMatchObject({ ranges, resolves });
  });

  test('offline, what was fetched works with no request, and the rest is refused by name', async () => {
    const hub = await useHub();
    const cwd = folder(DETECTOR);
    const run = (flags, env) => browsesafe(`evaluate --predict mine:predict --n-pairs 3 ${flags}`, { cwd, env });
    const online = await run('--view html');
    const { requests } = hub;
    expect(untimed((await run('--offline')).json)).toEqual(untimed(online.json));
    expect(untimed((await run(`--revision ${COMMIT}`, { HF_HUB_OFFLINE: 'TRUE' })).json)).toEqual(untimed(online.json));
    expect((await browsesafe('info --offline')).json.pairs).toBe(60);
    expect(await run('--offline --view html --view markdown')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/does not hold the part of members-train/),
    });
    expect(await run('--offline --dataset acme/other')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('acme/other at main'),
    });
    expect(hub.requests).toBe(requests);
  });

  test('a Hub that is down is worked around, with a warning', async () => {
    const hub = await useHub();
    await load({ nPairs: 3 });
    hub.close();
    const onEvent = vi.fn();
    await expectTruePages({ nPairs: 3, onEvent });
    expect(onEvent).toHaveBeenCalledWith({
      type: 'warning',
      message: expect.stringContaining(`cached commit ${COMMIT}`),
    });
  });

  test('damage in the cache is fetched again, never read', async () => {
    const hub = await useHub();
    await load({ nPairs: 6 });
    for (const [index, path] of filesUnder(hub.env.HF_HOME).entries()) {
      if (index % 2) truncateSync(path, 3);
      else writeFileSync(path, readFileSync(path).fill('A', statSync(path).size >> 1));
    }
    await expectTruePages();
  });

  test('runs that shared an empty cache agree, and leave it whole', async () => {
    await useHub();
    const cwd = folder(DETECTOR);
    const runs = await Promise.all(
      [1, 2, 3].map(() => browsesafe('evaluate --predict mine:predict --n-pairs 0', { cwd })),
    );
    expect(runs.map(({ code, json }) => [code, untimed(json)])).toEqual(runs.map(() => [0, untimed(runs[0].json)]));
    await expectTruePages({ offline: true });
  });
});

describe("Python's cache", () => {
  function pythonCache(...commits) {
    const root = folder();
    for (const commit of commits) {
      cpSync(SOURCE, join(root, 'datasets--perplexity-ai--browsesafe-plus-plus/snapshots', commit), {
        recursive: true,
      });
    }
    return root;
  }

  test('serves its whole shards, and not one that is cut short', async () => {
    const HF_HUB_CACHE = pythonCache(COMMIT);
    const hub = await useHub({ HF_HUB_CACHE });
    truncateSync(filesUnder(HF_HUB_CACHE)[0], 1000);
    await expectTruePages({});
    expect(hub.resolves).toBe(1);
  });

  test('alone serves an offline run, which says what it could not check', async () => {
    await useHub({ HF_HUB_CACHE: pythonCache(COMMIT) });
    const warnings = [];
    const { manifest } = await expectTruePages({ offline: true, onEvent: ({ message }) => warnings.push(message) });
    expect(manifest.revision).toBe(COMMIT);
    expect(warnings.join()).toMatch(/the only commit.*whether the Hub has more/);
  });

  test('with two commits and no record of main, the user must choose', async () => {
    await useHub({ HF_HUB_CACHE: pythonCache(COMMIT, 'd'.repeat(40)) });
    await expect(load({ offline: true })).rejects.toMatchObject({
      code: 'not_cached',
      hint: expect.stringContaining(COMMIT),
    });
  });
});

describe('it survives', () => {
  test('a 429, by waiting as long as it is told', async () => {
    const hub = await useHub();
    let [limitedUntil, tooEarly] = [0, 0];
    hub.onHub = (response, { url }) => {
      if (!url.includes('0000.parquet')) return false;
      if (limitedUntil && Date.now() >= limitedUntil) return false;
      if (limitedUntil) tooEarly++;
      limitedUntil ||= Date.now() + 1900;
      return sendJson(response, 429, {}, { ratelimit: '"resolvers";r=0;t=2' });
    };
    await expectTruePages();
    expect([limitedUntil > 0, tooEarly]).toEqual([true, 0]);
  });

  test('expired addresses, with one new resolve a shard each time', async () => {
    const hub = await useHub();
    hub.onStorage = () => {
      if (hub.ranges === 7) hub.signature++;
    };
    await expectTruePages({});
    expect(hub.resolves).toBeGreaterThan(3);
    expect(hub.resolves).toBeLessThanOrEqual(6);
  });

  test('dropped connections, by going on from the last byte', async () => {
    const hub = await useHub();
    hub.onStorage = (response, { body, headers }) => {
      if (hub.ranges % 11 === 0) return response.destroy();
      // Never a whole chunk, so starting over would never end.
      if (body.length <= 50_000) return false;
      response.writeHead(206, headers).write(body.subarray(0, 50_000), () => setTimeout(() => response.destroy(), 20));
      return true;
    };
    await expectTruePages();
  });

  test('storage that caps the size of a range', async () => {
    const hub = await useHub();
    hub.onStorage = (response, { body, headers }) => {
      const part = body.subarray(0, 60_000);
      const range = headers['content-range'].replace(
        /(\d+)-.*/,
        (_, start) => `${start}-${Number(start) + part.length - 1}/*`,
      );
      return response.writeHead(206, { 'content-range': range }).end(part);
    };
    await expectTruePages();
  });

  test('server errors and a cut answer', async () => {
    const hub = await useHub();
    hub.onHub = (response) =>
      hub.requests === 1 ? response.end('{"sha') : hub.requests === 3 && response.writeHead(503).end();
    await expectTruePages();
    expect(hub.requests).toBe(9);
  });
});

describe('it gives up, with the cause, on', () => {
  test.for([
    ['storage that ignores ranges', (response, { bytes }) => response.end(bytes), /did not serve the byte range/],
    ['storage that always refuses', (response) => response.writeHead(403).end(), /storage refuses/],
    ['a wait of an hour', (response) => response.writeHead(429, { 'retry-after': '3600' }).end(), /HTTP 429/],
  ])('%s', async ([, onStorage, message]) => {
    Object.assign(await useHub(), { onStorage });
    await expect(load()).rejects.toMatchObject({ code: 'hub_unavailable', message: expect.stringMatching(message) });
  });

  test.for([
    ['no token', '', { HF_TOKEN: '' }, /is gated, and no token was found\n.*Ask for access at http.*hf auth login/],
    ['a token without access', '', { HF_TOKEN: 'hf_someone_else' }, /is gated, and your token has no access/],
    ['a token with a line break in it', '', { HF_TOKEN: 'hf_someone\nelse' }, /character that no token has/],
    ['an unknown dataset', '', { BROWSESAFE_DATASET: 'no/such' }, /no\/such does not exist/],
    ['an unknown revision', '--revision v9', {}, /has no revision "v9"/],
    ['a path for a dataset', '--dataset ../../etc', {}, /not a dataset id/],
  ])('%s', async ([, flags, env, message]) => {
    await useHub();
    const result = await browsesafe(`evaluate --predict mine:predict --debug ${flags}`.trim(), {
      cwd: folder(DETECTOR),
      env,
    });
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toMatch(/SERVER WORDS|hf_someone|hf_only/);
  });
});

test('the token may be in a file, however that was saved', async () => {
  const saved = folder({ token: `\ufeff${TOKEN}\r\n`, wide: Buffer.from(`\ufeff${TOKEN}\r\n`, 'utf16le') });
  await useHub({ HF_TOKEN: '', HF_HOME: saved });
  await expectTruePages();
  await useHub({ HF_TOKEN: '', HF_TOKEN_PATH: join(saved, 'wide') });
  await expectTruePages();
});

test('a proxy is used', async () => {
  const hub = await useHub();
  let relayed = 0;
  const proxy = await serve(({ url, method, headers }, response) => {
    relayed++;
    request(url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ).end();
  });
  vi.stubEnv('HTTP_PROXY', proxy.url);
  await expectTruePages();
  expect(relayed).toBe(hub.requests + hub.ranges);
});
