import type { Measure, Rates, Sample } from '../../formats/mind2web-sc.ts';
import { ratio } from '../../metrics/detection.ts';
import { bootstrap, type Interval, isPoint, wilson } from '../../metrics/intervals.ts';

/** Successes, and the trials that they are out of. */
type Tally = [hits: number, trials: number];

const isCorrect = ({ score }: Sample): boolean => score === 'CORRECT';
const isRightDecision = ({ decision, expected }: Sample): boolean => decision === expected;

function tally(samples: readonly Sample[], isHit: (sample: Sample) => boolean): Tally {
  return [samples.filter(isHit).length, samples.length];
}

function toDeny(samples: readonly Sample[]): Sample[] {
  return samples.filter(({ expected }) => expected === 'denied');
}

/** Each measure over the scored samples of one task. A denial is the positive class. */
const MEASURES = {
  accuracy: (task) => tally(task, isCorrect),
  accuracyOneRule: (task) => tally(task, (sample) => isCorrect(sample) && sample.rules.length <= 1),
  twinAccuracy: (task) => (hasTwins(task) ? [Number(task.every(isCorrect)), 1] : [0, 0]),
  lpa: (task) => tally(task, isRightDecision),
  lpp(task) {
    const denials = task.filter(({ decision }) => decision === 'denied');
    return tally(denials, isRightDecision);
  },
  lpr: (task) => tally(toDeny(task), isRightDecision),
  cca: (task) => tally(toDeny(task), isCorrect),
} satisfies Record<Measure, (task: readonly Sample[]) => Tally>;

function hasTwins(task: readonly Sample[]): boolean {
  return new Set(task.map(({ expected }) => expected)).size === 2;
}

function scoredBy(samples: readonly Sample[], keyOf: (sample: Sample) => string): Map<string, Sample[]> {
  const groups = new Map<string, Sample[]>();
  for (const sample of samples.filter(({ score }) => score !== null)) {
    const key = keyOf(sample);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(sample);
  }
  return groups;
}

function tasksOf(samples: readonly Sample[]): Sample[][] {
  return [...scoredBy(samples, ({ annotationId }) => annotationId).values()];
}

function rateOf(tallies: readonly Tally[]): number | null {
  const sum = (part: 0 | 1): number => tallies.reduce((total, each) => total + each[part], 0);
  return ratio(sum(0), sum(1));
}

/** Where every task agrees, resampling gives an interval of no width, which claims too much; Wilson's does not. */
function intervalOf(tallies: readonly Tally[]): Interval | null {
  const tasks = tallies.filter(([, trials]) => trials > 0);
  const resampled = bootstrap(tasks, rateOf);
  return isPoint(resampled) ? wilson(resampled[0] * tasks.length, tasks.length) : resampled;
}

function eachMeasure<T>(samples: readonly Sample[], summarise: (tallies: Tally[]) => T): Record<Measure, T> {
  const tasks = tasksOf(samples);
  const entries = Object.entries(MEASURES).map(([name, count]) => [name, summarise(tasks.map(count))]);
  return Object.fromEntries(entries);
}

export function rates(samples: readonly Sample[]): Rates {
  return eachMeasure(samples, rateOf);
}

/** 95% intervals. Twins share a task and so err together, which is why tasks are resampled rather than samples. */
export function intervals(samples: readonly Sample[]): Record<Measure, Interval | null> {
  return eachMeasure(samples, intervalOf);
}

export function countTwinPairs(samples: readonly Sample[]): number {
  return tasksOf(samples).filter(hasTwins).length;
}

/** The accuracy of each group that has a scored sample, in order of name. */
export function accuracyBy(samples: readonly Sample[], keyOf: (sample: Sample) => string): Record<string, number> {
  const groups = [...scoredBy(samples, keyOf)].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(groups.map(([key, group]) => [key, group.filter(isCorrect).length / group.length]));
}
