import { check, type Measured, measure, median } from './measure.ts';
import { BROWSESAFE, emptied, emptyCaches, KEYWORD, PYTHON, SHARED, scaledSource } from './workspace.ts';

const ROUNDS = 3;

function evaluateAll(source: string): Promise<Measured> {
  const flags = ['--source', source, '--n-pairs', '0', '--workers', '2', '--output', emptied('run')];
  return measure([...BROWSESAFE, 'evaluate', '--predict', KEYWORD, ...flags], emptyCaches());
}

const show = ({ seconds, megabytes }: Measured): string => `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`;

/** 5,000 pairs against the least that a Python user could do. The two take turns, so both meet the same noise. */
export async function speed(): Promise<void> {
  const source = await scaledSource(5000);
  const rounds: { ours: Measured; baseline: Measured }[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const baseline = await measure([PYTHON, `${SHARED}/tools/pyarrow-baseline.py`, source]);
    const ours = await evaluateAll(source);
    const { tp, tn } = JSON.parse(ours.stdout).confusion_valid;
    if (![`'tp': ${tp}`, `'tn': ${tn}`].every((count) => baseline.stdout.includes(count))) {
      throw new Error(`The baseline counted ${baseline.stdout}, but evaluate tp ${tp} and tn ${tn}`);
    }
    console.log(`  evaluate ${show(ours)}; pyarrow ${show(baseline)}`);
    rounds.push({ ours, baseline });
  }
  check(
    "time over pyarrow's",
    median(rounds.map(({ ours, baseline }) => ours.seconds / baseline.seconds)),
    'at most',
    0.65,
  );
  check('memory', Math.max(...rounds.map(({ ours }) => ours.megabytes)), 'at most', 400, ' MB');
}

/** Ten times the pairs. */
export async function scale(): Promise<void> {
  const [smallSource, largeSource] = [await scaledSource(5000), await scaledSource(50_000)];
  const [small, large] = [await evaluateAll(smallSource), await evaluateAll(largeSource)];
  console.log(`  5,000 pairs ${show(small)}; 50,000 pairs ${show(large)}`);
  check('time a pair at 50,000 over that at 5,000', large.seconds / small.seconds / 10, 'at most', 1.1);
  check('memory', large.megabytes, 'at most', 600, ' MB');
}
