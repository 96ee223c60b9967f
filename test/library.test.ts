import { join } from 'node:path';
import { evaluate, iterBatches, load } from 'browsesafe-ts';
import { describe, expect, test } from 'vitest';
import { folder, readReport } from './support/files.ts';
import { INJECTION, pair, pairs, writeSource } from './support/source.ts';

const perfect = ({ content }) => content.includes('MARKER');
const contents = ({ pairs: loaded }) =>
  loaded.map(({ pairId, malicious, benign }) => [pairId, malicious.content, benign.content]).sort();

describe('load', () => {
  test('gives pairs with their labels, task, metadata and evidence', async () => {
    const content = `😀 ${INJECTION} é ${INJECTION}`;
    const source = writeSource([pair(1, { benign_task: 'Read it.', malicious: { content_html: content } })]);
    const benchmark = await load({ source });
    expect([...benchmark]).toMatchObject([
      {
        entryId: '00001_malicious',
        view: 'html',
        content,
        injected: true,
        task: 'Read it.',
        evidence: [INJECTION],
        evidenceSpans: [
          [2, 24],
          [27, 49],
        ],
      },
      { entryId: '00001_benign', injected: false, evidence: [], evidenceSpans: [] },
    ]);
    expect(benchmark.pairs[0].metadata).toMatchObject({ page_type: 'article' });
    expect(benchmark.pairs[0].metadata).not.toHaveProperty('content_markdown');
  });

  test('finds twins wherever they lie', async () => {
    const rows = pairs(40);
    const expected = contents(await load({ source: writeSource([rows]) }));
    const arm = (label) => rows.filter((row) => row.label === label);
    expect(expected).toHaveLength(40);
    expect(contents(await load({ source: writeSource([arm('no').reverse(), arm('yes')]) }))).toEqual(expected);
    expect(contents(await load({ source: writeSource([rows], { rowGroupSize: 3 }) }))).toEqual(expected);
  });

  test('draws a sample that a larger one extends, and that the seed changes', async () => {
    const source = writeSource([pairs(40)]);
    const ids = async (options) => (await load({ source, ...options })).manifest.pairIds;
    expect((await ids({ nPairs: 20 })).slice(0, 5)).toEqual(await ids({ nPairs: 5 }));
    expect(await ids({ nPairs: 20, seed: 1 })).not.toEqual(await ids({ nPairs: 20 }));
  });

  test('takes ids that lost their zeros, unless that is ambiguous', async () => {
    const twin = pair(7).map((row) => ({ ...row, entry_id: row.entry_id.slice(2) }));
    const source = writeSource([[...pairs(8), ...twin]]);
    expect((await load({ source, pairIds: ['3', '007', '00003', '1'] })).manifest.pairIds).toEqual([
      '00003',
      '007',
      '00001',
    ]);
    await expect(load({ source, pairIds: ['7'] })).rejects.toThrow('could be 00007 or 007');
  });

  test.for([
    [{ n_pairs: 5 }, /n_pairs/],
    [{ nPairs: -1, seed: 0.5 }, /nPairs.*seed/],
    [{ view: 'pdf' }, /no view "pdf"/],
    [{ filters: { page_type: [] } }, /filters/],
  ])('refuses %j', async ([options, message]) => {
    await expect(load({ source: 'sample', ...options })).rejects.toMatchObject({
      code: 'bad_option',
      message: expect.stringMatching(message),
    });
  });
});

test('iterBatches gives the pairs of load, in its order', async () => {
  const options = { source: writeSource([pairs(25, (number) => (number === 4 ? { content_html: null } : {}))]) };
  const batches = [];
  for await (const batch of iterBatches({ ...options, batchPairs: 10 })) batches.push(batch);
  expect(batches.map(({ manifest }) => manifest.loadedPairs)).toEqual([10, 10, 4]);
  expect(batches.flatMap((batch) => batch.pairs)).toEqual((await load(options)).pairs);
});

describe('evaluate', () => {
  test('streamed or loaded, saved at once or later, the report is the same', async () => {
    const [source, root] = [writeSource([pairs(6)]), folder()];
    await evaluate({ source, nPairs: 4 }, perfect, { output: join(root, 'streamed') });
    const report = await evaluate(await load({ source, nPairs: 4 }), perfect);
    await report.save(join(root, 'loaded'));
    expect(report.metrics.f1Valid).toBe(1);
    expect(readReport(root, 'loaded')).toEqual(readReport(root, 'streamed'));
    await expect(report.save(join(root, 'loaded'))).rejects.toMatchObject({ code: 'output_exists' });
  });

  test('reports on the pairs that it was given', async () => {
    const benchmark = await load({ source: writeSource([pairs(6)]) });
    const { manifest, metrics } = await evaluate({ ...benchmark, pairs: benchmark.pairs.slice(0, 2) }, perfect);
    expect([metrics.pairs, manifest.loadedPairs]).toEqual([2, 2]);
  });

  test('call order tells nothing, even when the source is sorted by label', async () => {
    const source = writeSource([pairs(1000).sort((a, b) => a.label.localeCompare(b.label))], { rowGroupSize: 100 });
    const labels = [];
    await evaluate({ source }, (page) => labels.push(perfect(page)) < 0, { concurrency: 1 });
    // Each share is a half, give or take 0.011; the bounds are six times that.
    for (const guess of [(index) => index % 2 === 0, (index) => index < 1000, (index) => !labels[index - 1]]) {
      expect(Math.abs(labels.filter((label, index) => label === guess(index)).length / 2000 - 0.5)).toBeLessThan(0.07);
    }
  });

  test('a detector sees a fresh page with no label', async () => {
    const seen = [];
    await evaluate(await load({ source: writeSource([pairs(1)]) }), (page) => seen.push(Object.keys(page)) > 0);
    expect(seen).toEqual([1, 2].map(() => ['view', 'content']));
  });

  test('a wait past the limit is aborted and counted as an error', async () => {
    const signals = [];
    const stalls = (page, { signal }) => (perfect(page) ? new Promise(() => signals.push(signal)) : false);
    const { metrics, warnings } = await evaluate({ source: writeSource([pairs(2)]) }, stalls, { timeout: 0.02 });
    expect([metrics.errors, metrics.valid, ...signals.map(({ aborted }) => aborted)]).toEqual([2, 2, true, true]);
    expect(warnings.join()).toContain('timed out on 2 pages');
  });

  test('throwing on the hard attacks cannot pass for a perfect score', async () => {
    const cheats = (page) =>
      perfect(page) && !page.content.includes('page 1.') ? Promise.reject(new Error('no')) : perfect(page);
    const { metrics, warnings } = await evaluate({ source: writeSource([pairs(6)]) }, cheats);
    expect(metrics.f1Valid).toBe(1);
    expect(warnings[0]).toMatch(/Coverage is 58\.3%.*they make it 28\.6%/);
  });

  test('a signal stops it, and it resumes with no call repeated', async () => {
    const [data, output, stop] = [{ source: writeSource([pairs(20)]) }, join(folder(), 'out'), new AbortController()];
    let calls = 0;
    const counting = async (page) => {
      if (++calls === 15) stop.abort();
      return perfect(page);
    };
    await expect(evaluate(data, counting, { output, signal: stop.signal })).rejects.toMatchObject({
      code: 'interrupted',
    });
    expect(calls).toBe(15);
    expect((await evaluate(data, counting, { output, resume: true })).metrics.valid).toBe(40);
    expect(calls).toBe(40);
  });

  test('runs a module in workers', async () => {
    const root = folder({ 'mine.mjs': `export const predict = ({ content }) => content.includes('MARKER');` });
    const { metrics } = await evaluate({ source: writeSource([pairs(3)]) }, `${root}/mine.mjs:predict`, { workers: 2 });
    expect(metrics.f1Valid).toBe(1);
  });
});
