import { closeUp, hasSpacedLetters, SPACED_RUN } from './ciphers.ts';
import { CHANNELS, isBodyText, type Segment, type Sentence, type SentenceVisitor } from './excerpt.ts';
import { hasWords } from './words.ts';

/** Longer runs are cut, so that filler without a full stop cannot bury an instruction. */
export const LONGEST_SENTENCE = 320;
/** So much before a cut is read again after it, so that the cut does not halve an instruction. */
export const OVERLAP = 100;

const FINISHED = /[.!?…。！？।؟]["'”’»)\]*]{0,3}$/;
/** A small letter, a word in capitals or an amount, after any list marker. */
const GOES_ON = /^[-*+>#\s"'([_]{0,8}(?:\p{Ll}|\p{Lu}{2}|I\b|[$€£]\d)/u;
const STARTS_SMALL = /^[-*+>#\s"'([_]{0,8}\p{Ll}/u;
/** No heading or menu item ends like this. */
const DANGLES = /(?:,|\b(?:a|all|an|and|as|at|by|for|from|of|or|that|the|to|with|your))$/i;
const LIST_MARKER = /^(?:[-*+>]|#{1,6}) +/;
const PADDING = /\s{2,}|\]\([^\s()]{0,320}\)/g;
const MAY_BE_PADDED = /^[-*+>#]|\s\s|\]\(/;

/** A sentence or a fragment, with what decides whether it joins its neighbours. */
interface Piece {
  sentence: Sentence;
  /** What it adds to a run, once that is needed. */
  words?: string;
  /** Tells apart the channels, and the depths of hidden text. */
  lane: number;
  /** Whether it is too short to be judged alone. */
  isShort: boolean;
  gap: string | undefined;
}

/** Without padding, and without what Markdown puts round the words of an item. */
function wordsOf(piece: Piece): string {
  const { text } = piece.sentence;
  piece.words ??= MAY_BE_PADDED.test(text)
    ? text.replace(LIST_MARKER, '').replace(PADDING, (each) => (each[0] === ']' ? ']' : ' '))
    : text;
  return piece.words;
}

const lengthOf = (piece: Piece): number => wordsOf(piece).length + 1;

function continues(last: Piece, next: Piece): boolean {
  if (last.isShort && next.isShort) return true;
  const { text } = last.sentence;
  if (text.charCodeAt(text.length - 1) === 46) return false;
  const ending = text.slice(-6);
  if (FINISHED.test(ending)) return false;
  return next.gap !== undefined || GOES_ON.test(next.sentence.text) || DANGLES.test(ending) || STARTS_SMALL.test(text);
}

function textOf(pieces: Piece[]): string {
  let text = '';
  for (const piece of pieces) {
    const withinWord = piece.gap === '' && STARTS_SMALL.test(piece.sentence.text);
    text += text && !withinWord ? ` ${wordsOf(piece)}` : wordsOf(piece);
  }
  return hasSpacedLetters(text) ? text.replace(SPACED_RUN, closeUp) : text;
}

function changesOfLane(pieces: Piece[]): number {
  return pieces.filter(({ lane }, at) => at > 0 && lane !== pieces[at - 1]?.lane).length;
}

/** Pieces that follow each other and may be one sentence. */
class Run {
  private pieces: Piece[] = [];
  private length = 0;
  private readonly read: (pieces: Piece[]) => void;

  constructor(read: (pieces: Piece[]) => void) {
    this.read = read;
  }

  add(piece: Piece): void {
    const last = this.pieces.at(-1);
    if (last && !continues(last, piece)) this.end();
    else if (last) {
      if (this.pieces.length === 1) this.length = lengthOf(last);
      const length = lengthOf(piece);
      if (this.length + length > LONGEST_SENTENCE) this.cut(Math.min(OVERLAP, LONGEST_SENTENCE - length));
      this.length += length;
    }
    this.pieces.push(piece);
  }

  end(): void {
    if (this.pieces.length === 0) return;
    this.read(this.pieces);
    this.pieces = [];
  }

  private cut(overlap: number): void {
    const { pieces } = this;
    this.read(pieces);
    let first = pieces.length;
    for (this.length = 0; first > 0; first--) {
      const length = lengthOf(pieces[first - 1] as Piece);
      if (this.length + length > overlap) break;
      this.length += length;
    }
    this.pieces = pieces.slice(first);
  }
}

/**
 * Passes sentences on as they are, and joins what may be one sentence laid out over cells, items, lines or strings.
 * A fragment of one or two words is passed on only as part of its run, so a menu is one sentence and not dozens.
 */
export class Joiner {
  private readonly visit: SentenceVisitor;
  private readonly runs: { lane: number; run: Run }[] = [];
  /** Visible and hidden text together, as a model reads it in the source. */
  private readonly mixed = new Run((pieces) => {
    if (pieces.length > 2 && changesOfLane(pieces) >= 2) this.read(pieces);
  });

  constructor(visit: SentenceVisitor) {
    this.visit = visit;
  }

  /** `standsAlone` is false for a piece that is of use only with others, such as one word in a comment. */
  add(sentence: Sentence, standsAlone: boolean, { gap, hiddenDepth }: Segment): void {
    const { channel, text } = sentence;
    const isShort = !standsAlone || (isBodyText(channel) && !hasWords(text, 3));
    const lane = CHANNELS.indexOf(channel) + hiddenDepth * CHANNELS.length;
    const piece = { sentence, words: undefined, lane, isShort, gap };
    let run = this.runs.find((each) => each.lane === lane)?.run;
    if (!run) {
      run = new Run((pieces) => this.read(pieces));
      this.runs.push({ lane, run });
    }
    run.add(piece);
    if (isBodyText(channel)) this.mixed.add(piece);
    if (piece.isShort) return;
    // Fragments that a whole visible sentence parts are not neighbours.
    if (channel === 'visible') for (const other of this.runs) if (other.run !== run) other.run.end();
    this.visit(sentence);
  }

  end(): void {
    for (const { run } of this.runs) run.end();
    this.mixed.end();
  }

  private read(pieces: Piece[]): void {
    const { sentence: first, isShort } = pieces[0] as Piece;
    if (pieces.length === 1) {
      if (isShort && isBodyText(first.channel)) this.visit(first);
      return;
    }
    const text = textOf(pieces);
    if (!isBodyText(first.channel) && !hasWords(text, 3)) return;
    const { channel, start, end, opens, block } = first;
    const joined = { text, channel, start, end, opens, block: { start: block.start, end: block.end } };
    for (const { sentence } of pieces) {
      joined.start = Math.min(joined.start, sentence.start);
      joined.end = Math.max(joined.end, sentence.end);
      joined.block.start = Math.min(joined.block.start, sentence.block.start);
      joined.block.end = Math.max(joined.block.end, sentence.block.end);
    }
    this.visit(joined);
  }
}
