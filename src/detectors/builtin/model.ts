import { readFileSync } from 'node:fs';
import { CodePointIndex, type Span } from '../../core/code-point-index.ts';
import { BrowseSafeError, systemCode } from '../../core/errors.ts';
import { expandHome, statOf } from '../../core/files.ts';
import { sha256 } from '../../core/hash.ts';
import { packagePath } from '../../core/locations.ts';
import type { TextPage } from '../../pages/segments/sentences.ts';
import { sigmoid, type Weights } from './network.ts';
import { scoreSentences } from './score-sentences.ts';
import { decodeWeights, LARGEST_FILE } from './weights-file.ts';

/** A sentence, in code points of the page as given. Spans may overlap: a sentence can hold a tag with another in it. */
export interface ScoredSpan extends Span {
  score: number;
}

export interface BuiltinModel {
  /** Of the weights file. */
  sha256: string;
  /** `spans` are every sentence above 0.3 and the 32 next most suspicious, by start. `score` is their highest, or 0. */
  scan(page: TextPage): { score: number; spans: ScoredSpan[] };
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
  return { score, spans: spans.sort((a, b) => a.start - b.start || a.end - b.end) };
}

/** Reads the shipped weights, or a file that `train` wrote. */
export function readWeights(file = packagePath('assets/builtin.weights')): { weights: Weights; sha256: string } {
  const hint = 'Give a file that "browsesafe train" wrote.';
  const stats = statOf(expandHome(file));
  if (stats && (!stats.isFile() || stats.size > LARGEST_FILE)) {
    throw new BrowseSafeError('bad_weights', `${file} is not a weights file`, { hint });
  }
  let bytes: Buffer;
  try {
    bytes = readFileSync(expandHome(file));
  } catch (cause) {
    throw new BrowseSafeError('bad_weights', `Cannot read the weights ${file} (${systemCode(cause)})`, { hint, cause });
  }
  return { weights: decodeWeights(bytes, file), sha256: sha256(bytes) };
}

export function loadBuiltin(file?: string): BuiltinModel {
  const { weights, sha256 } = readWeights(file);
  return { sha256, scan: (page) => scanWith(weights, page) };
}
