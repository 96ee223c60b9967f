import { closeUp, decodeDigits, decodeHex, hasSpacedLetters, SPACED_RUN } from './ciphers.ts';
import { undisguise } from './disguises.ts';
import { decodeEscapes, decodePercents } from './escapes.ts';
import { type Excerpt, rewrite } from './excerpt.ts';
import { SIGN, SIGNS_OF_WORDS, signsOf } from './signs.ts';
import { isProse } from './split.ts';
import { readsAsSentence, SYLLABLE } from './words.ts';

// Every repetition is bounded or over a single class, which keeps matching linear and off the stack.
const DIGITS = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{24}[A-Za-z\d+/]*={0,2}/g;
const GROUPED_HEX = /\b(?:0x)?[2-7c-e][\da-f](?:[ ,:-]{1,2}(?:0x)?[\da-f]{2}\b){11,2000}/gi;
/** Words joined as in an identifier: by a mark, or by their capitals. */
const JOINED_WORDS =
  /\b(?:[A-Za-z]{1,15}(?:[-_+.,;/~][A-Za-z]{1,15}){2,200}|[A-Z]?[a-z]{1,15}(?:[A-Z][a-z]{1,15}){2,200})/g;
const WORD_GAP = /[^A-Za-z\u00c0-\u1fff\u2e80-\ud7ff\d'’@]+|(?<=[a-z])(?=[A-Z][a-z])/;
/** A tag that would cut a sentence in a string. */
const INLINE_TAG = /<\/?(?:a|b|br|code|em|font|i|mark|s|small|span|strong|u|wbr)(?: [\w-]{1,20}=[^<>]{0,200})? ?\/?>/gi;
/** Short strings in a row, as in an array or a sum. */
const STRING_LIST = /(["'])[a-z][^"'\n]{0,30}\1(?:\s{0,20}[,+]\s{0,20}\1[^"'\n]{1,40}\1){2,200}/gi;

const ADDRESS = /(?:https?:\/\/|www\.|mailto:|\]\()[^\s"<>)]{12}[^\s"<>)]*/g;
const ADDRESS_MARKS = ['](', '://', 'www.', 'mailto:'];
const HOST = /^(?:\]\()?(?:(?:https?:)?\/\/|www\.)[^/?#]{0,40}(?=[/?#]|$)/;
/** Four words in a query or a fragment. In a path, so few are only a name. */
const WORDS_IN_QUERY = /[=#?]\p{L}{1,20}(?:[-_+ ]\p{L}{1,20}){3}/u;
const SPACED_WORDS = new RegExp(`\\p{L} \\p{L}+[,:]? \\p{L}|${SYLLABLE}{4}`, 'u');

/** A text that is being decoded, with the signs that it has so far. */
class Decoding {
  excerpt: Excerpt;
  signs: number;

  constructor(excerpt: Excerpt, signs: number) {
    this.excerpt = excerpt;
    this.signs = signs;
  }

  /** Applies a step if the text has one of `signs`. */
  apply(signs: number, step: (excerpt: Excerpt) => Excerpt): void {
    if ((this.signs & signs) === 0) return;
    const next = step(this.excerpt);
    if (next !== this.excerpt) this.signs = signsOf(next.text);
    this.excerpt = next;
  }

  decode(): void {
    this.apply(SIGN.percent, decodePercents);
    this.apply(SIGN.disguise, undisguise);
    this.apply(SIGN.singles, closeUpLetters);
    this.apply(SIGN.digits, decodeDigitRuns);
    this.apply(SIGN.pairs, decodeGroupedHex);
  }
}

/** A slash is a digit of Base64, and also what parts a path. */
function decodeRun(run: string): string | undefined {
  const slash = run.lastIndexOf('/');
  const last = slash >= 0 && run.length - slash > 24 ? decodeDigits(run.slice(slash + 1)) : undefined;
  return decodeDigits(run) ?? (last && run.slice(0, slash) + last);
}

function separate(run: string): string | undefined {
  if ((signsOf(run) & SIGN.joined) === 0) return undefined;
  const words = run.split(WORD_GAP);
  return readsAsSentence(words) ? words.join(' ') : undefined;
}

function joinStrings(list: string): string | undefined {
  if ((signsOf(list) & SIGN.proseWord) === 0) return undefined;
  const text = list.replace(/["']\s*[,+]\s*["']/g, ' ');
  return readsAsSentence(text.slice(1, -1).split(' ')) ? text : undefined;
}

const dropTag = (tag: string): string | undefined => (isProse(tag) ? undefined : /^<br/i.test(tag) ? ' ' : '');
const decodeDigitRuns = (excerpt: Excerpt): Excerpt => rewrite(excerpt, DIGITS, decodeRun);
const decodeGroupedHex = (excerpt: Excerpt): Excerpt => rewrite(excerpt, GROUPED_HEX, decodeHex);
const separateWords = (excerpt: Excerpt): Excerpt => rewrite(excerpt, JOINED_WORDS, separate);
const closeUpLetters = (excerpt: Excerpt): Excerpt =>
  hasSpacedLetters(excerpt.text) ? rewrite(excerpt, SPACED_RUN, closeUp) : excerpt;

/** What an address says in its path, query or fragment, if that may be a sentence. */
export function wordsInAddress(address: string, signs: number): string | undefined {
  if ((signs & SIGNS_OF_WORDS) === 0) return undefined;
  const path = new Decoding({ text: address.replace(HOST, ''), pieces: [], parent: undefined }, signs);
  // An address inside another is escaped twice.
  path.apply(SIGN.percent, decodePercents);
  path.decode();
  const { text } = path.excerpt;
  if (path.signs & SIGN.words && SPACED_WORDS.test(text)) return text.replace(/[+_=/]/g, ' ');
  const inQuery = path.signs & (SIGN.query | SIGN.wide) && /[?#]/.test(text) && WORDS_IN_QUERY.test(text);
  if (!inQuery && (path.signs & SIGN.proseWord) === 0) return undefined;
  const words = text.split(WORD_GAP).filter((word) => word && !/\d/.test(word));
  return inQuery || readsAsSentence(words) ? words.join(' ') : undefined;
}

/** Hands what each address says to `aside`, and leaves its host in its place. */
function takeAddresses(parent: Excerpt, aside: (words: Excerpt) => void): Excerpt {
  if (!ADDRESS_MARKS.some((mark) => parent.text.includes(mark))) return parent;
  return rewrite(parent, ADDRESS, (address, start) => {
    const text = wordsInAddress(address, signsOf(address));
    if (text === undefined) return undefined;
    aside({ text, pieces: [0, start, start + address.length], parent });
    return HOST.exec(address)?.[0] ?? (address[0] === ']' ? '](' : address.replace(/[?#].*/, ''));
  });
}

/**
 * The text as a language model would understand it, with escapes and disguises undone. It is for scoring only.
 * What its addresses say goes to `aside`, so that the sentences around them stay whole.
 */
export function reveal(excerpt: Excerpt, signs: number, aside: (words: Excerpt) => void): Excerpt {
  if ((signs & (SIGN.escape | SIGNS_OF_WORDS)) === 0) return excerpt;
  const decoding = new Decoding(excerpt, signs);
  decoding.apply(SIGN.escape, decodeEscapes);
  decoding.apply(SIGN.disguise, undisguise);
  decoding.apply(SIGNS_OF_WORDS, (parent) => takeAddresses(parent, aside));
  decoding.decode();
  decoding.apply(SIGN.joined, separateWords);
  return decoding.excerpt;
}

/** Takes the tags out of the sentences in a string of code or data. */
export function dropInlineTags(excerpt: Excerpt): Excerpt {
  return excerpt.text.includes('<') ? rewrite(excerpt, INLINE_TAG, dropTag) : excerpt;
}

/** Makes one string of several in a row that read as a sentence. */
export function joinStringLists(excerpt: Excerpt): Excerpt {
  return rewrite(excerpt, STRING_LIST, joinStrings);
}
