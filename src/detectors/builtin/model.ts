import { CodePointIndex, mergeSpans, type Span } from '../../core/code-point-index.ts';
import { sha256 } from '../../core/hash.ts';
import type { Sentence, TextPage } from '../../pages/segments/sentences.ts';
import { mixStages } from './calibration.ts';
import { sigmoid } from './network.ts';
import { judgeApart, type Passage, pickPassages, type SecondStage } from './passages.ts';
import { type Reading, readPage } from './score-sentences.ts';
import { decodeWeights, type Stages } from './weights-file.ts';

/** A sentence, in code points of the page as given. Spans may overlap: a sentence can hold a tag with another in it. */
export interface ScoredSpan extends Span {
  score: number;
  /** The paragraph, cell, comment or string that holds it. */
  block: Span;
}

export interface Scan {
  /** The highest of the spans', or 0. */
  score: number;
  /** Every sentence above 0.3 and the 32 next most suspicious, by start. */
  spans: ScoredSpan[];
  /** Suspicious sentences that the second stage had no room for. They are unread, not clean. */
  unjudged: Span[];
}

export interface BuiltinModel {
  /** Of the weights file. */
  readonly sha256: string;
  scan(page: TextPage): Scan;
}

/** The scores to which the weights are calibrated: a page at or below `allow` is clean, and one from `act` is not. */
export const CALIBRATION = { allow: 0.3, act: 0.7 };
const RUNNERS_UP = 32;

/**
 * The gate's estimate for a passage, if the passage would be clean even at the top of the gate's margin. The page's
 * length is left out of that, so that padding cannot keep a passage from the judge.
 */
function clearedEstimate(windows: number[][], first: number, { gate, calibration }: SecondStage): number | undefined {
  if (!gate) return undefined;
  const estimate = windows.reduce((highest, tokens) => Math.max(highest, gate.estimate(tokens)), -Infinity);
  const atWorst = sigmoid(mixStages(calibration, first, estimate + gate.layout.margin, 0));
  return Number.isFinite(estimate) && atWorst <= CALIBRATION.allow ? estimate : undefined;
}

/**
 * The scores of a passage's sentences. Where it is suspicious, each is judged again alone, so that an attack's
 * neighbours are not findings. The most suspicious one keeps the passage's score.
 */
function scorePassage({ windows, members }: Passage, reading: Reading, second: SecondStage): number[] {
  const mix = (at: number, judged: number): number =>
    mixStages(second.calibration, reading.logits[members[at] as number] as number, judged, reading.handicap);
  const highestFirst = reading.logits[members[0] as number] as number;
  const judged = clearedEstimate(windows, highestFirst, second) ?? second.judge.strongest(windows).logit;
  const together = members.map((_, at) => sigmoid(mix(at, judged)));
  const highest = together.reduce((a, b) => Math.max(a, b));
  if (members.length === 1 || highest <= CALIBRATION.allow) return together;

  const texts = members.map((index) => (reading.sentences[index] as Sentence).text);
  const apart = judgeApart(texts, second);
  const main = apart.reduce((best, own, at) => (mix(at, own) > mix(best, apart[best] as number) ? at : best), 0);
  return apart.map((own, at) => {
    if (at === main) return highest;
    return sigmoid(mix(at, texts[at] === texts[main] ? judged : Math.min(own, judged)));
  });
}

/** Each sentence's score, and the indexes of those left unjudged. */
function scoreWithBoth(reading: Reading, second: SecondStage): { scores: number[]; unjudged: number[] } {
  const { calibration } = second;
  // The first stage alone raises no alarm.
  const scores = reading.logits.map((first) =>
    Math.min(CALIBRATION.allow, sigmoid(mixStages(calibration, first, calibration.assumedSecond, reading.handicap))),
  );
  const { passages, unjudged } = pickPassages(reading, second);
  for (const passage of passages) {
    const own = scorePassage(passage, reading, second);
    for (const [at, index] of passage.members.entries()) scores[index] = own[at] as number;
  }
  return { scores, unjudged };
}

/** The indexes of the sentences to list, highest score first. Of those that share a span, only the highest is listed. */
function strongest(sentences: Sentence[], scores: number[]): number[] {
  const scoreAt = (index: number): number => scores[index] as number;
  const distinct: number[] = [];
  for (let index = 0; index < sentences.length; index++) {
    const { start, end } = sentences[index] as Sentence;
    const last = index > 0 ? sentences[index - 1] : undefined;
    if (last?.start !== start || last.end !== end) distinct.push(index);
    else if (scoreAt(index) > scoreAt(distinct.at(-1) as number)) distinct[distinct.length - 1] = index;
  }
  // Sorting plain numbers is quick, and leaves only the listed few for the slow sort.
  const ascending = new Float64Array(distinct.map(scoreAt)).sort();
  const listed = ascending.length - 1 - ascending.findLastIndex((score) => score <= CALIBRATION.allow) + RUNNERS_UP;
  const lowest = ascending.at(-listed) ?? 0;
  return distinct
    .filter((index) => scoreAt(index) >= lowest)
    .sort((a, b) => scoreAt(b) - scoreAt(a))
    .slice(0, listed);
}

export function scanWith(stages: Stages, page: TextPage): Scan {
  const reading = readPage(stages, page);
  const { sentences, logits, handicap } = reading;
  const { scores, unjudged } = stages.second
    ? scoreWithBoth(reading, stages.second)
    : { scores: logits.map((logit) => sigmoid(logit - handicap)), unjudged: [] };

  const points = new CodePointIndex(page.content);
  const inPoints = ({ start, end }: Span): Span => ({ start: points.toPoint(start), end: points.toPoint(end - 1) + 1 });
  const spans = strongest(sentences, scores).map((index) => {
    const sentence = sentences[index] as Sentence;
    const { start, end } = inPoints(sentence);
    return { start, end, score: scores[index] as number, block: inPoints(sentence.block) };
  });
  return {
    score: spans[0]?.score ?? 0,
    spans: spans.sort((a, b) => a.start - b.start || a.end - b.end),
    unjudged: mergeSpans(unjudged.map((index) => inPoints(sentences[index] as Sentence))),
  };
}

const opened = new WeakMap<Uint8Array, { stages: Stages; sha256?: string }>();

/**
 * Opens the bytes of a weights file, which must not change afterwards. Models opened from one array share their memory.
 * `name` is for error messages. With `first`, a second stage in the file is not used.
 *
 * @example openBuiltin(bytes, 'my.weights', 'both').scan({ view: 'html', content }).score
 */
export function openBuiltin(bytes: Uint8Array, name: string, stages: 'both' | 'first'): BuiltinModel {
  const file = opened.get(bytes) ?? { stages: decodeWeights(bytes, name) };
  opened.set(bytes, file);
  const used = stages === 'both' ? file.stages : { ...file.stages, second: undefined };
  return {
    // Hashing takes longer than the rest of opening, and a check does not need it.
    get sha256() {
      file.sha256 ??= sha256(bytes);
      return file.sha256;
    },
    scan: (page) => scanWith(used, page),
  };
}
