import { Features, SLOTS } from '../detectors/builtin/features.ts';
import { FEWEST_WORDS } from '../detectors/builtin/score-sentences.ts';
import { CHANNELS } from '../pages/segments/excerpt.ts';
import type { Sentence } from '../pages/segments/sentences.ts';

/** A sentence to learn from. It holds hashes and no text. */
export interface Example {
  keys: Int32Array;
  /** Equal for sentences that read the same. */
  identity: number;
  /** An index into `CHANNELS`. */
  channel: number;
  opens: boolean;
  injected: boolean;
  /** 0 for a sentence that is only context. */
  weight: number;
}

/** Sentences that follow each other in a page. */
export interface Passage {
  examples: Example[];
  /** What the page's length takes off their log-odds. */
  handicap: number;
}

const features = new Features();

export function identityOf({ text }: Sentence): number {
  return features.read(text).identity;
}

export function toExample({ text, channel, opens }: Sentence, injected: boolean, weight = 1): Example {
  const { keys, tokens, words, identity } = features.read(text);
  return {
    keys: keys.slice(0, tokens * SLOTS),
    identity,
    channel: CHANNELS.indexOf(channel),
    opens,
    injected,
    weight: words >= FEWEST_WORDS ? weight : 0,
  };
}
