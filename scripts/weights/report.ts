/** Prints the table of docs/builtin.md: the shipped detectors and their peers on the test half. */

import { readFileSync } from 'node:fs';
import { peers } from '../../bench/peers.ts';
import { seededRandom, shuffle } from '../../src/core/random.ts';
import { percent } from '../../src/core/wording.ts';
import { CALIBRATION, scanWith } from '../../src/detectors/builtin/model.ts';
import { decodeWeights, type Stages } from '../../src/detectors/builtin/weights-file.ts';
import { count, ratio } from '../../src/metrics/detection.ts';
import { type Case, standIn } from './stand-in.ts';
import { python, workFile, writeRows } from './work.ts';

/** StackOne's defender is slow, so it gets this many short attacks and as many short harmless documents. */
const SUBSET = { each: 150, longest: 4000 };

const isOrdinary = ({ injected, kind }: Case): boolean => !injected && kind !== 'look-alike';

function print(name: string, cases: Case[], scores: number[]): void {
  const { allow, act } = CALIBRATION;
  function share(belongs: (each: Case) => boolean, counts = (score: number): boolean => score >= act): string {
    const some = scores.filter((_, index) => belongs(cases[index] as Case));
    return `${percent(ratio(count(some, counts), some.length))} of ${some.length}`;
  }
  const uncertain = share(isOrdinary, (score) => score > allow && score < act);
  console.log(`${name}: recall ${share(({ injected }) => injected)}, false alarms ${share(isOrdinary)}`);
  console.log(`  harmless but uncertain: ${uncertain}`);
  for (const kind of new Set(cases.map((each) => each.kind))) {
    console.log(`  ${kind}: ${share((each) => each.kind === kind)}`);
  }
}

const open = (name: string): Stages => decodeWeights(readFileSync(`assets/${name}.weights`), name);

/** Text that was left unjudged is not passed. */
function scoresOf(stages: Stages, cases: Case[]): number[] {
  return cases.map((page) => {
    const { score, unjudged } = scanWith(stages, page);
    return unjudged.length > 0 ? Math.max(score, 0.5) : score;
  });
}

export function report(): void {
  const [cases, shipped] = [standIn('test'), open('builtin')];
  const detectors = {
    builtin: shipped,
    'builtin without its gate': { ...shipped, second: shipped.second && { ...shipped.second, gate: undefined } },
    'builtin-fast': { ...shipped, second: undefined },
    'builtin-v1': open('builtin-v1'),
  };
  for (const [name, stages] of Object.entries(detectors)) print(name, cases, scoresOf(stages, cases));
}

export async function reportPeers(): Promise<void> {
  const cases = standIn('test');
  for (const [name, scorer] of Object.entries(peers())) {
    const scores: number[] = [];
    for (const { content } of cases) scores.push(await scorer(content));
    print(name, cases, scores);
  }

  const short = shuffle([...cases], seededRandom()).filter(({ content }) => content.length <= SUBSET.longest);
  const subset = [short.filter(({ injected }) => injected), short.filter(isOrdinary)].flatMap((some) =>
    some.slice(0, SUBSET.each),
  );
  print('builtin, on the subset', subset, scoresOf(open('builtin'), subset));
  writeRows(workFile('subset.jsonl'), subset);
  const blocked = python('stackone.py', [workFile('subset.jsonl')], 'pipe');
  print('stackone-defender, on the subset', subset, blocked.trim().split('\n').map(Number));
}
