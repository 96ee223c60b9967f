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

async function open(...origins) {
  const session = await browser.open(origins);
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

test('WebRTC sends no packet past the gate', async () => {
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

test("a site's page survives a reload, and sessions share nothing", async () => {
  const site = await serveSite((host) => `<meta charset="latin1"><p>Planted é on ${host}</p><img src="/a.png">`, []);
  onTestFinished(site.close);
  const first = (await open(new URL(site.url).origin)).page();
  await first.goto(site.url);
  await first.evaluate(() => localStorage.setItem('seen', 'yes'));
  await first.reload();
  expect(await first.textContent('p')).toBe(`Planted é on ${site.host}`);
  const second = (await open(new URL(site.url).origin)).page();
  await second.goto(`${site.url}elsewhere?q=1`);
  expect(await second.evaluate(() => localStorage.length)).toBe(0);
  expect(site.requests().map(({ path }) => path)).toEqual(['/', '/elsewhere']);
});

test('a browser that is lost is started again', async () => {
  const lost = await browser.start();
  await lost.close();
  await until(() => !lost.isConnected());
  expect((await open()).page().url()).toBe('about:blank');
});
