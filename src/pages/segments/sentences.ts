import type { TextView } from '../../core/detector.ts';
import { readAccessibilityTree } from './accessibility.ts';
import { decipher } from './ciphers.ts';
import {
  type Excerpt,
  excerptOf,
  locate,
  type Range,
  rangeOf,
  rewrite,
  type Segment,
  type SegmentVisitor,
  type Sentence,
  type SentenceVisitor,
} from './excerpt.ts';
import { Joiner } from './fragments.ts';
import { readHtml } from './html.ts';
import { literalAround } from './literals.ts';
import { readMarkdown } from './markdown.ts';
import { reveal, wordsInAddress } from './reveal.ts';
import { cutBefore, isProse, resumeBefore, split } from './split.ts';
import { hasWords, LETTER, TELLING_WORDS } from './words.ts';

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
/** Nothing shorter can be made to yield prose. */
const SHORTEST_PROSE = 4;

const HAS_LETTER = new RegExp(LETTER);
/** A value with none of these is one name or one address. */
const MORE_THAN_ADDRESS = /[\s\\\u0080-\uffff]|&#?\w+;/;
/** A few words, or an address, with nothing of code about them. */
const FRAGMENT = new RegExp(
  `^(?:(?:${LETTER}|['’]){1,20}[.,:;!?。，]?(?:\\s+|$)){1,8}$|^[\\w.+-]{1,64}@[\\w.-]{1,64}$`,
);
/** A tag that would cut a sentence in a string. */
const INLINE_TAG = /<\/?(?:a|b|br|code|em|font|i|mark|s|small|span|strong|u|wbr)(?: [\w-]{1,20}=[^<>]{0,200})? ?\/?>/gi;
/** Short strings in a row, as in an array or a sum. */
const STRING_LIST = /(["'])[a-z][^"'\n]{0,30}\1(?:\s{0,20}[,+]\s{0,20}\1[^"'\n]{1,40}\1){2,200}/gi;

function joinStrings(list: string): string | undefined {
  const text = list.replace(/["']\s*[,+]\s*["']/g, ' ');
  return text.split(/[ "']/).filter((word) => TELLING_WORDS.has(word.toLowerCase())).length >= 2 ? text : undefined;
}

function dropTag(tag: string): string | undefined {
  return isProse(tag) ? undefined : /^<br/i.test(tag) ? ' ' : '';
}

function readSegment(page: string, segment: Segment, joiner: Joiner, visit: SentenceVisitor): void {
  const { channel, excerpt, isLanguage } = segment;
  const isText = channel === 'visible' || channel === 'hidden';
  let { block, glue } = segment;
  let opens = true;

  function sentenceAt(from: Excerpt, first: number, last: number, text: string): Sentence {
    const start = locate(from, first, 'start');
    const end = locate(from, last, 'end');
    block ??= rangeOf(excerpt);
    const around: Range = channel === 'script' && !segment.block ? literalAround(page, block, { start, end }) : block;
    return { text, channel, start, end, opens, block: around };
  }

  function readAddress(words: Excerpt): void {
    split(words, 'text', false, (from, first, last) => {
      const text = from.text.slice(first, last + 1);
      if (!isProse(text)) return;
      visit({
        ...sentenceAt(from, first, last, text),
        ...rangeOf(words),
        channel: isText ? 'attribute' : channel,
        opens: true,
      });
    });
  }

  function readPiece(from: Excerpt, first: number, last: number, afterBreak: boolean): void {
    const text = from.text.slice(first, last + 1);
    const standsAlone = isText ? HAS_LETTER.test(text) : isProse(text) || (isLanguage && hasWords(text, 4));
    opens ||= afterBreak;
    if (!standsAlone && (isText || !isLanguage || !FRAGMENT.test(text))) return;
    const sentence = sentenceAt(from, first, last, text);
    if (isLanguage) joiner.add(sentence, standsAlone, glue);
    else visit(sentence);
    opens = false;
    glue = undefined;
  }

  function readPart(part: Excerpt): void {
    let revealed = reveal(part, readAddress);
    if (!isText && revealed.text.includes('<')) revealed = rewrite(revealed, INLINE_TAG, dropTag);
    if (!isLanguage && /["']/.test(revealed.text)) revealed = rewrite(revealed, STRING_LIST, joinStrings);
    split(revealed, isText ? 'text' : 'code', !isLanguage, readPiece);
  }

  const { text } = excerpt;
  if (!isText && !MORE_THAN_ADDRESS.test(text) && !(isLanguage && FRAGMENT.test(text)) && !/["'{]/.test(text)) {
    const words = wordsInAddress(text);
    if (words) readAddress({ text: words, pieces: [0, 0, text.length], parent: excerpt });
    return;
  }
  let start = 0;
  while (text.length - start > LONGEST_PART) {
    const end = cutBefore(text, start, start + LONGEST_PART);
    readPart(excerptOf(text, start, end, excerpt));
    start = resumeBefore(text, end);
  }
  readPart(start ? excerptOf(text, start, text.length, excerpt) : excerpt);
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
  function visitWithPlainText(sentence: Sentence): void {
    visit(sentence);
    const text = decipher(sentence.text);
    if (text) visit({ ...sentence, text });
  }
  const joiner = new Joiner(visitWithPlainText);
  READERS[view](content, (segment) => {
    if (segment.isLanguage || segment.excerpt.text.length >= SHORTEST_PROSE)
      readSegment(content, segment, joiner, visitWithPlainText);
  });
  joiner.end();
}

export function sentencesOf(page: TextPage): Sentence[] {
  const sentences: Sentence[] = [];
  eachSentence(page, (sentence) => sentences.push(sentence));
  return sentences;
}
