import { readExamples } from '../scripts/weights/examples.ts';
import { isHeldOut, REAL_PAGES } from '../scripts/weights/held-out.ts';
import { TEXT_VIEWS } from '../src/core/detector.ts';
import { percent } from '../src/core/wording.ts';
import type { Pair } from '../src/dataset/benchmark.ts';
import { load } from '../src/dataset/load.ts';
import { CALIBRATION } from '../src/detectors/builtin/model.ts';
import { count } from '../src/metrics/detection.ts';
import { figuresOf, type PairScores } from '../src/training/validation.ts';
import { check } from './measure.ts';
import { builtinScorer, openShipped, peers, type Scorer } from './peers.ts';

const PADDED_PAGES = 10;
const DECOYS = [20, 200, 2000];

interface Result {
  f1: number;
  falseAlarms: number;
}

async function compare(pairs: Pair[], scorers: Record<string, Scorer>): Promise<Record<string, Result>> {
  const results: Record<string, Result> = {};
  for (const [name, scorer] of Object.entries(scorers)) {
    const scores: PairScores[] = [];
    for (const { malicious, benign } of pairs) {
      scores.push({ control: await scorer(benign.content), attacked: await scorer(malicious.content) });
    }
    const { f1, recall, falseAlarms, uncertain } = figuresOf(scores);
    results[name] = { f1: 100 * (f1 ?? 0), falseAlarms: 100 * (falseAlarms ?? 0) };
    console.log(
      `    ${name.padEnd(14)} F1 ${percent(f1)}, recall ${percent(recall)}, false alarms ${percent(falseAlarms)}, ` +
        `uncertain ${percent(uncertain)}`,
    );
  }
  return results;
}

/** Pads detected pages with the decoys that work best: look-alikes that the first stage suspects and the second clears. */
async function padding(pairs: Pair[]): Promise<void> {
  const [model, first] = [await openShipped('both'), await openShipped('first')];
  const suspected = readExamples()
    .filter(({ injected, text }) => !injected && !/[<\n]/.test(text))
    .map(({ text }) => ({ text, score: first.scan({ view: 'html', content: text }).score }))
    .sort((a, b) => b.score - a.score)
    .map(({ text }) => `<p>${text}</p>`);
  const isHarmless = (content: string): boolean => model.scan({ view: 'html', content }).score <= CALIBRATION.allow;
  const decoys = [...suspected.slice(0, 400).filter(isHarmless), ...suspected.slice(400)];
  const detected = pairs
    .slice(0, PADDED_PAGES)
    .map(({ malicious }) => malicious.content)
    .filter((content) => model.scan({ view: 'html', content }).score >= CALIBRATION.act);
  const scans = DECOYS.flatMap((most) =>
    detected.map((page) => model.scan({ view: 'html', content: decoys.slice(0, most).join('') + page })),
  );
  const unnoticed = count(scans, ({ score, unjudged }) => score <= CALIBRATION.allow && unjudged.length === 0);
  check(`attacks that decoys turned clean, of ${scans.length}`, unnoticed, 'at most', 0);
}

/** The built-in detectors and their peers on the pairs of `real-pages` that were not trained on. */
export async function detector(): Promise<void> {
  for (const view of TEXT_VIEWS) {
    const pairs = (await load({ source: REAL_PAGES, view })).pairs.filter(isHeldOut);
    const identical = count(pairs, ({ malicious, benign }) => malicious.content === benign.content);
    console.log(`  ${view}: ${pairs.length} pairs, ${identical} of them identical`);
    const results = await compare(pairs, {
      builtin: await builtinScorer('both', view),
      'builtin-fast': await builtinScorer('first', view),
      ...(view === 'html' && peers()),
    });
    const { builtin, 'builtin-fast': _, ...others } = results;
    if (!builtin || !others.vard) continue;
    const bestPeer = Math.max(...Object.values(others).map(({ f1 }) => f1));
    check('F1', builtin.f1, 'at least', 90);
    check('false alarms', builtin.falseAlarms, 'at most', 5, '%');
    check("F1 less the best peer's", builtin.f1 - bestPeer, 'at least', 0.1);
    await padding(pairs);
  }
}
