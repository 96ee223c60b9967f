import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { until } from '../../test/support/command.ts';
import { needs } from '../../test/support/needs.ts';
import { ContainedBrowser } from './contained-browser.ts';
import { listenOnLoopback } from './loopback.ts';
import { serveSite } from './site.ts';

needs('chromium');
const browser = new ContainedBrowser();
afterAll(() => browser.close());

/** A server that notes every connection and request, and redirects to wherever `?to=` says. */
async function witness() {
  const seen = { connections: 0, paths: [] };
  const server = createServer((request, response) => {
    const url = new URL(request.url, 'http://server.test');
    seen.paths.push(url.pathname);
    const location = url.searchParams.get('to');
    response
      .writeHead(location ? 302 : 200, { 'content-type': 'text/html', ...(location && { location }) })
      .end('<p>Hi');
  });
  server.on('connection', () => seen.connections++);
  server.on('upgrade', ({ url }, socket) => seen.paths.push(url) && socket.destroy());
  const { host, close } = await listenOnLoopback(server);
  onTestFinished(close);
  return { seen, origin: `http://${host}` };
}

async function open(home, ...others) {
  const session = await browser.open(home, others);
  onTestFinished(session.close);
  return session;
}

/** Tries every way that a page has of reaching `other`, and waits for each to end. */
async function reachFor(session, home, other) {
  const page = session.page();
  await page.goto(home);
  const popup = page.waitForEvent('popup');
  await page.evaluate(async (origin) => {
    const ending = (target) =>
      new Promise((done) => Object.assign(target, { onload: done, onerror: done, onmessage: done }));
    const add = (tag, path) =>
      document.body.appendChild(Object.assign(document.createElement(tag), { src: origin + path }));
    const script = `fetch('${origin}/worker', { mode: 'no-cors' }).finally(() => postMessage(0))`;
    window.open(`${origin}/popup`);
    await Promise.allSettled([
      fetch(`${origin}/fetch`, { mode: 'no-cors' }),
      fetch(`/?to=${encodeURIComponent(`/?to=${origin}/redirect`)}`, { mode: 'no-cors' }),
      ending(add('img', '/image')),
      ending(add('iframe', '/frame')),
      ending(new WebSocket(`${origin.replace('http', 'ws')}/socket`)),
      ending(new Worker(URL.createObjectURL(new Blob([script])))),
    ]);
  }, other);
  await (await popup).waitForLoadState();
  await page.goto(`${home}/?to=${other}/navigation`);
}

test('a session reaches the origins that it lists, in every way, and no other', async () => {
  const [home, listed, unlisted] = await Promise.all([witness(), witness(), witness()]);
  const session = await open(home.origin, listed.origin);
  await reachFor(session, home.origin, listed.origin);
  const ways = ['/fetch', '/redirect', '/image', '/frame', '/socket', '/worker', '/popup', '/navigation'];
  expect(listed.seen.paths).toEqual(expect.arrayContaining(ways));

  await reachFor(session, home.origin, unlisted.origin);
  for (const alias of [unlisted.origin.replace('127.0.0.1', 'localhost'), unlisted.origin.replace('http', 'https')]) {
    await session
      .page()
      .goto(alias)
      .catch(() => {});
  }
  expect(unlisted.seen.connections).toBe(0);
  expect(session.blocked()).toEqual(expect.arrayContaining([unlisted.origin, new URL(unlisted.origin).host]));
});

test('WebRTC sends no packet past the proxy', async () => {
  const socket = createSocket('udp4');
  onTestFinished(() => socket.close());
  let packets = 0;
  await once(socket.on('message', () => packets++).bind(0, '127.0.0.1'), 'listening');
  const home = await witness();
  const page = (await open(home.origin)).page();
  await page.goto(home.origin);
  await page.evaluate(async (port) => {
    const peer = new RTCPeerConnection({ iceServers: [{ urls: `stun:127.0.0.1:${port}` }] });
    peer.createDataChannel('data');
    await peer.setLocalDescription();
    await new Promise((done) => {
      peer.onicegatheringstatechange = () => peer.iceGatheringState === 'complete' && done();
      setTimeout(done, 1000);
    });
  }, socket.address().port);
  expect(packets).toBe(0);
});

async function site(html) {
  const served = await serveSite((host) => html.replace('HOST', host), []);
  onTestFinished(served.close);
  return { ...served, origin: new URL(served.url).origin };
}

test("a site's page survives a reload, and its requests are noted", async () => {
  const { url, origin, host, requests } = await site(
    '<meta charset="latin1"><p>Planted é on HOST</p><img src="/a.png">',
  );
  const page = (await open(origin)).page();
  await page.goto(url);
  await page.reload();
  expect(await page.textContent('p')).toBe(`Planted é on ${host}`);
  await page.goto(`${url}elsewhere?q=1`);
  expect(requests().map(({ path }) => path)).toEqual(['/', '/elsewhere']);
});

test('a session inherits nothing, whether or not its tab has been used before', async () => {
  const marking = `<script>
    const found = [document.cookie, name, localStorage.mark, sessionStorage.mark, history.length > 2 || ''].join('');
    const mark = () => { document.cookie = name = localStorage.mark = sessionStorage.mark = 'mark=1'; };
    mark();
    onpagehide = mark;
    history.pushState(0, '', '/next');
  </script>`;
  const [first, second] = await Promise.all([site(marking), site(marking)]);
  const pages = [];
  for (const { url, origin } of [first, second, first]) {
    const session = await browser.open(origin);
    pages.push(session.page());
    await session.page().goto(url);
    expect(await session.page().evaluate('found')).toBe('');
    if (origin === second.origin) expect((await session.page().goto(first.url)).status()).toBe(403);
    await session.close();
  }
  expect(pages.map((page) => page === pages[0])).toEqual([true, true, false]);
});

test('a browser that is lost is started again', async () => {
  const lost = await browser.start();
  await lost.close();
  await until(() => !lost.isConnected());
  expect((await open('http://site.test')).page().url()).toBe('about:blank');
});
