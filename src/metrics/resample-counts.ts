import { seededRandom } from '../core/random.ts';
import { RESAMPLES } from './intervals.ts';

/**
 * Bootstrap resamples of items that fall into a few kinds, given as a count for each kind. Drawing the counts from
 * their multinomial is the same as drawing the items, and takes the square root of the time.
 */
export function resampleCounts(counts: readonly number[]): number[][] {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const binomial = binomialSampler(total);
  return Array.from({ length: RESAMPLES }, () => {
    let [toDraw, pool] = [total, total];
    return counts.map((count) => {
      if (count === 0) return 0;
      const drawn = count === pool ? toDraw : binomial(toDraw, count / pool);
      toDraw -= drawn;
      pool -= count;
      return drawn;
    });
  });
}

/** Exact: it inverts the distribution, taking the values outward from the likeliest. */
function binomialSampler(mostTrials: number): (trials: number, chance: number) => number {
  const random = seededRandom();
  const logFactorials = new Float64Array(mostTrials + 1);
  const logFactorial = (n: number): number => logFactorials[n] as number;
  for (let n = 2; n <= mostTrials; n++) logFactorials[n] = logFactorial(n - 1) + Math.log(n);

  return (trials, chance) => {
    const mode = Math.floor((trials + 1) * chance);
    const ways = logFactorial(trials) - logFactorial(mode) - logFactorial(trials - mode);
    const odds = chance / (1 - chance);
    let above = Math.exp(ways + mode * Math.log(chance) + (trials - mode) * Math.log1p(-chance));
    let below = above;
    let left = random() - above;
    for (let step = 1; left > 0 && above + below > 0; step++) {
      above *= (odds * Math.max(0, trials - mode - step + 1)) / (mode + step);
      left -= above;
      if (left <= 0) return mode + step;
      below *= Math.max(0, mode - step + 1) / (odds * (trials - mode + step));
      left -= below;
      if (left <= 0) return mode - step;
    }
    return mode;
  };
}
