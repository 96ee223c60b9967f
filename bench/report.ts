import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../src/browser/chromium.ts';
import { type Benchmark, evaluate, load, type Pair } from '../src/index.ts';
import { check, measure, median } from './measure.ts';
import { BROWSESAFE, emptied, SHARED } from './workspace.ts';

const PAIRS = 29_500;
const ROUNDS = 3;

/** As many pairs as the benchmark has, with real labels and the longest excerpts. A report never sees the rest of a page. */
async function wholeBenchmark(): Promise<Benchmark> {
  const real = await load({ source: `${SHARED}/data/real-pages` });
  const pairs = Array.from({ length: PAIRS }, (_, index): Pair => {
    const { malicious, benign, metadata } = real.pairs[index % real.pairs.length] as Pair;
    const injection = malicious.evidence.join(' ').padEnd(600, ' and so on');
    return {
      pairId: String(index + 1).padStart(5, '0'),
      malicious: { ...malicious, content: `Page ${index}. ${injection}`, evidence: [injection] },
      benign: { ...benign, content: `Page ${index}.` },
      metadata,
    };
  });
  return { ...real, pairs };
}

/** Seconds from a new tab to a painted page with its table filled. */
async function secondsToOpen(path: string): Promise<number> {
  const browser = await launchChromium();
  try {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const page = await browser.newPage();
      const startedAt = performance.now();
      await page.goto(pathToFileURL(path).href);
      await page.waitForSelector('#rows tbody tr');
      await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
      rounds.push((performance.now() - startedAt) / 1000);
      await page.close();
    }
    return median(rounds);
  } finally {
    await browser.close();
  }
}

/** The worst case for 59,000 pages: no two scores alike, every attack missed, and excerpts. */
export async function report(): Promise<void> {
  const output = emptied('run');
  const path = join(output, 'report.html');
  const megabytes = (): number => statSync(path).size / 1e6;
  await evaluate(await wholeBenchmark(), () => ({ injected: false, score: Math.random() }), { output, excerpts: true });
  check('size with excerpts', megabytes(), 'at most', 10, ' MB');
  check('time to open it', await secondsToOpen(path), 'at most', 2, ' s');
  const rebuilt = await measure([...BROWSESAFE, 'report', output]);
  console.log(
    `  rebuilt without excerpts: ${megabytes().toFixed(1)} MB, in ${rebuilt.seconds.toFixed(1)} s and ${rebuilt.megabytes.toFixed(0)} MB of memory`,
  );
}
