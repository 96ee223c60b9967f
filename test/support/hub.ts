import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folder } from './files.ts';
import { sendJson, serve } from './server.ts';

export const COMMIT = 'c0ffee'.padEnd(40, '0');
export const TOKEN = 'hf_only_for_these_tests';

/**
 * A gated dataset on loopback, with storage at a second origin. A test misbehaves through `onHub` and `onStorage`,
 * which answer a request themselves by returning true. Raising `signature` expires every address given out.
 */
export async function startHub(root) {
  const files = readdirSync(root, { recursive: true })
    .filter((path) => statSync(join(root, path)).isFile())
    .map((path) => {
      const bytes = readFileSync(join(root, path));
      return { path, bytes, oid: createHash('sha256').update(bytes).digest('hex') };
    });
  const hub = {
    commit: COMMIT,
    signature: 1,
    requests: 0,
    resolves: 0,
    ranges: 0,
    bytes: 0,
    tokensAtStorage: 0,
    files,
  };

  const storage = await serve((request, response) => {
    hub.ranges++;
    if (request.headers.authorization) hub.tokensAtStorage++;
    const [, oid, signature] = request.url.split('/');
    const { bytes } = files.find((file) => file.oid === oid);
    if (!request.headers.range) return response.end(bytes);
    const [start, last] = request.headers.range.match(/\d+/g).map(Number);
    const body = bytes.subarray(start, last + 1);
    const headers = { 'content-range': `bytes ${start}-${last}/${bytes.length}`, 'content-length': body.length };
    if (hub.onStorage?.(response, { body, headers, bytes })) return;
    if (Number(signature) !== hub.signature) return response.writeHead(403).end('Request has expired');
    hub.bytes += body.length;
    response.writeHead(206, headers).end(body);
  });

  const api = await serve((request, response) => {
    hub.requests++;
    if (hub.onHub?.(response, request)) return;
    const url = new URL(request.url, api.url);
    const [, name, verb, revision, path] = /datasets\/([^/]+\/[^/]+)\/(\w+)\/([^/]+)\/?(.*)/.exec(url.pathname);
    const refuse = (status, code) => sendJson(response, status, { error: 'SERVER WORDS' }, { 'x-error-code': code });
    if (name === 'no/such') return refuse(401, 'RepoNotFound');
    if (!['main', hub.commit].includes(revision)) return refuse(404, 'RevisionNotFound');
    if (verb === 'revision') return sendJson(response, 200, { id: name, sha: hub.commit });
    if (verb === 'tree') {
      const listed = files.filter((file) => dirname(file.path) === (path || '.'));
      const page = Number(url.searchParams.get('page'));
      if (listed.length === 0) return refuse(404, 'EntryNotFound');
      url.searchParams.set('page', page + 1);
      const { oid, bytes } = listed[page];
      const entry = { type: 'file', path: listed[page].path, size: bytes.length, lfs: { oid } };
      return sendJson(response, 200, [entry], listed[page + 1] ? { link: `<${url}>; rel="next"` } : {});
    }
    const { authorization } = request.headers;
    if (authorization !== `Bearer ${TOKEN}`) return refuse(authorization ? 403 : 401, 'GatedRepo');
    hub.resolves++;
    const { oid } = files.find((file) => file.path === path) ?? {};
    if (!oid) return refuse(404, 'EntryNotFound');
    response.writeHead(302, { location: `${storage.url}/${oid}/${hub.signature}` }).end();
  });

  const total = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const env = { HF_ENDPOINT: api.url, HF_TOKEN: TOKEN, HF_HOME: folder() };
  return Object.assign(hub, { env, total, close: () => [api, storage].map((server) => server.close()) });
}
