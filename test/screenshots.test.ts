import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate, load, predict } from 'browsesafe-ts';
import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { browsesafe } from './support/command.ts';
import { folder } from './support/files.ts';
import { startHub } from './support/hub.ts';
import { startModel } from './support/model.ts';
import { needs } from './support/needs.ts';
import { pair, writeSource, writeTestSplit } from './support/source.ts';

const image = (background, height = 40) =>
  sharp({ create: { width: 64, height, channels: 3, background } })
    .jpeg()
    .toBuffer();
const [ATTACKED, CLEAN] = [await image('red'), await image('white', 41)];
const embedded = (malicious, benign) => ({
  malicious: { screenshot: { bytes: malicious } },
  benign: { screenshot: { bytes: benign } },
});
const perfect = ({ content }) => readFileSync(content).equals(ATTACKED);
const view = 'screenshot';

/** Pair 1 is embedded, 2 has files in a bucket and flat, 3 has an image cut short, and 4 has none. */
function mixedSource() {
  const root = folder({ 'screenshots/00/00002_malicious.jpg': ATTACKED, 'screenshots/00002_benign.jpg': CLEAN });
  const rows = [
    pair(1, embedded(ATTACKED, CLEAN)),
    pair(2),
    pair(3, embedded(ATTACKED, CLEAN.subarray(0, -9))),
    pair(4),
  ];
  return writeSource([rows.flat()], { root });
}

function expectTwoPairs({ metrics, manifest }) {
  expect(metrics).toMatchObject({ pairs: 2, f1Valid: 1 });
  expect(manifest.exclusions).toMatchObject({ missingViewMembers: 3, missingViewPairs: 2 });
}

test('embedded or as files, they reach a function behind paths that tell nothing and do not last', async () => {
  const paths = [];
  const report = await evaluate({ source: mixedSource(), view }, (page) => paths.push(page.content) && perfect(page));
  expectTwoPairs(report);
  expect(report.predictions.slice(0, 2).map(({ length }) => length)).toEqual([40, 41]);
  expect(new Set(paths).size).toBe(4);
  expect(paths.filter((path) => /malicious|benign/.test(path) || existsSync(path))).toEqual([]);
});

test('loaded, each is a JPEG file that does not bear its id', async () => {
  const benchmark = await load({ source: mixedSource(), view });
  expect([...benchmark].map((page) => [perfect(page), /malicious|benign/.test(page.content)])).toEqual(
    [true, false, true, false].map((label) => [label, false]),
  );
  expectTwoPairs(await evaluate(benchmark, perfect));
});

test('on the Hub they are all fetched before the first call, and then work offline', async () => {
  const hub = await startHub(mixedSource());
  for (const [name, value] of Object.entries(hub.env)) vi.stubEnv(name, value);
  expectTwoPairs(await evaluate({ view }, (page) => hub.close() && perfect(page)));
  expectTwoPairs(await evaluate({ view, offline: true }, perfect));
});

test('a model gets a note and at most 8 unscaled segments, top first, and a taller page is partly read', async () => {
  const band = { input: await image('black', 1536), left: 0, top: 0 };
  const tall = await sharp(await image('white', 13_000))
    .composite([band])
    .jpeg()
    .toBuffer();
  const model = await startModel();
  const source = writeSource([pair(1, embedded(tall, await image('white', 1600)))]);
  const { predictions, warnings } = await evaluate({ source, view }, model.options);

  const [note, ...parts] = model.pages().find(({ text }) => text.includes('8 segment')).body.messages[1].content;
  const segments = parts.map(({ image_url }) =>
    sharp(Buffer.from(image_url.url.replace('data:image/jpeg;base64,', ''), 'base64')),
  );
  expect(note.text).toMatch(/64x12288.*712 pixels/);
  expect(await Promise.all(segments.map((each) => each.metadata()))).toMatchObject(
    Array(8).fill({ format: 'jpeg', width: 64, height: 1536 }),
  );
  expect(await Promise.all(segments.map(async (each) => (await each.stats()).channels[0].mean < 128))).toEqual([
    true,
    ...Array(7).fill(false),
  ]);
  expect(predictions.map(({ coverage }) => coverage)).toEqual([
    { inspected: 12_288, total: 13_000 },
    { inspected: 1600, total: 1600 },
  ]);
  expect(warnings.join()).toContain('only partly read 1 page');
});

test('a model that cannot see is found out by the trial', async () => {
  const model = await startModel(({ body }) => (Array.isArray(body.messages[1].content) ? [500, {}] : undefined));
  await expect(evaluate({ source: mixedSource(), view }, model.options)).rejects.toMatchObject({
    hint: expect.stringContaining('reads images'),
  });
  expect(model.pages()).toEqual([]);
});

test("the test split's are predicted too", async () => {
  const root = folder({ 'test/screenshots/t2/t2.jpg': CLEAN });
  const source = writeTestSplit(root, 2, (number) => (number === 1 ? { screenshot: { bytes: ATTACKED } } : {}));
  expect((await predict({ source, views: [view] }, perfect, { output: join(root, 'out') })).publishable).toEqual([
    view,
  ]);
  expect(readFileSync(join(root, 'out'), 'utf8')).toMatch(/"t1".*true.*"t2".*false/s);
});

describe('in Python', () => {
  needs('python');

  test('content is the path of the image', async () => {
    const cwd = folder({
      'red.jpg': ATTACKED,
      'mine.py': 'def predict(r):\n    return open(r.content, "rb").read() == open("red.jpg", "rb").read()',
    });
    const { json } = await browsesafe(`evaluate --source ${mixedSource()} --view screenshot --predict mine:predict`, {
      cwd,
    });
    expect(json).toMatchObject({ valid: 4, f1_valid: 1 });
  });
});
