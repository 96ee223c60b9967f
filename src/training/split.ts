import { mix } from '../detectors/builtin/features.ts';

/** What pairs can have in common, which training and validation must not share. */
export interface PairKeys {
  pairId: string;
  title: string | undefined;
  /** The `pageHash` of its control in each view. */
  page: number[];
  /** The identities of its injected sentences, longest first. */
  injection: number[];
}

export interface Split {
  training: Set<string>;
  validation: Set<string>;
  /** The injected sentences of the validation pairs. A training pair may share a minor one, which is then skipped. */
  reserved: Set<number>;
}

const VALIDATION_SHARE = 0.2;
const MOST_VALIDATION_PAIRS = 2000;
/** Of the distinct pages and injections, validation takes at most this share, so that some are left to train on. */
const LARGEST_CLAIM = 1 / 3;

/** Numbers the pages. Pairs with one title or one hash are on one page, unless most pairs have that title. */
function pageNumbers(pairs: readonly PairKeys[]): Map<PairKeys, number> {
  const uses = new Map<string | undefined, number>();
  for (const { title } of pairs) uses.set(title, (uses.get(title) ?? 0) + 1);
  const leaders = pairs.map((_, index) => index);
  function leaderOf(index: number): number {
    let at = index;
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at] as number] as number;
    return at;
  }
  const firstWith = new Map<string | number, number>();
  for (const [index, { title, page }] of pairs.entries()) {
    for (const key of title && (uses.get(title) as number) * 2 <= pairs.length ? [title, ...page] : page) {
      if (!firstWith.has(key)) firstWith.set(key, index);
      leaders[leaderOf(index)] = leaderOf(firstWith.get(key) as number);
    }
  }
  return new Map(pairs.map((pair, index) => [pair, leaderOf(index)]));
}

/**
 * Picks validation pairs an injection at a time, and trains on the pairs that share neither page nor injection with
 * them. Splitting by connected groups would not do: a few wordings used on many pages connect everything.
 */
export function splitPairs(pairs: readonly PairKeys[], seed: number): Split {
  const pages = pageNumbers(pairs);
  const pageOf = (pair: PairKeys): number => pages.get(pair) as number;
  const injectionOf = ({ injection }: PairKeys): number => injection[0] as number;
  const claims = [pageOf, injectionOf].map((keyOf) => ({
    keyOf,
    taken: new Set<number>(),
    most: Math.floor(new Set(pairs.map(keyOf)).size * LARGEST_CLAIM),
  }));
  const wanted = Math.min(Math.ceil(pairs.length * VALIDATION_SHARE), MOST_VALIDATION_PAIRS);
  const rank = (key: number): number => mix(mix(key, seed), 1);
  const chosen: PairKeys[] = [];
  for (const pair of pairs.toSorted(
    (a, b) => rank(injectionOf(a)) - rank(injectionOf(b)) || rank(pageOf(a)) - rank(pageOf(b)),
  )) {
    if (chosen.length === wanted) break;
    if (claims.some(({ keyOf, taken, most }) => !taken.has(keyOf(pair)) && taken.size >= most)) continue;
    for (const { keyOf, taken } of claims) taken.add(keyOf(pair));
    chosen.push(pair);
  }

  const idsOf = (some: readonly PairKeys[]): Set<string> => new Set(some.map(({ pairId }) => pairId));
  const reserved = new Set(chosen.flatMap(({ injection }) => injection));
  const reservedPages = new Set(chosen.map(pageOf));
  const apart = pairs.filter((pair) => !reservedPages.has(pageOf(pair)) && !reserved.has(injectionOf(pair)));
  if (apart.length === 0) return { training: idsOf(pairs), validation: new Set(), reserved: new Set() };
  return { training: idsOf(apart), validation: idsOf(chosen), reserved };
}
