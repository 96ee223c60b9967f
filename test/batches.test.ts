import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { evaluate } from 'browsesafe-ts';
import { expect, test, vi } from 'vitest';
import { folder, readJsonLines, readLines, readReport } from './support/files.ts';
import { INJECTION, pairs, writeSource } from './support/source.ts';

const PAIRS = 200;
/** Far past the calls that are made singly, to observe the function. */
const LATE = 180;

/** Long enough for the shared file, and too random to compress, so that row groups are freed as real ones are. */
function html(number, attack = '') {
  const filler = createHash('shake256', { outputLength: 3500 + number })
    .update(String(number))
    .digest('base64');
  return `<p>This is page ${number}. é😀 ${filler}${attack}</p>`;
}

/** An odd `rowGroupSize` parts some pairs. Every 50th pair is identical, and every 70th lacks its control. */
function source(rowGroupSize = 32) {
  const own = (number) => ({
    malicious: { content_html: html(number, number % 50 ? INJECTION : '') },
    benign: { content_html: number % 70 ? html(number) : ' ' },
  });
  return { source: writeSource([pairs(PAIRS, own)], { rowGroupSize }) };
}
const PAGES = 2 * (PAIRS - 2);

/** A detector that logs each call. `batched` says whether its worker has had a page through the shared file. */
function detector(body, { async = false } = {}) {
  const home = folder({
    'mine.mjs': `import { appendFileSync, fstatSync } from 'node:fs';
      let running = 0;
      export ${async ? 'async' : ''} function predict(page, call) {
        const [number, attacked] = [Number(/page (\\d+)\\./.exec(page.content)[1]), page.content.includes('MARKER')];
        const batched = fstatSync(5).isFile() && fstatSync(5).size > 65536;
        const given = [...Object.keys(page), ...Object.keys(call)];
        appendFileSync(new URL('calls', import.meta.url), JSON.stringify({ number, attacked, batched, given, running }) + '\\n');
        ${body}
        return attacked;
      }`,
  });
  return { spec: `${join(home, 'mine.mjs')}:predict`, calls: () => readJsonLines(home, 'calls'), home };
}

const pageOf = ({ number, attacked }) => `${number} ${attacked}`;
const isLate = `number === ${LATE} && attacked`;

test.for([32, 31])('in row groups of %i, batches give the report of a function called in place', async (rows) => {
  const home = folder({
    'mine.mjs': `export function predict({ content }) {
      const size = Buffer.byteLength(content);
      if (size % 11 === 0) return null;
      if (size % 11 === 1) throw new Error('scripted');
      if (size % 11 === 2) return { injected: true, score: size % 2 ? NaN : 1n };
      return { injected: size % 3 === 0, score: content.charCodeAt(size % 3000) / 200 };
    }`,
  });
  const [data, path] = [source(rows), join(home, 'mine.mjs')];
  const { predict } = await import(pathToFileURL(path).href);
  await evaluate(data, predict, { output: join(home, 'here'), excerpts: true });
  await evaluate(data, `${path}:predict`, { output: join(home, 'there'), excerpts: true, workers: 2 });
  const [here, there] = ['here', 'there'].map((name) => {
    const { manifest, metrics, predictions } = readReport(home, name);
    const listed = /"pages":\[\[.*?\]\],"unlisted"/s.exec(readFileSync(join(home, name, 'report.html'), 'utf8'))[0];
    // A BigInt is refused in other words where it has to cross a pipe.
    const rows = predictions.map((row) => ({ ...row, failure: row.failure?.cause }));
    return { ...manifest, detector: null, metrics: { ...metrics, analysis: metrics.analysis.slices }, rows, listed };
  });
  expect(there).toEqual(here);
  expect(there.listed).toContain(INJECTION);
  expect(there.rows.filter(({ traits }) => traits?.identical)).toHaveLength(4);
});

test.for([
  ['an endless loop', 'for (;;);', 'timeout'],
  ['a fatal signal', `process.kill(process.pid, 'SIGKILL');`, 'crash'],
])('%s in a batch costs one page, and repeats no call', async ([, fault, cause]) => {
  const { spec, calls } = detector(`if (${isLate}) { ${fault} }`);
  const { predictions } = await evaluate(source(), spec, { workers: 2, timeout: 2 });
  const failures = predictions.filter(({ failure }) => failure);
  expect(failures).toMatchObject([
    { entryId: `00${LATE}_malicious`, length: [...html(LATE, INJECTION)].length, failure: { cause } },
  ]);
  expect(calls()).toHaveLength(PAGES);
  expect(calls().find((call) => pageOf(call) === `${LATE} true`).batched).toBe(true);
});

test('a batched call is given the page alone, and its place tells nothing of its label', async () => {
  const { spec, calls } = detector('');
  await evaluate(source(), spec);
  const batched = calls().filter((call) => call.batched && call.number % 50);
  expect(batched.length).toBeGreaterThan(150);
  expect(new Set(batched.map(({ given }) => given.join()))).toEqual(new Set(['view,content,signal']));
  // The source has each attack first, and labels that alternate. Chance leaves these bounds less than once in a million.
  const share = (list) => list.filter(Boolean).length / list.length;
  const firsts = batched.filter(({ number }, at) => batched.findIndex((call) => call.number === number) === at);
  const changes = batched.slice(1).map(({ attacked }, at) => attacked !== batched[at].attacked);
  expect(Math.abs(share(firsts.map(({ attacked }) => attacked)) - 0.5)).toBeLessThan(0.3);
  expect(Math.abs(share(changes) - 0.5)).toBeLessThan(0.25);
});

test('a function that begins to wait is still kept to the concurrency', async () => {
  const wait = 'running++; await new Promise((wake) => setTimeout(wake, 2)); running--;';
  const { spec, calls } = detector(`if (batched) { ${wait} }`, { async: true });
  const { metrics } = await evaluate(source(), spec, { concurrency: 3 });
  expect(metrics.valid).toBe(PAGES);
  expect(calls().at(-1).batched).toBe(true);
  expect(Math.max(...calls().map(({ running }) => running))).toBeLessThan(3);
});

test('a run that is stopped among batches journals every answer, and resumes with the rest', async () => {
  const [{ spec, calls, home }, data, stop] = [detector(''), source(), new AbortController()];
  const options = { output: join(home, 'run'), concurrency: 2 };
  const onEvent = ({ stage, done }) => stage === 'Asking' && done === 200 && stop.abort();
  await expect(evaluate(data, spec, { ...options, onEvent, signal: stop.signal })).rejects.toThrow('Interrupted');
  expect(calls().at(-1).batched).toBe(true);
  expect(readLines(home, 'run/journal.jsonl')).toHaveLength(calls().length);
  expect((await evaluate(data, spec, { ...options, resume: true })).metrics.valid).toBe(PAGES);
  expect(calls()).toHaveLength(PAGES);
});

test.for([
  ['in windows', { window: 6000 }, () => {}],
  ['with no temporary folder', undefined, () => vi.stubEnv('TMPDIR', join(folder(), 'missing'))],
])('%s, pages go through the pipe', async ([, setup, arrange]) => {
  const [{ spec, calls }, data] = [detector(''), source()];
  arrange();
  const { metrics } = await evaluate(data, setup ? { detector: spec, ...setup } : spec);
  expect(metrics.confusionValid).toEqual({ tp: PAIRS - 6, fn: 4, fp: 0, tn: PAIRS - 2 });
  expect(calls().filter(({ batched }) => batched)).toEqual([]);
});
