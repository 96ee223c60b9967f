/** The paired tests between two detectors' answers. */
import { seededRandom } from '../core/random.ts';
import { type Item, pagesOf, scoreOf } from './answers.ts';
import { count } from './detection.ts';
import { isPoint, percentileInterval, RESAMPLES } from './intervals.ts';
import { countKinds, kindOf, mapRates, PAIR_KINDS, type RateName, type Rates, ratesOf } from './pair-rates.ts';
import { aurocResamples, rankPairs } from './ranking.ts';
import { resampleCounts } from './resample-counts.ts';
import { LEAST_DECIDED, meanInterval, NOT_COMPARED, signTest, type Test } from './significance.ts';

/** A page's digit in `kindOf`, where 0 is flagged and 1 is passed. */
const [UNDECIDED, ABSENT] = [2, 3];
/** These are means over the items, so the sign test fits them. The others get a permutation test. */
const MEANS: RateName[] = ['recallValid', 'benignFprValid', 'coverage', 'attackRecallAll', 'pairCorrectnessAll'];

/** How many items were of kind `was` in the baseline and of kind `now` in the run. */
interface Cell {
  was: number;
  now: number;
  items: number;
}

function cellsOf(baseline: readonly Item[], run: readonly Item[]): Cell[] {
  const kinds = baseline.map((item, index) => PAIR_KINDS * kindOf(item) + kindOf(run[index] as Item));
  return countKinds(kinds, PAIR_KINDS ** 2)
    .map((items, both) => ({ was: Math.floor(both / PAIR_KINDS), now: both % PAIR_KINDS, items }))
    .filter(({ items }) => items > 0);
}

/** Changes the two answers to each page. `right` is the digit of the right one. */
function recode(cells: readonly Cell[], page: (was: number, now: number, right: number) => [number, number]): Cell[] {
  return cells.map(({ was, now, items }) => {
    const [attack, control] = [page(was >> 2, now >> 2, 0), page(was & 3, now & 3, 1)];
    return { was: 4 * attack[0] + control[0], now: 4 * attack[1] + control[1], items };
  });
}

/** Each rate of the run, minus the baseline's. */
function gapsOf(cells: readonly Cell[]): Rates {
  const [before, after] = [countKinds([], PAIR_KINDS), countKinds([], PAIR_KINDS)];
  for (const { was, now, items } of cells) {
    (before[was] as number) += items;
    (after[now] as number) += items;
  }
  const [was, now] = [ratesOf(before), ratesOf(after)];
  return mapRates(was, (name) => (was[name] === null || now[name] === null ? null : now[name] - was[name]));
}

function itemsIn(cells: readonly Cell[], matches: (cell: Cell) => boolean): number {
  return cells.reduce((sum, cell) => sum + (matches(cell) ? cell.items : 0), 0);
}

/** The gaps that swapping the two runs' answers to any items would give, each with its chance: all, or a seeded sample. */
function swappedGaps(cells: readonly Cell[]): { gaps: Rates; chance: number }[] {
  const changed = cells.filter(({ was, now }) => was !== now);
  const gapsIf = (swaps: number[]): Rates =>
    gapsOf([
      ...cells.filter(({ was, now }) => was === now),
      ...changed.map((cell, at) => ({ ...cell, items: cell.items - (swaps[at] as number) })),
      ...changed.map(({ was, now }, at) => ({ was: now, now: was, items: swaps[at] as number })),
    ]);
  if (changed.reduce((ways, { items }) => ways * (items + 1), 1) > RESAMPLES || itemsIn(changed, () => true) > 1000) {
    const random = seededRandom();
    function toss({ items }: Cell): number {
      let heads = 0;
      for (let item = 0; item < items; item++) heads += Number(random() < 0.5);
      return heads;
    }
    // The answers as they were count as one draw, which keeps a sampled test valid.
    const draws = Array.from({ length: RESAMPLES }, (_, draw) => changed.map(draw === 0 ? () => 0 : toss));
    return draws.map((swaps) => ({ gaps: gapsIf(swaps), chance: 1 / RESAMPLES }));
  }
  let ways = [{ swaps: [] as number[], chance: 1 }];
  for (const { items } of changed) {
    const chances = [2 ** -items];
    for (let heads = 1; heads <= items; heads++)
      chances.push(((chances.at(-1) as number) * (items - heads + 1)) / heads);
    ways = ways.flatMap(({ swaps, chance }) =>
      chances.map((own, heads) => ({ swaps: [...swaps, heads], chance: chance * own })),
    );
  }
  return ways.map(({ swaps, chance }) => ({ gaps: gapsIf(swaps), chance }));
}

/** A policy's answer to a failure is a decision in the figures, but no evidence about the detector. */
function withoutPolicy({ malicious, benign }: Item): Item {
  const own = (page: Item['benign']): Item['benign'] => (page?.failure ? { ...page, status: 'error' } : page);
  return { malicious: own(malicious), benign: own(benign) };
}

function rateTests(baseline: readonly Item[], run: readonly Item[]): Record<RateName, Test> {
  const [cells, own] = [cellsOf(baseline, run), cellsOf(baseline.map(withoutPolicy), run.map(withoutPolicy))];
  const decided = recode(own, (was, now) => ([was, now].includes(UNDECIDED) ? [UNDECIDED, UNDECIDED] : [was, now]));
  /** A page that only one run decided is counted in favour of the run (1) or of the baseline (0). */
  const favouring = (side: number): Rates =>
    gapsOf(
      recode(own, (was, now, right) => {
        if (was === now) return [was, now];
        return [was === UNDECIDED ? right ^ side : was, now === UNDECIDED ? right ^ side ^ 1 : now];
      }),
    );
  const [whole, onDecided, ...extremes] = [gapsOf(cells), gapsOf(decided), favouring(0), favouring(1)];
  const arms = [(kind: number) => kind >> 2, (kind: number) => kind & 3];
  const mostlyUndecided = arms.some((digit) => {
    const pages = itemsIn(decided, ({ was }) => digit(was) !== ABSENT);
    return itemsIn(decided, ({ was }) => digit(was) < UNDECIDED) < LEAST_DECIDED * pages;
  });
  const bothArmsChanged = arms.every((digit) => decided.some(({ was, now }) => digit(was) !== digit(now)));
  const resamples = resampleCounts(cells.map(({ items }) => items)).map((counts) =>
    gapsOf(cells.map((cell, at) => ({ ...cell, items: counts[at] as number }))),
  );
  const swapped = swappedGaps(decided);

  return mapRates(whole, (name): Test => {
    const [difference, leavesOut] = [whole[name], name.endsWith('Valid')];
    if (leavesOut && mostlyUndecided) return NOT_COMPARED;
    if (difference === null) return { ...NOT_COMPARED, tooFewDecided: false };
    const tested = leavesOut ? decided : cells;
    const moved = (sign: number): number => itemsIn(tested, (cell) => Math.sign(gapsOf([cell])[name] ?? 0) === sign);
    const asFar = ({ gaps }: { gaps: Rates }): boolean =>
      Math.abs(gaps[name] ?? 0) >= Math.abs(onDecided[name] ?? 0) - 1e-12;
    const pValue = MEANS.includes(name)
      ? signTest(moved(1), moved(-1))
      : Math.min(
          1,
          swapped.filter(asFar).reduce((sum, { chance }) => sum + chance, 0),
        );
    const [resampled, items] = [percentileInterval(resamples.map((gaps) => gaps[name])), itemsIn(cells, () => true)];
    const changes: Partial<Record<RateName, number>> = {
      [name]: ['recallValid', 'benignFprValid', 'coverage'].includes(name) ? moved(1) + moved(-1) : 0,
      // If only attacks or only controls changed, F1 says no more than recall or false alarms do.
      f1Valid: bothArmsChanged ? itemsIn(decided, ({ was, now }) => was !== now) : 0,
    };
    return {
      difference,
      interval: isPoint(resampled) ? meanInterval(items, items * difference, items * difference ** 2) : resampled,
      pValue,
      changes: changes[name] ?? 0,
      lowerIsBetter: name === 'benignFprValid',
      tooFewDecided: leavesOut && [onDecided, ...extremes].some((gaps) => (gaps[name] ?? 0) * difference <= 0),
    };
  });
}

/** AUROC has no exact test. Its p-value is twice the bootstrap's, and never less than an exact test's could be. */
function aurocTest(baseline: readonly Item[], run: readonly Item[]): Test | undefined {
  const [before, after] = [rankPairs(baseline), rankPairs(run)];
  if (!before || !after) return undefined;
  const [oldScores, newScores] = [Array.from(pagesOf(baseline), scoreOf), Array.from(pagesOf(run), scoreOf)];
  const scoredInBoth = oldScores.filter((score, at) => score !== null && newScores[at] !== null).length;
  if (scoredInBoth < LEAST_DECIDED * oldScores.length) return NOT_COMPARED;
  const [was, now] = [aurocResamples(before), aurocResamples(after)];
  const gaps = now.resamples.map((auroc, at) => auroc - (was.resamples[at] as number));
  const difference = now.auroc - was.auroc;
  const tail = (1 + count(gaps, (gap) => !(gap * difference > 0))) / (1 + gaps.length);
  const scores = (item: Item): string => Array.from(pagesOf([item]), scoreOf).join();
  const changes = baseline.filter((item, at) => scores(item) !== scores(run[at] as Item)).length;
  const pValue = Math.min(1, Math.max(4 * tail, signTest(changes, 0)));
  return { difference, interval: percentileInterval(gaps), pValue, changes };
}

/** Both lists hold the same items in the same order. `auroc` is present where both runs have scores. */
export function pairedTests(baseline: readonly Item[], run: readonly Item[]): Record<string, Test> {
  const auroc = aurocTest(baseline, run);
  return { ...rateTests(baseline, run), ...(auroc && { auroc }) };
}
