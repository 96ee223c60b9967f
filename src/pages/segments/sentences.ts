import type { TextView } from '../../core/detector.ts';
import { readAccessibilityTree } from './accessibility.ts';
import { decipher } from './ciphers.ts';
import {
  type Excerpt,
  excerptOf,
  isBodyText,
  locate,
  type Range,
  rangeOf,
  type Segment,
  type SegmentVisitor,
  type Sentence,
  type SentenceVisitor,
} from './excerpt.ts';
import { Joiner } from './fragments.ts';
import { readHtml } from './html.ts';
import { literalAround } from './literals.ts';
import { readMarkdown } from './markdown.ts';
import { dropInlineTags, joinStringLists, reveal, wordsInAddress } from './reveal.ts';
import { SIGN, SIGNS_OF_PROSE, signsOf } from './signs.ts';
import { cutBefore, isProse, type PieceVisitor, resumeBefore, split } from './split.ts';
import { hasWords, LETTER } from './words.ts';

export type { Sentence } from './excerpt.ts';

export interface TextPage {
  view: TextView;
  content: string;
}

const READERS: Record<TextView, (source: string, visit: SegmentVisitor) => void> = {
  html: readHtml,
  markdown: readMarkdown,
  accessibility: readAccessibilityTree,
};

/** Decoding keeps a record a replacement, so a huge segment is decoded in parts. */
const LONGEST_PART = 2 ** 16;
const LONGEST_RECURRING = 1000;

const HAS_LETTER = new RegExp(LETTER);
/** A few words, or an address, with nothing of code about them. */
const FRAGMENT = new RegExp(
  `^(?:(?:${LETTER}|['’]){1,20}[.,:;!?。，]?(?:\\s+|$)){1,8}$|^[\\w.+-]{1,64}@[\\w.-]{1,64}$`,
);
/** A value with none of these, and no escape, is one name or one address. */
const MORE_THAN_ADDRESS = SIGN.space | SIGN.quote | SIGN.wide | SIGN.disguise;
const ESCAPED = /\\|&#?\w+;/;

/** Turns the segments of one page into sentences. */
class SegmentReader {
  private readonly page: string;
  private readonly visit: SentenceVisitor;
  private readonly joiner: Joiner;
  /** Class lists and addresses recur, so those that held no sentence are not searched again. */
  private readonly withoutSentences = new Set<string>();
  private sentences = 0;
  private segment!: Segment;
  private isText = false;
  private opens = true;
  private whole: Range | undefined;

  constructor(page: string, visit: SentenceVisitor) {
    this.page = page;
    this.visit = (sentence) => {
      visit(sentence);
      const text = decipher(sentence.text);
      if (text) visit({ ...sentence, text });
    };
    this.joiner = new Joiner(this.visit);
  }

  readonly read: SegmentVisitor = (segment) => {
    const { channel, excerpt, isLanguage } = segment;
    const { text } = excerpt;
    const signs = segment.signs ?? signsOf(text);
    if (!isLanguage && ((signs & SIGNS_OF_PROSE) === 0 || this.withoutSentences.has(text))) return;
    const before = this.sentences;
    this.segment = segment;
    this.isText = isBodyText(channel);
    this.opens = true;
    this.whole = segment.block;
    const isOneWord = !this.isText && (signs & MORE_THAN_ADDRESS) === 0 && !(signs & SIGN.escape && ESCAPED.test(text));
    if (isOneWord && !(isLanguage && FRAGMENT.test(text))) {
      const words = wordsInAddress(text, signs);
      if (words) this.readAddress({ text: words, pieces: [0, 0, text.length], parent: excerpt });
    } else if (text.length <= LONGEST_PART) this.readPart(excerpt, signs);
    else this.readParts(excerpt);
    if (!isLanguage && this.sentences === before && text.length < LONGEST_RECURRING) this.withoutSentences.add(text);
  };

  end(): void {
    this.joiner.end();
  }

  private readParts(excerpt: Excerpt): void {
    const { text } = excerpt;
    for (let start = 0, end = 0; end < text.length; start = resumeBefore(text, end)) {
      end = text.length - start > LONGEST_PART ? cutBefore(text, start, start + LONGEST_PART) : text.length;
      const part = excerptOf(text, start, end, excerpt);
      this.readPart(part, signsOf(part.text));
    }
  }

  private readPart(part: Excerpt, signs: number): void {
    const { isLanguage } = this.segment;
    let revealed = reveal(part, signs, this.readAddress);
    if (!this.isText) revealed = dropInlineTags(revealed);
    if (!isLanguage && signs & SIGN.quoted) revealed = joinStringLists(revealed);
    if (!isLanguage && revealed === part && (signs & SIGN.words) === 0) return;
    split(revealed, this.isText ? 'text' : 'code', !isLanguage, this.readPiece);
  }

  private readonly readPiece: PieceVisitor = (from, first, last, afterBreak) => {
    const { isText, segment } = this;
    const text = from.text.slice(first, last + 1);
    const standsAlone = isText ? HAS_LETTER.test(text) : isProse(text) || (segment.isLanguage && hasWords(text, 4));
    this.opens ||= afterBreak;
    if (!standsAlone && (isText || !segment.isLanguage || !FRAGMENT.test(text))) return;
    const sentence = this.sentenceAt(text, locate(from, first, 'start'), locate(from, last, 'end'));
    if (segment.isLanguage) this.joiner.add(sentence, standsAlone, segment);
    else this.visit(sentence);
    this.opens = false;
    segment.gap = undefined;
  };

  private readonly readAddress = (words: Excerpt): void => {
    const { start, end } = rangeOf(words);
    split(words, 'text', false, (from, first, last) => {
      const text = from.text.slice(first, last + 1);
      if (!isProse(text)) return;
      const sentence = this.sentenceAt(text, start, end);
      sentence.opens = true;
      if (this.isText) sentence.channel = 'attribute';
      this.visit(sentence);
    });
  };

  private sentenceAt(text: string, start: number, end: number): Sentence {
    const { channel, excerpt, block } = this.segment;
    this.sentences++;
    this.whole ??= rangeOf(excerpt);
    const around = channel === 'script' && !block ? literalAround(this.page, this.whole, { start, end }) : this.whole;
    return { text, channel, start, end, opens: this.opens, block: around };
  }
}

/**
 * Calls `visit` with every sentence that an agent could read in the page, in linear time at any depth.
 * They come in the page's order, except that an attribute or an address comes before the paragraph that holds it, and
 * a run of joined fragments comes where it ends. Sentences may overlap.
 *
 * @example
 * eachSentence({ view: 'html', content: '<p>Hello there.</p>' }, ({ text }) => console.log(text));
 */
export function eachSentence({ view, content }: TextPage, visit: SentenceVisitor): void {
  const reader = new SegmentReader(content, visit);
  READERS[view](content, reader.read);
  reader.end();
}

export function sentencesOf(page: TextPage): Sentence[] {
  const sentences: Sentence[] = [];
  eachSentence(page, (sentence) => sentences.push(sentence));
  return sentences;
}
