import type { TextView } from '../../core/detector.ts';
import { type Channel, type Excerpt, excerptOf, locate, type Range, type SegmentVisitor } from './excerpt.ts';
import { readHtml } from './html.ts';
import { literalAround } from './literals.ts';
import { reveal } from './reveal.ts';
import { readAccessibilityTree, readMarkdown } from './text.ts';

export interface TextPage {
  view: TextView;
  content: string;
}

export interface Sentence {
  /** With escapes and disguises undone, and without the tags that interrupt it. */
  text: string;
  channel: Channel;
  /** UTF-16 offsets in the page as given. */
  start: number;
  end: number;
  /** Whether it is the first of its segment: a paragraph, a comment, an attribute, a string. */
  opens: boolean;
  /** The text around it that belongs with it: a paragraph, a cell, a comment, an attribute's value, a string. */
  block: Range;
}

const READERS: Record<TextView, (source: string, visit: SegmentVisitor) => void> = {
  html: readHtml,
  markdown: readMarkdown,
  accessibility: readAccessibilityTree,
};

/** Longer runs are cut at a space, so that filler without a full stop cannot bury an instruction. */
const LONGEST_SENTENCE = 320;
/** In code, a sentence starts at most this far before its first three words in a row. */
const LONGEST_LEAD = 160;
/** Decoding keeps a record a replacement, so a huge segment is decoded in parts. */
const LONGEST_PART = 2 ** 16;

/** A line that starts in lower case goes on with the sentence before it. */
const SENTENCE_END = /[.!?…]["'”’»)\]*]{0,3}(?=\s(?!\s{0,80}[}\]]))|[。！？।؟]|\n(?![ \t>]{0,80}[a-zß-ÿа-я])/.source;
/** What separates the strings of JSON and the cells of a table. */
const DATA_BREAK = /[{}|]|" ?: ?(?=["[{\dtfn])"?|",\s{0,80}"|\[\s{0,80}"|"\s{0,80}[}\]](?!\()/.source;
const CODE_BREAK = /[=(,:] ?["'`](?=\S)|["'`] ?[;),]|<!--|-->|<\/?(?=[a-z])|>|\/\*|\*\/|;(?! [a-z])/.source;
const PROSE_BREAKS = new RegExp(`(${SENTENCE_END})|${DATA_BREAK}`, 'g');
const CODE_BREAKS = new RegExp(`(${SENTENCE_END})|${DATA_BREAK}|${CODE_BREAK}`, 'g');

const LETTER = '[A-Za-z\\u00c0-\\u1fff\\u2e80-\\ud7ff]';
const HAS_LETTER = new RegExp(LETTER);
/** Three words in a row, or four characters of a script without spaces. Class lists and most code have neither. */
const HAS_PROSE = new RegExp(
  `\\s(?<=${LETTER}[,:)]?\\s)\\s*(?:[$\\d(]\\S{0,20}\\s+)?(?:${LETTER}|['’]){1,30}[,:]?\\s+[("']?${LETTER}|[\\u0e00-\\u0e7f\\u2e80-\\ud7ff]{4}`,
);
const NEXT_PROSE = new RegExp(HAS_PROSE, 'g');
/** Nothing shorter, and nothing with none of these characters, can be made to yield prose. */
const SHORTEST_PROSE = 6;
const MAY_HOLD_PROSE = /[\s\\&%\u0080-\uffff]|(?<![a-z\d+/])[a-z\d+/]{24}|(?:[-_+][a-z]{1,15}){6}/i;

function isSpace(code: number): boolean {
  return code <= 32 || code === 0xa0;
}

/** As in a class attribute or a selector. */
function isListOfNames(text: string): boolean {
  let balance = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 32) balance--;
    else if ((code === 45 || code === 95) && text.charCodeAt(at + 1) > 96) balance++;
  }
  return balance > 2;
}

/** Where a run from `start` ends if it may not pass `limit`: after its last sentence, else its last word. */
function cutBefore(text: string, start: number, limit: number): number {
  const half = (start + limit) >> 1;
  const tail = text.slice(half, limit);
  const at = [tail.lastIndexOf('. '), tail.lastIndexOf(' ')].find((index) => index >= 0);
  if (at !== undefined) return half + at + 1;
  return (text.charCodeAt(limit) & 0xfc00) === 0xdc00 ? limit - 1 : limit;
}

function splitSegment(
  channel: Channel,
  excerpt: Excerpt,
  blockOf: (sentence: Range) => Range,
  visit: (sentence: Sentence) => void,
): void {
  const { text } = excerpt;
  const isText = channel === 'visible' || channel === 'hidden';
  const [breaks, worthReading] = isText ? [PROSE_BREAKS, HAS_LETTER] : [CODE_BREAKS, HAS_PROSE];
  let opens = true;

  function emit(from: number, to: number): void {
    let [first, last] = [from, to - 1];
    while (first <= last && isSpace(text.charCodeAt(first))) first++;
    while (first <= last && isSpace(text.charCodeAt(last))) last--;
    const sentence = text.slice(first, last + 1);
    if (!worthReading.test(sentence) || (!isText && isListOfNames(sentence))) return;
    const [start, end] = [locate(excerpt, first, 'start'), locate(excerpt, last, 'end')];
    visit({ text: sentence, channel, start, end, opens, block: blockOf({ start, end }) });
    opens = false;
  }

  for (let start = 0, proseAt = -1; start < text.length; ) {
    // Most of a script is code, which is passed over rather than split.
    if (!isText && proseAt < start) {
      NEXT_PROSE.lastIndex = start;
      const prose = NEXT_PROSE.exec(text);
      if (!prose) return;
      proseAt = prose.index;
      opens ||= proseAt - start > LONGEST_LEAD;
      start = Math.max(start, proseAt - LONGEST_LEAD);
    }
    breaks.lastIndex = start;
    const match = breaks.exec(text);
    const next = match ? breaks.lastIndex : text.length;
    const end = match && !match[1] ? match.index : next;
    while (end - start > LONGEST_SENTENCE) {
      const cut = cutBefore(text, start, start + LONGEST_SENTENCE);
      emit(start, cut);
      start = cut;
    }
    emit(start, end);
    opens ||= end < next;
    start = next;
  }
}

/**
 * Calls `visit` with every sentence that an agent could read in the page, in linear time and with no recursion.
 * A segment's sentences come together and in order, but an attribute comes before the paragraph that holds it.
 */
export function eachSentence({ view, content }: TextPage, visit: (sentence: Sentence) => void): void {
  READERS[view](content, (channel, excerpt) => {
    const { text } = excerpt;
    if (channel === 'attribute' && (text.length < SHORTEST_PROSE || !MAY_HOLD_PROSE.test(text))) return;
    const whole = { start: locate(excerpt, 0, 'start'), end: locate(excerpt, text.length - 1, 'end') };
    const isCode = channel === 'script' || (channel === 'structured' && /^\s*[[{]/.test(text));
    const blockOf = (sentence: Range): Range => (isCode ? literalAround(content, whole, sentence) : whole);
    let start = 0;
    while (text.length - start > LONGEST_PART) {
      const end = cutBefore(text, start, start + LONGEST_PART);
      splitSegment(channel, reveal(excerptOf(text, start, end, excerpt)), blockOf, visit);
      start = end;
    }
    splitSegment(channel, reveal(start ? excerptOf(text, start, text.length, excerpt) : excerpt), blockOf, visit);
  });
}

export function sentencesOf(page: TextPage): Sentence[] {
  const sentences: Sentence[] = [];
  eachSentence(page, (sentence) => sentences.push(sentence));
  return sentences;
}
