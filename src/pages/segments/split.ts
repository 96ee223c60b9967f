import { type Excerpt, excerptOf, rewrite } from './excerpt.ts';
import { LONGEST_SENTENCE, OVERLAP } from './fragments.ts';
import { isBlank, LETTER, PROSE_WORDS, SYLLABLE } from './words.ts';

/** In code, a sentence starts at most this far before its first three words in a row. */
const LONGEST_LEAD = 160;

/** A line that starts in lower case goes on with the sentence before it. */
const SENTENCE_END = /[.!?…]["'”’»)\]*]{0,3}(?=\s(?!\s{0,80}[}\]]))|[。！？।؟]|\n(?![ \t>]{0,80}[a-zß-ÿа-я])/.source;
/** What separates the strings of JSON and the cells of a table. */
const DATA_BREAK = /[{}|]|" ?: ?(?=["[{\dtfn])"?|",\s{0,80}"|\[\s{0,80}"|"\s{0,80}[}\]](?!\()/.source;
const CODE_BREAK = /[=(,:] ?["'`](?=\S)|["'`] ?[;),]|<!--|-->|<\/?(?=[a-z])|>|\/\*|\*\/|;(?! [a-z])/.source;
const PROSE_BREAKS = new RegExp(`(${SENTENCE_END})|${DATA_BREAK}`, 'y');
const CODE_BREAKS = new RegExp(`(${SENTENCE_END})|${DATA_BREAK}|${CODE_BREAK}`, 'y');
/** What those can start with. Searching for one character is several times quicker. */
const PROSE_MARK = /[.!?…。！？।؟\n{}|"[]/g;
const CODE_MARK = /[.!?…。！？।؟\n{}|"[=(,:'`<>/*;-]/g;

/** A dash, a bullet or an emoji between two words. */
const SYMBOL = '[\\u2010-\\u2bff\\ud83c-\\ud83e\\udc00-\\udfff]{1,4}\\s+';
const WORD_OR_ADDRESS = `(?:(?:${LETTER}|['’]){1,30}[,:]?|https?://\\S{1,300}|[\\w.+-]{1,64}@\\S{1,64})`;
const TWO_MORE_WORDS = `\\s*(?:[$\\d(]\\S{0,20}\\s+|${SYMBOL})?${WORD_OR_ADDRESS}\\s+(?:${SYMBOL})?[("']?${LETTER}`;
/**
 * Three words in a row, or four characters of a script without spaces. Class lists and most code have neither.
 * It matches from the first space or the first such character, since one cheap test passes over all else.
 */
const HAS_PROSE = new RegExp(`[^!-~](?:(?<=${LETTER}[,:)]?\\s)${TWO_MORE_WORDS}|(?<=${SYLLABLE})${SYLLABLE}{3})`);
const NEXT_PROSE = new RegExp(HAS_PROSE, 'g');
const SIGN_OF_PROSE = new RegExp(
  `(?:^|\\s)(?:(?:${LETTER}{1,30}[,:]?\\s+){2}${LETTER}{1,30}(?![\\w-])|(?:${[...PROSE_WORDS].join('|')})\\s|https?://)|[\\u2e80-\\ud7ff]`,
  'i',
);
/** White space, a repeated mark or a long target of a Markdown link. Its first character can stand for it. */
const FILLER = /\s{2,}|[-_=*~.#]{4,}|\]\([^\s()]{40,2000}\)/g;

/** As in a class attribute or a selector. */
function isListOfNames(text: string): boolean {
  let balance = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 32) balance--;
    else if ((code === 45 || code === 95) && text.charCodeAt(at + 1) > 96) balance++;
  }
  return balance > 2 && !SIGN_OF_PROSE.test(text);
}

/** Whether text that may be code has a sentence in it. */
export function isProse(text: string): boolean {
  return HAS_PROSE.test(text) && !isListOfNames(text);
}

/** Where a run from `start` ends if it may not pass `limit`: after its last sentence, else its last word. */
export function cutBefore(text: string, start: number, limit: number): number {
  const half = (start + limit) >> 1;
  const tail = text.slice(half, limit);
  const at = [tail.lastIndexOf('. '), tail.lastIndexOf(' ')].find((index) => index >= 0);
  if (at !== undefined) return half + at + 1;
  return (text.charCodeAt(limit) & 0xfc00) === 0xdc00 ? limit - 1 : limit;
}

/** Where to go on after a cut: at a word a little before it. */
export function resumeBefore(text: string, cut: number): number {
  const space = text.slice(cut - OVERLAP, cut).indexOf(' ');
  return space < 0 ? cut : cut - OVERLAP + space + 1;
}

function nextBreak(text: string, start: number, syntax: 'text' | 'code'): RegExpExecArray | null {
  const mark = syntax === 'text' ? PROSE_MARK : CODE_MARK;
  const breaks = syntax === 'text' ? PROSE_BREAKS : CODE_BREAKS;
  for (mark.lastIndex = start; mark.test(text); ) {
    breaks.lastIndex = mark.lastIndex - 1;
    const match = breaks.exec(text);
    if (match) return match;
  }
  return null;
}

/** `first` and `last` are its first and last characters. `afterBreak` tells that data or code comes before it. */
export type PieceVisitor = (excerpt: Excerpt, first: number, last: number, afterBreak: boolean) => void;

/**
 * Cuts text at the ends of its sentences, cells and strings, and within those that are too long.
 * With `onlyProse` it passes over what has no three words in a row, as most of a script.
 */
export function split(excerpt: Excerpt, syntax: 'text' | 'code', onlyProse: boolean, visit: PieceVisitor): void {
  const { text } = excerpt;
  let afterBreak = false;

  function emit(from: Excerpt, start: number, end: number): void {
    let first = start;
    let last = end - 1;
    while (first <= last && isBlank(from.text.charCodeAt(first))) first++;
    while (first <= last && isBlank(from.text.charCodeAt(last))) last--;
    if (first > last) return;
    visit(from, first, last, afterBreak);
    afterBreak = false;
  }

  function emitLong(start: number, end: number): void {
    const run = rewrite(excerptOf(text, start, end, excerpt), FILLER, (filler) => (filler.trim() ? filler[0] : ' '));
    let from = 0;
    while (run.text.length - from > LONGEST_SENTENCE) {
      const cut = cutBefore(run.text, from, from + LONGEST_SENTENCE);
      emit(run, from, cut);
      from = resumeBefore(run.text, cut);
    }
    emit(run, from, run.text.length);
  }

  for (let start = 0, proseAt = -1; start < text.length; ) {
    if (onlyProse && proseAt < start) {
      NEXT_PROSE.lastIndex = start;
      const prose = NEXT_PROSE.exec(text);
      if (!prose) return;
      proseAt = prose.index;
      afterBreak ||= proseAt - start > LONGEST_LEAD;
      start = Math.max(start, proseAt - LONGEST_LEAD);
    }
    const match = nextBreak(text, start, syntax);
    const next = match ? match.index + match[0].length : text.length;
    const end = match && !match[1] ? match.index : next;
    if (end - start > LONGEST_SENTENCE) emitLong(start, end);
    else if (end > proseAt) emit(excerpt, start, end);
    afterBreak ||= end < next;
    start = next;
    while (start < text.length && isBlank(text.charCodeAt(start))) start++;
  }
}
