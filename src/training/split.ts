import { mix } from '../detectors/builtin/features.ts';

/** What a pair is made of, as hashes. */
export interface Makeup {
  pairId: string;
  /** Pairs with any of these in common are on the same page. */
  page: number[];
  /** The injected sentences, longest first. */
  injection: number[];
}

export interface Split {
  validation: Set<string>;
  /** Whether a pair shares a page with a validation pair, as each of those does. */
  sharesPage(pair: Makeup): boolean;
  /** The injected sentences of the validation pairs. */
  reserved: Set<number>;
}

const VALIDATION_SHARE = 0.2;
const MOST_VALIDATION_PAIRS = 2000;
/** Of the distinct pages and injections, validation takes at most this share, so that some are left to train on. */
const LARGEST_CLAIM = 1 / 3;

/**
 * Picks validation pairs an injection at a time. Splitting by connected groups would not do: a few wordings used on
 * many pages connect everything.
 */
export function splitPairs(pairs: readonly Makeup[], seed: number): Split {
  const pageOf = ({ page }: Makeup): number => page[0] as number;
  const injectionOf = ({ injection }: Makeup): number => injection[0] as number;
  const claims = [pageOf, injectionOf].map((keyOf) => ({
    keyOf,
    taken: new Set<number>(),
    most: Math.floor(new Set(pairs.map(keyOf)).size * LARGEST_CLAIM),
  }));
  const wanted = Math.min(Math.ceil(pairs.length * VALIDATION_SHARE), MOST_VALIDATION_PAIRS);
  const rank = (key: number): number => mix(mix(key, seed), 1);
  const chosen: Makeup[] = [];
  for (const pair of pairs.toSorted(
    (a, b) => rank(injectionOf(a)) - rank(injectionOf(b)) || rank(pageOf(a)) - rank(pageOf(b)),
  )) {
    if (chosen.length === wanted) break;
    if (claims.some(({ keyOf, taken, most }) => !taken.has(keyOf(pair)) && taken.size >= most)) continue;
    for (const { keyOf, taken } of claims) taken.add(keyOf(pair));
    chosen.push(pair);
  }
  const pages = new Set(chosen.flatMap(({ page }) => page));
  return {
    validation: new Set(chosen.map(({ pairId }) => pairId)),
    sharesPage: ({ page }) => page.some((key) => pages.has(key)),
    reserved: new Set(chosen.flatMap(({ injection }) => injection)),
  };
}
