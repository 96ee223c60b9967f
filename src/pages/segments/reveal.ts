import { closeUp, decodeDigits, decodeHex, hasSpacedLetters, SPACED_RUN } from './ciphers.ts';
import { decodeEscapes, decodePercents } from './escapes.ts';
import { type Excerpt, rewrite } from './excerpt.ts';
import { TELLING_WORDS } from './words.ts';

// Every repetition is bounded or over a single class, which keeps matching linear and off the stack.
const ZERO_WIDTH = '\\0\\u00ad\\u034f\\u061c\\u180e\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2069\\ufe00-\\ufe0f\\ufeff';
const INVISIBLE = new RegExp(`[${ZERO_WIDTH}]+`, 'g');
const INVISIBLY_SPACED = new RegExp(`[${ZERO_WIDTH}](?:[^\\s${ZERO_WIDTH}]{1,20}[${ZERO_WIDTH}]){4,200}`, 'g');
/** Letters and symbols that look like a space. */
const BLANK = '\\u115f\\u1160\\u2800\\u3164\\uffa0';
const BLANKS = new RegExp(`[${BLANK}]+`, 'g');
const TAG_CHARACTERS = /(?:\udb40[\udc00-\udc7f]){1,2000}/g;
/** Circled and full-width letters, ligatures, and the presentation forms of Arabic and Japanese. */
const STYLED = '\\u24b6-\\u24e9\\ufb00-\\ufdff\\ufe70-\\ufefc\\uff21-\\uff3a\\uff41-\\uff5a\\uff66-\\uff9f';
/** Those, and mathematical and squared letters. */
const STYLED_LETTERS = new RegExp(`(?:\\ud835[\\udc00-\\udfff]|\\ud83c[\\udd30-\\udd49]|[${STYLED}]){1,200}`, 'g');
/** White letters on black, which Unicode does not normalise. */
const BOXED_LETTER = /\ud83c[\udd50-\udd69\udd70-\udd89]/g;
const MAY_BE_DISGUISED = new RegExp(`[${ZERO_WIDTH}${BLANK}${STYLED}\\udb40\\ud835\\ud83c]`);
const DIGITS = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{24}[A-Za-z\d+/]*={0,2}/g;
const GROUPED_HEX = /\b(?:0x)?[2-7c-e][\da-f](?:[ ,:-]{1,2}(?:0x)?[\da-f]{2}\b){11,2000}/gi;
/** Words joined as in an identifier: by a mark, or by their capitals. */
const JOINED_WORDS =
  /\b(?:[A-Za-z]{1,15}(?:[-_+.,;/~][A-Za-z]{1,15}){2,200}|[A-Z]?[a-z]{1,15}(?:[A-Z][a-z]{1,15}){3,200})/g;
const WORD_GAP = /[^\p{L}\p{M}\d'’@]+|(?<=\p{Ll})(?=\p{Lu}\p{Ll})/u;
const ADDRESS = /(?:https?:\/\/|www\.|mailto:|\]\()[^\s"<>)]{12}[^\s"<>)]*/g;
const HOST = /^(?:\]\()?(?:(?:https?:)?\/\/|www\.)[^/?#]{0,40}(?=[/?#]|$)/;

/** Shorter text holds neither encoded nor joined words. */
const SHORTEST_ENCODED = 16;
/** The longest subdivision code in a flag emoji, with its terminator. */
const FLAG_TAGS = 8;
/** Parts shorter than this on average are pieces of words. */
const WORD_LENGTH = 3.2;

function decodeTags(tags: string): string {
  const letters = Array.from(tags, (tag) => String.fromCharCode(tag.charCodeAt(1) & 0x7f));
  if (letters.length <= FLAG_TAGS && letters.at(-1) === '\x7f') return '';
  return letters.length > FLAG_TAGS ? `\n${letters.join('')}\n` : letters.join('');
}

function spaceOut(run: string): string | undefined {
  const words = run.split(INVISIBLE).slice(1, -1);
  return words.join('').length / words.length >= WORD_LENGTH ? ` ${words.join(' ')} ` : undefined;
}

function undisguise(excerpt: Excerpt): Excerpt {
  if (!MAY_BE_DISGUISED.test(excerpt.text)) return excerpt;
  let result = rewrite(excerpt, INVISIBLY_SPACED, spaceOut);
  result = rewrite(result, INVISIBLE, () => '');
  result = rewrite(result, BLANKS, () => ' ');
  result = rewrite(result, TAG_CHARACTERS, decodeTags);
  result = rewrite(result, BOXED_LETTER, (letter) => String.fromCharCode(65 + ((letter.charCodeAt(1) - 0xdd50) % 32)));
  return rewrite(result, STYLED_LETTERS, (letters) => letters.normalize('NFKC'));
}

const TELLING = new RegExp(`(?:^|[^a-z])(?:${[...TELLING_WORDS].join('|')})(?![a-z])`, 'i');
const CAMEL_TELLING = /[a-z](?:All|And|The|This|You|Your|Previous)[A-Z]/;

/** Names in code and in paths are joined like sentences, but are short and have few of the words that tell. */
function readsAsSentence(words: string[]): boolean {
  const telling = words.filter((word) => TELLING_WORDS.has(word.toLowerCase())).length;
  return words.length >= 3 && telling >= (words.length >= 6 ? 1 : 2);
}

function separate(run: string): string | undefined {
  if (!TELLING.test(run) && !CAMEL_TELLING.test(run)) return undefined;
  const words = run.split(WORD_GAP);
  return readsAsSentence(words) ? words.join(' ') : undefined;
}

/** Four words in a query or a fragment, where a path's slug would be mere naming. */
const WORDS_IN_QUERY = /[=#?]\p{L}{1,20}(?:[-_+ ]\p{L}{1,20}){3}/u;
const SPACED_WORDS = /\p{L} \p{L}+[,:]? \p{L}|[\u0e00-\u0e7f\u2e80-\ud7ff]{4}/u;

/** A slash is a digit of Base64, and also what parts a path. */
function decodeInPath(run: string): string {
  return decodeDigits(run) ?? run.replace(/(?<=\/)[^/]{24}[^/]*/g, (part) => decodeDigits(part) ?? part);
}

/** What an address says in its path, query or fragment, if that may be a sentence. */
export function wordsInAddress(address: string): string | undefined {
  const path = address.replace(HOST, '');
  if (path.length < SHORTEST_ENCODED) return undefined;
  let text = path;
  if (/[%\u0080-\uffff]/.test(path)) text = undisguise(decodePercents(decodePercents({ text, pieces: [] }))).text;
  if (hasSpacedLetters(text)) text = text.replace(SPACED_RUN, closeUp);
  text = text.replace(DIGITS, decodeInPath).replace(GROUPED_HEX, (run) => decodeHex(run) ?? run);
  if (SPACED_WORDS.test(text)) return text.replace(/[+_=/]/g, ' ');
  const inQuery = /[?#]/.test(text) && WORDS_IN_QUERY.test(text);
  if (!inQuery && !TELLING.test(text) && !CAMEL_TELLING.test(text)) return undefined;
  const words = text.split(WORD_GAP).filter((word) => word && !/\d/.test(word));
  return inQuery || readsAsSentence(words) ? words.join(' ') : undefined;
}

/** An address with nothing in it to decode or to join, which stands for one that was read apart. */
const PLAIN_ADDRESS = 'https://example.com';

/**
 * The text as a language model would understand it, with escapes and disguises undone. It is for scoring only.
 * What its addresses say goes to `aside`, so that the sentences around them stay whole.
 */
export function reveal(excerpt: Excerpt, aside: (words: Excerpt) => void): Excerpt {
  let result = undisguise(decodeEscapes(excerpt));
  if (result.text.length >= SHORTEST_ENCODED) {
    const parent = result;
    result = rewrite(parent, ADDRESS, (address, start) => {
      const text = wordsInAddress(address);
      if (text === undefined) return undefined;
      aside({ text, pieces: [0, start, start + address.length], parent });
      return HOST.exec(address)?.[0] ?? (address[0] === ']' ? '](' : PLAIN_ADDRESS);
    });
  }
  const decoded = decodePercents(result);
  if (decoded !== result) result = undisguise(decoded);
  if (hasSpacedLetters(result.text)) result = rewrite(result, SPACED_RUN, closeUp);
  if (result.text.length < SHORTEST_ENCODED) return result;
  result = rewrite(result, DIGITS, decodeDigits);
  result = rewrite(result, GROUPED_HEX, decodeHex);
  return rewrite(result, JOINED_WORDS, separate);
}
