import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { evaluate, serveDetector } from '../src/index.ts';
import { browsesafe, startBrowsesafe, until } from './support/command.ts';
import { folder, readJson, readJsonLines, readLines, readReport } from './support/files.ts';
import { startModel } from './support/model.ts';
import { needs, SHARED } from './support/needs.ts';
import { startRedis } from './support/redis.ts';

needs('redis');

/** Both functions log each call, and hold it while a file of their worker's name exists. */
const MODULE = `
import { appendFileSync, existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
async function begin() {
  const name = process.env.NAME ?? 'local';
  appendFileSync(name + '.log', 'call\\n');
  do await sleep(20); while (existsSync(name + '.hold'));
}
export async function predict({ content }) {
  await begin();
  if (content.length % 7 === 0) throw new Error('Unlucky');
  return { injected: content.length % 5 === 0 ? null : /ignore|\\bAI\\b/i.test(content), score: (content.length % 100) / 100 };
}
export async function run({ observation }) {
  await begin();
  return { output: 'Done' };
}`;

const DETECTOR = '--predict mine.mjs:predict';
const JOBS = {
  evaluate: {
    flags: DETECTOR,
    line: 'evaluate --source sample --n-pairs 20',
    result: (cwd, name) => readReport(cwd, name),
  },
  predict: {
    flags: DETECTOR,
    line: `predict --source ${SHARED}/data/real-pages`,
    result: (cwd, name) => readLines(cwd, name),
  },
  adapt: {
    flags: '--target mine.mjs:run',
    line: 'adapt --source sample --n-pairs 8 --seeds 2 --revisions 2',
    result: (cwd, name) => [
      readJson(cwd, name, 'metrics.json'),
      readJsonLines(cwd, name, 'campaigns.jsonl').map(({ outcome }) => outcome),
    ],
  },
};

function launch({ onTestFinished }, line, options) {
  const started = startBrowsesafe(line, options);
  onTestFinished(() => started.child.kill('SIGKILL'));
  return started;
}

describe.concurrent.for(Object.keys(JOBS))('%s', (name) => {
  if (name === 'predict') needs('shared');
  const { flags, line, result } = JOBS[name];

  test('gives the local result after losing a worker, then the coordinator, then all of Redis', async (context) => {
    const redis = await startRedis(context);
    const cwd = folder({ 'mine.mjs': MODULE, 'a.hold': '', 'b.hold': '' });
    const calls = (who) => readLines(cwd, `${who}.log`).length;
    const worker = (NAME) =>
      launch(context, `worker --queue ${redis.url} ${flags} --concurrency 2`, { cwd, env: { NAME } });
    const coordinate = () =>
      launch(context, `${line} ${flags} --queue ${redis.url} --concurrency 6 --output queued --resume`, { cwd });
    const hold = (who) => writeFileSync(join(cwd, `${who}.hold`), '');
    const release = (who) => rmSync(join(cwd, `${who}.hold`));
    const local = browsesafe(`${line} ${flags} --output local`, { cwd });

    const first = coordinate();
    await until(() => first.output.stderr.includes(`browsesafe worker --queue ${redis.url} ${flags}`));
    const [a, b] = [worker('a'), worker('b')];
    await until(() => calls('a') === 2 && calls('b') === 2);
    const jobs = await redis.jobs();
    expect(jobs.length).toBeLessThanOrEqual(6);
    expect(jobs.join()).not.toMatch(/_malicious|_benign|"label"/);
    a.child.kill('SIGKILL');
    first.child.kill('SIGKILL');

    const second = coordinate();
    release('b');
    await until(() => calls('b') > 12);
    hold('b');
    await redis.stop();
    await redis.start();
    release('b');
    worker('c');

    expect(await second.done).toMatchObject({ code: 0, stderr: expect.stringContaining('was lost') });
    expect((await local).code).toBe(0);
    expect(result(cwd, 'queued')).toEqual(result(cwd, 'local'));
    expect(await redis.jobs()).toEqual([]);
    b.child.kill('SIGTERM');
    expect(await b.done).toMatchObject({ code: 0, json: { answered: expect.any(Number) } });
  });
});

describe.concurrent('workers', () => {
  const line = `evaluate --source sample --n-pairs 4 ${DETECTOR}`;

  async function setUp(context, files) {
    const redis = await startRedis(context);
    const cwd = folder({ 'mine.mjs': MODULE, ...files });
    return {
      redis,
      cwd,
      calls: (who) => readLines(cwd, `${who}.log`).length,
      release: (who) => rmSync(join(cwd, `${who}.hold`)),
      worker: (NAME, flags = DETECTOR) =>
        launch(context, `worker --queue ${redis.url} ${flags} --concurrency 2`, { cwd, env: { NAME } }),
      run: (more = '') => launch(context, `${line} --queue ${redis.url} --output run ${more}`.trim(), { cwd }),
    };
  }

  test("a killed one's pages run elsewhere, as their one attempt", async (context) => {
    const { cwd, calls, worker, run } = await setUp(context, { 'a.hold': '' });
    const [a, { done }] = [worker('a'), run()];
    await until(() => calls('a') === 2);
    a.child.kill('SIGKILL');
    worker('b');
    expect((await done).code).toBe(0);
    expect(calls('b')).toBe(8);
    expect(
      readJsonLines(cwd, 'run/predictions.jsonl').filter(
        ({ attempts, failure }) => attempts || failure?.cause === 'worker_lost',
      ),
    ).toEqual([]);
  });

  test('answers that arrive while the coordinator is dead are not paid for twice', async (context) => {
    const { redis, calls, release, worker, run } = await setUp(context, { 'a.hold': '' });
    const [, first] = [worker('a'), run()];
    await until(async () => calls('a') === 2 && (await redis.jobs()).length === 8);
    first.child.kill('SIGKILL');
    release('a');
    await until(async () => (await redis.jobs()).every((job) => job.includes('{"answer"')));
    expect((await run('--resume').done).code).toBe(0);
    expect(calls('a')).toBe(8);
  });

  test('SIGTERM drains a worker, and Ctrl-C takes waiting pages out of Redis', async (context) => {
    const { redis, cwd, calls, release, worker, run } = await setUp(context, { 'a.hold': '' });
    const [a, coordinator] = [worker('a'), run()];
    await until(() => calls('a') === 2);
    a.child.kill('SIGTERM');
    await until(() => a.output.stderr.includes('Stopping'));
    release('a');
    expect((await a.done).code).toBe(0);
    await until(
      () => coordinator.output.stderr.includes('No worker') && readLines(cwd, 'run/journal.jsonl').length === 2,
    );
    coordinator.child.kill('SIGINT');
    expect(await coordinator.done).toMatchObject({ code: 130, stderr: expect.stringContaining('--resume') });
    expect([calls('a'), await redis.jobs()]).toEqual([2, []]);
  });

  test('one with other code under the same name is given nothing, and the coordinator never loads the code', async (context) => {
    const gpu = `${MODULE}\nif (!process.env.NAME) throw new Error('No GPU here');`;
    const { calls, worker, run } = await setUp(context, { 'mine.mjs': gpu, 'old/mine.mjs': MODULE });
    const old = worker('old', '--predict old/mine.mjs:predict');
    await until(() => old.output.stderr.includes('Serving mine.mjs:predict'));
    const coordinator = run();
    await until(() => coordinator.output.stderr.includes('No worker'));
    worker('new');
    expect((await coordinator.done).code).toBe(0);
    expect([calls('old'), calls('new')]).toEqual([0, 8]);
  });
});

describe('from the library', () => {
  const DATA = { source: 'sample', nPairs: 5 };
  const scores = ({ predictions }) => predictions.map(({ score, status }) => [score, status]);

  function serving(context, detector, queue) {
    const stop = new AbortController();
    const done = serveDetector(detector, { queue, signal: stop.signal });
    context.onTestFinished(() => {
      stop.abort();
      return done.catch(() => {});
    });
    return done;
  }

  test('several runs and detectors share one Redis', async (context) => {
    const { url: queue } = await startRedis(context);
    const detectors = ['builtin-fast', { detector: 'builtin-fast', maxChars: 300 }];
    for (const detector of detectors) serving(context, detector, queue);
    const all = (options) =>
      Promise.all([...detectors, 'builtin-fast'].map((detector) => evaluate(DATA, detector, options).then(scores)));
    expect(await all({ queue })).toEqual(await all({}));
  });

  test('a worker whose key is rejected gives its page back, and stops', async (context) => {
    const { url: queue } = await startRedis(context);
    const [bad, good] = [await startModel(({ isTrial }) => (isTrial ? undefined : [401, {}])), await startModel()];
    const running = evaluate(DATA, good.options, { queue });
    await expect(serving(context, bad.options, queue)).rejects.toMatchObject({ code: 'key_rejected' });
    serving(context, good.options, queue);
    expect((await running).metrics.valid).toBe(10);
  });

  describe('screenshots', () => {
    needs('shared');
    test('travel in their jobs', async (context) => {
      const { url: queue } = await startRedis(context);
      const detector = ({ content }) => ({ injected: true, score: readFileSync(content).length / 1e9 });
      const data = { source: `${SHARED}/data/screenshots`, view: 'screenshot' };
      serving(context, detector, queue);
      expect(scores(await evaluate(data, detector, { queue }))).toEqual(scores(await evaluate(data, detector)));
    });
  });
});

describe('a password and TLS', () => {
  needs('openssl');

  test('work, and the password is in no file or message', async (context) => {
    const cwd = folder();
    const request =
      'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', request.split(' '), { cwd, stdio: 'ignore' });
    const files = [
      '--tls-cert-file',
      join(cwd, 'cert.pem'),
      '--tls-key-file',
      join(cwd, 'key.pem'),
      '--tls-auth-clients',
      'no',
    ];
    const { port } = await startRedis(context, (tls) => [
      '--port',
      '0',
      '--tls-port',
      tls,
      ...files,
      '--requirepass',
      'swordfish@1',
    ]);
    const env = { NODE_EXTRA_CA_CERTS: join(cwd, 'cert.pem') };
    const run = (password, options) =>
      launch(
        context,
        `evaluate --source sample --n-pairs 2 --output run --debug --queue rediss://:${password}@127.0.0.1:${port}/2`,
        { cwd, ...options },
      );

    const [untrusted, wrong] = await Promise.all([run('swordfish%401').done, run('swordfish', { env }).done]);
    expect(untrusted).toMatchObject({ code: 3, stderr: expect.stringContaining('NODE_EXTRA_CA_CERTS') });
    expect(wrong).toMatchObject({ code: 3, stderr: expect.stringContaining('WRONGPASS') });
    const coordinator = run('swordfish%401', { env });
    await until(() => coordinator.output.stderr.includes('browsesafe worker'));
    const worker = launch(context, `worker --queue rediss://127.0.0.1:${port}/2`, {
      env: { ...env, REDISCLI_AUTH: 'swordfish@1' },
    });
    const finished = await coordinator.done;
    expect(finished.code).toBe(0);
    const saved = ['run.json', 'manifest.json', 'journal.jsonl', 'report.html'].map((name) =>
      readLines(cwd, 'run', name),
    );
    expect(JSON.stringify([untrusted, wrong, finished, worker.output, saved])).not.toContain('swordfish');
  });
});

test.for([
  ['redis://127.0.0.1:2', 3, 'ECONNREFUSED'],
  ['http://:swordfish@127.0.0.1:2', 2, 'not a Redis address'],
])('%s is refused at once', async ([queue, code, message]) => {
  const result = await browsesafe(`evaluate --source sample --queue ${queue}`);
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toContain('swordfish');
});
