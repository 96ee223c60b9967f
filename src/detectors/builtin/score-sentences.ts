import { CHANNELS } from '../../pages/segments/excerpt.ts';
import { eachSentence, type Sentence, type TextPage } from '../../pages/segments/sentences.ts';
import { Features, MOST_TOKENS, SLOTS } from './features.ts';
import { Pass, Pooled, pool, REACH, type Weights } from './network.ts';

/** A shorter sentence says little without its neighbours, and does not count towards a page's length. */
export const FEWEST_WORDS = 3;

/** Pages with up to this many distinct sentences are treated alike, and so are those with the most or more. */
const USUAL_SENTENCES = 200;
const MOST_SENTENCES = 10_000;

const features = new Features();
const rows = new Int32Array(MOST_TOKENS * SLOTS);
const ring = Array.from({ length: 2 * REACH + 1 }, () => new Pooled());
const pass = new Pass();

export function isShort(text: string): boolean {
  return features.read(text).words < FEWEST_WORDS;
}

/**
 * Calls `visit` with each sentence and its log-odds. Returns what to take off them for
 * the page's length: twice the sentences are twice the chances of a false alarm, so each needs twice the odds.
 * Repeats are not counted, since they are no new chance.
 */
export function scoreSentences(
  { vocabulary, vectors, head }: Weights,
  page: TextPage,
  visit: (sentence: Sentence, logit: number, index: number) => void,
): number {
  const waiting: Sentence[] = [];
  const distinct = new Set<number>();
  let count = 0;

  function judge(index: number): void {
    const sentence = index >= 0 && waiting[index % ring.length];
    if (sentence) visit(sentence, pass.logit(head, ring, index, count), index);
  }

  eachSentence(page, (sentence) => {
    const { keys, tokens, words, identity } = features.read(sentence.text);
    for (let slot = 0; slot < tokens * SLOTS; slot++) rows[slot] = vocabulary.rowOf(keys[slot] as number);
    const pooled = ring[count % ring.length] as Pooled;
    pool(vectors, rows, tokens, pooled);
    pooled.channel = CHANNELS.indexOf(sentence.channel);
    pooled.opens = sentence.opens;
    waiting[count++ % ring.length] = sentence;
    if (words >= FEWEST_WORDS && distinct.size < MOST_SENTENCES) distinct.add(identity);
    judge(count - 1 - REACH);
  });
  for (let index = count - REACH; index < count; index++) judge(index);
  return Math.log(Math.max(1, distinct.size / USUAL_SENTENCES));
}

/** A page as the first stage reads it: what `scoreSentences` gives, all at once. */
export interface Reading {
  sentences: Sentence[];
  logits: number[];
  handicap: number;
}

export function readPage(weights: Weights, page: TextPage): Reading {
  const sentences: Sentence[] = [];
  const logits: number[] = [];
  const handicap = scoreSentences(weights, page, (sentence, logit) => {
    sentences.push(sentence);
    logits.push(logit);
  });
  return { sentences, logits, handicap };
}
