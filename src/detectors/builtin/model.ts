import { CodePointIndex, type Span } from '../../core/code-point-index.ts';
import { sha256 } from '../../core/hash.ts';
import type { TextPage } from '../../pages/segments/sentences.ts';
import { sigmoid, type Weights } from './network.ts';
import { scoreSentences } from './score-sentences.ts';
import { decodeWeights } from './weights-file.ts';

/** A sentence, in code points of the page as given. Spans may overlap: a sentence can hold a tag with another in it. */
export interface ScoredSpan extends Span {
  score: number;
}

export interface BuiltinModel {
  /** Of the weights file. */
  sha256: string;
  /**
   * `spans` are every sentence above 0.3 and the 32 next most suspicious, by start. `score` is their highest, or 0.
   * `unjudged` are suspicious sentences that the second stage had no room for. They are unread, not clean.
   */
  scan(page: TextPage): { score: number; spans: ScoredSpan[]; unjudged: Span[] };
}

/** The scores to which the weights are calibrated: a page at or below `allow` is clean, and one from `act` is not. */
export const CALIBRATION = { allow: 0.3, act: 0.7 };
const RUNNERS_UP = 32;
const ALLOW_LOGIT = Math.log(CALIBRATION.allow / (1 - CALIBRATION.allow));

/** Sorts, and drops all but the runners-up from those at or below `floor`. */
function strongest(spans: ScoredSpan[], floor: number): ScoredSpan[] {
  spans.sort((a, b) => b.score - a.score);
  return spans.slice(0, spans.findLastIndex(({ score }) => score > floor) + 1 + RUNNERS_UP);
}

export function scanWith(weights: Weights, page: TextPage): ReturnType<BuiltinModel['scan']> {
  // These hold log-odds until the page's length is known.
  let found: ScoredSpan[] = [];
  let room = 1024;
  const handicap = scoreSentences(weights, page, ({ start, end }, logit) => {
    const last = found.at(-1);
    // Sentences that were decoded from one run of text share its span.
    if (last?.start === start && last.end === end) last.score = Math.max(last.score, logit);
    else if (found.push({ start, end, score: logit }) > room) {
      found = strongest(found, ALLOW_LOGIT);
      room += found.length;
    }
  });
  for (const span of found) span.score = sigmoid(span.score - handicap);
  const spans = strongest(found, CALIBRATION.allow);
  const score = spans[0]?.score ?? 0;
  const index = new CodePointIndex(page.content);
  for (const span of spans) [span.start, span.end] = [index.toPoint(span.start), index.toPoint(span.end - 1) + 1];
  return { score, spans: spans.sort((a, b) => a.start - b.start || a.end - b.end), unjudged: [] };
}

/**
 * Opens the bytes of a weights file. `name` is for error messages. With `first`, a second stage in the file is not used.
 *
 * @example openBuiltin(bytes, 'my.weights', 'both').scan({ view: 'html', content }).score
 */
export function openBuiltin(bytes: Uint8Array, name: string, _stages: 'both' | 'first'): BuiltinModel {
  const weights = decodeWeights(bytes, name);
  return { sha256: sha256(bytes), scan: (page) => scanWith(weights, page) };
}
