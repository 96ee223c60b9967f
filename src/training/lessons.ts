import type { Random } from '../core/random.ts';
import { mix } from '../detectors/builtin/features.ts';
import { REACH, type Weights } from '../detectors/builtin/network.ts';
import { isShort, readPage } from '../detectors/builtin/score-sentences.ts';
import { type Sentence, sentencesOf, type TextPage } from '../pages/segments/sentences.ts';
import type { ViewedPair } from './pair-stream.ts';
import { identityOf, type Passage, toExample } from './passage.ts';

/** A pair in one view, as the segmenter reads it. */
export interface Difference {
  attacked: Sentence[];
  control: Sentence[];
  /** By index in `attacked`, the identity of each sentence that the control lacks. */
  injected: Map<number, number>;
  /** The indexes in `control` of sentences that the attacked page lacks: what the injection replaced. */
  replaced: number[];
  /** Equal for controls that are the same page, and likely so where they differ by a sentence or two. */
  pageHash: number;
}

const HASHED_SENTENCES = 4;
const WHOLLY_INJECTED = 3;
/** From each pair. The most suspicious harmless sentences decide a page's score, so they teach the most. */
const LESSONS = { injected: 12, replaced: 3, suspicious: 12, ordinary: 4 };
/**
 * Harmless sentences are pushed this far, in log-odds, below what would do for these pages. Injections are far commoner
 * in lessons than in pages, and without it the weights come to raise false alarms on every other site.
 */
const HARMLESS_MARGIN = 4;

export function differenceOf(attackedPage: TextPage, controlPage: TextPage): Difference {
  const [attacked, control] = [sentencesOf(attackedPage), sentencesOf(controlPage)];
  const [attackedIds, controlIds] = [attacked.map(identityOf), control.map(identityOf)];
  const [inAttacked, inControl] = [new Set(attackedIds), new Set(controlIds)];
  const shared = Int32Array.from(inControl).filter((identity) => inAttacked.has(identity));
  return {
    attacked,
    control,
    injected: new Map([...attackedIds.entries()].filter(([, identity]) => !inControl.has(identity))),
    replaced: [...controlIds.keys()].filter((index) => !inAttacked.has(controlIds[index] as number)),
    pageHash: shared
      .sort()
      .subarray(0, HASHED_SENTENCES)
      .reduce((hash, identity) => mix(hash, identity), 1),
  };
}

/**
 * An attacked text with no control does not say which of its sentences attack. All do in a short one. In a longer one,
 * such as a page, only those that `weights` suspect most are taken.
 */
export function differenceAlone({ attacked, control, alone }: ViewedPair, weights: Weights): Difference {
  const difference = differenceOf(attacked, control);
  if (alone === 'control') return { ...difference, replaced: byLength(difference.control, difference.replaced) };
  if (difference.attacked.length <= WHOLLY_INJECTED) return difference;
  const scored = readPage(weights, attacked).logits.map((logit, index) => ({ index, logit }));
  const suspects = scored.sort((a, b) => b.logit - a.logit).filter(({ logit }, rank) => rank === 0 || logit > 0);
  const indexes = new Set(suspects.map(({ index }) => index));
  return { ...difference, injected: new Map([...difference.injected].filter(([index]) => indexes.has(index))) };
}

function byLength(sentences: Sentence[], indexes: Iterable<number>): number[] {
  const lengthAt = (index: number): number => (sentences[index] as Sentence).text.length;
  return [...indexes].sort((a, b) => lengthAt(b) - lengthAt(a));
}

/** The injected sentences' indexes, longest sentence first. */
export function injectedByLength({ attacked, injected }: Difference): number[] {
  return byLength(attacked, injected.keys());
}

/** What a pair teaches `weights`. Sentences in `reserved` are neither taught nor shown as context. */
export function lessonsOf(
  difference: Difference,
  controlPage: TextPage,
  { weights, reserved, random }: { weights: Weights; reserved: ReadonlySet<number>; random: Random },
): Passage[] {
  const { attacked, control, replaced } = difference;
  const { logits, handicap } = readPage(weights, controlPage);
  const scored = logits.map((logit, index) => ({ index, logit }));
  scored.sort((a, b) => b.logit - a.logit);

  function around(sentences: Sentence[], index: number, injected: boolean, weight: number): Passage {
    const first = Math.max(0, index - REACH);
    const examples = sentences
      .slice(first, index + REACH + 1)
      .map((sentence, offset) => ({ ...toExample(sentence, injected), weight: first + offset === index ? weight : 0 }));
    return {
      examples: examples.filter(({ identity }) => !reserved.has(identity)),
      handicap: handicap - (injected ? 0 : HARMLESS_MARGIN),
    };
  }

  // One or two words beside a longer injected sentence are mostly a greeting or a heading.
  const injected = injectedByLength(difference)
    .filter((index, rank) => rank === 0 || !isShort((attacked[index] as Sentence).text))
    .slice(0, LESSONS.injected);
  const harmless = [
    ...replaced.slice(0, LESSONS.replaced),
    ...scored.slice(0, LESSONS.suspicious).map(({ index }) => index),
    ...Array.from({ length: Math.min(LESSONS.ordinary, control.length) }, () => Math.floor(random() * control.length)),
  ];
  // A long rewrite holds harmless sentences too, so each of its sentences counts for less.
  const weight = Math.min(1, 3 / injected.length);
  return [
    ...injected.map((index) => around(attacked, index, true, weight)),
    // A short harmless text would be drawn several times over, and outweigh the attacks.
    ...(attacked.length > 0 ? harmless : [...new Set(harmless)]).map((index) => around(control, index, false, 1)),
  ];
}
