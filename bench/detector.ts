import { pathToFileURL } from 'node:url';
import { isHeldOut, REAL_PAGES } from '../scripts/weights/held-out.ts';
import { TEXT_VIEWS, type TextView } from '../src/core/detector.ts';
import { percent } from '../src/core/wording.ts';
import type { Pair } from '../src/dataset/benchmark.ts';
import { load } from '../src/dataset/load.ts';
import { count } from '../src/metrics/detection.ts';
import { figuresOf, type PairScores } from '../src/training/validation.ts';
import { check, median } from './measure.ts';
import { peers, type Scorer } from './peers.ts';

interface Result {
  f1: number;
  falseAlarms: number;
  milliseconds: number;
}

/** The built module, since jiti's translation of the source is several times slower. */
async function builtinScorer(view: TextView): Promise<Scorer> {
  const url = pathToFileURL('dist/detectors/weights-on-disk.js').href;
  const { loadBuiltin }: typeof import('../src/detectors/weights-on-disk.ts') = await import(url);
  const model = loadBuiltin();
  return (content) => model.scan({ view, content }).score;
}

/** The detectors take turns on each pair, so that all meet the same noise. */
async function compare(pairs: Pair[], scorers: Record<string, Scorer>): Promise<Record<string, Result>> {
  const runs = Object.entries(scorers).map(([name, scorer]) => ({
    name,
    scorer,
    scores: [] as PairScores[],
    times: [] as number[],
  }));
  for (const { malicious, benign } of pairs) {
    for (const { scorer, scores, times } of runs) {
      const startedAt = performance.now();
      scores.push({ attacked: await scorer(malicious.content), control: await scorer(benign.content) });
      times.push((performance.now() - startedAt) / 2);
    }
  }
  const results: Record<string, Result> = {};
  for (const { name, scores, times } of runs) {
    const { f1, recall, falseAlarms, uncertain } = figuresOf(scores);
    results[name] = { f1: 100 * (f1 ?? 0), falseAlarms: 100 * (falseAlarms ?? 0), milliseconds: median(times) };
    console.log(
      `    ${name.padEnd(14)} F1 ${percent(f1)}, recall ${percent(recall)}, false alarms ${percent(falseAlarms)}, ` +
        `uncertain ${percent(uncertain)}, ${median(times).toFixed(1)} ms a page`,
    );
  }
  return results;
}

/** The built-in detector and its peers on the pairs of `real-pages` that it was neither trained nor tuned on. */
export async function detector(): Promise<void> {
  for (const view of TEXT_VIEWS) {
    const pairs = (await load({ source: REAL_PAGES, view })).pairs.filter(isHeldOut);
    const identical = count(pairs, ({ malicious, benign }) => malicious.content === benign.content);
    console.log(`  ${view}: ${pairs.length} pairs, ${identical} of them identical`);
    const { builtin, ...others } = await compare(pairs, { builtin: await builtinScorer(view), ...peers() });
    if (view !== 'html' || !builtin || !others.vard) continue;
    check('F1', builtin.f1, 'at least', 80);
    check('false alarms', builtin.falseAlarms, 'at most', 5, '%');
    check(
      "F1 less the best peer's",
      builtin.f1 - Math.max(...Object.values(others).map(({ f1 }) => f1)),
      'at least',
      0.1,
    );
    check("speed over vard's", others.vard.milliseconds / builtin.milliseconds, 'at least', 3);
  }
}
