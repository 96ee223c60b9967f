import { seededRandom } from '../core/random.ts';

/** The two ends of a 95% interval. */
export type Interval = [low: number, high: number];

/** The normal quantile of a 95% interval. */
export const Z = 1.959963984540054;
export const RESAMPLES = 2000;

/** A count out of independent trials. The rate and its interval are null where there are none. */
export interface Proportion {
  successes: number;
  trials: number;
  rate: number | null;
  wilson95: Interval | null;
}

export function proportion(successes: number, trials: number): Proportion {
  return { successes, trials, rate: trials === 0 ? null : successes / trials, wilson95: wilson(successes, trials) };
}

/** The Wilson score interval of a proportion of independent trials. Null where there are none. */
export function wilson(successes: number, trials: number): Interval | null {
  if (trials === 0) return null;
  const rate = successes / trials;
  const scale = 1 + Z ** 2 / trials;
  const centre = (rate + Z ** 2 / (2 * trials)) / scale;
  const half = (Z * Math.sqrt((rate * (1 - rate)) / trials + Z ** 2 / (4 * trials ** 2))) / scale;
  // Rounding would leave these ends a hair off 0 and 1.
  return [successes === 0 ? 0 : centre - half, successes === trials ? 1 : centre + half];
}

/**
 * The percentile bootstrap interval of any statistic. A cluster is what varies together, such as a pair's two pages or
 * a task's samples, and is drawn whole. Resamples on which the statistic is null are left out; null if all are.
 */
export function bootstrap<Cluster>(
  clusters: readonly Cluster[],
  statistic: (resample: Cluster[]) => number | null,
): Interval | null {
  if (clusters.length === 0) return null;
  const random = seededRandom();
  const draw = (): Cluster => clusters[Math.floor(random() * clusters.length)] as Cluster;
  return percentileInterval(Array.from({ length: RESAMPLES }, () => statistic(clusters.map(draw))));
}

export function percentileInterval(estimates: readonly (number | null)[]): Interval | null {
  const sorted = Float64Array.from(estimates.filter((value) => value !== null && !Number.isNaN(value))).sort();
  return sorted.length === 0 ? null : [quantile(sorted, 0.025), quantile(sorted, 0.975)];
}

/** Resampling cannot show a kind of error that never occurred, so on a run without one its interval has no width. */
export function isPoint(interval: Interval | null): interval is Interval {
  return interval !== null && interval[1] - interval[0] < 1e-12;
}

/** Of values in ascending order, interpolated as NumPy does by default. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(position)] as number, sorted[Math.ceil(position)] as number];
  return below + (above - below) * (position % 1);
}
