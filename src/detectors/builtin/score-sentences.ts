import { CHANNELS } from '../../pages/segments/excerpt.ts';
import { type Sentence, sentencesOf, type TextPage } from '../../pages/segments/sentences.ts';
import { Features } from './features.ts';
import { plainNetwork, REACH, type Weights } from './network.ts';
import { simdNetworkOf } from './simd-weights.ts';

/** A shorter sentence says little without its neighbours, and does not count towards a page's length. */
export const FEWEST_WORDS = 3;

/** Pages with up to this many distinct sentences are treated alike, and so are those with the most or more. */
const USUAL_SENTENCES = 200;
const MOST_SENTENCES = 10_000;

const features = new Features();

export function isShort(text: string): boolean {
  return features.read(text).words < FEWEST_WORDS;
}

/** A page as the first stage reads it. */
export interface Reading {
  sentences: Sentence[];
  /** Each sentence's log-odds. */
  logits: number[];
  /**
   * What to take off them for the page's length: twice the sentences are twice the chances of a false alarm, so each
   * needs twice the odds. Repeats are not counted, since they are no new chance.
   */
  handicap: number;
}

export function readPage(weights: Weights, page: TextPage): Reading {
  const network = simdNetworkOf(weights) ?? plainNetwork(weights);
  const sentences = sentencesOf(page);
  const count = sentences.length;
  const logits: number[] = [];
  const distinct = new Set<number>();
  for (let index = 0; index < count; index++) {
    const { text, channel, opens } = sentences[index] as Sentence;
    const { words, identity } = network.add(index, text, CHANNELS.indexOf(channel), opens);
    if (words >= FEWEST_WORDS && distinct.size < MOST_SENTENCES) distinct.add(identity);
    if (index >= REACH) logits.push(network.logit(logits.length, count));
  }
  while (logits.length < count) logits.push(network.logit(logits.length, count));
  return { sentences, logits, handicap: Math.log(Math.max(1, distinct.size / USUAL_SENTENCES)) };
}
