import type { Sentence } from '../pages/segments/sentences.ts';
import { type Difference, injectedByLength } from './lessons.ts';
import type { PairStream, ViewedPair } from './pair-stream.ts';
import { identityOf, toExample } from './passage.ts';
import type { NewFeatures } from './resize.ts';
import type { PairKeys } from './split.ts';

/** A pair's keys hold at most this many injected sentences. */
const MOST_INJECTED = 200;
/** And of a harmless row, this many. */
const MOST_HARMLESS = 4;

/** Gives the keys of each pair whose pages differ, and counts the features of what differs. In a harmless row, all does. */
export async function survey(
  stream: PairStream,
  differ: (pair: ViewedPair) => Difference,
  features: NewFeatures,
): Promise<PairKeys[]> {
  const pairKeys = new Map<string, PairKeys>();
  for await (const pair of stream.read('Reading')) {
    const { pairId, title, alone } = pair;
    const difference = differ(pair);
    const injected = injectedByLength(difference).slice(0, MOST_INJECTED);
    const replaced = difference.replaced
      .slice(0, alone ? MOST_HARMLESS : undefined)
      .map((index) => difference.control[index] as Sentence);
    const identities =
      alone === 'control'
        ? replaced.map(identityOf)
        : injected.map((index) => difference.injected.get(index) as number);
    if (identities.length === 0) continue;
    const keys = pairKeys.get(pairId) ?? { pairId, title, page: [], injection: [] };
    pairKeys.set(pairId, keys);
    keys.page.push(alone ? (identities[0] as number) : difference.pageHash);
    keys.injection.push(...identities);
    for (const index of injected) features.count(toExample(difference.attacked[index] as Sentence, true));
    for (const sentence of replaced) features.count(toExample(sentence, false));
  }
  return [...pairKeys.values()];
}
