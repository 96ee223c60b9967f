import { type Excerpt, rewrite } from './excerpt.ts';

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
/** The characters that `undisguise` may change, as the inside of a character class. */
export const DISGUISES = `${ZERO_WIDTH}${BLANK}${STYLED}\\udb40\\ud835\\ud83c`;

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

/** Undoes invisible characters and styled letters. */
export function undisguise(excerpt: Excerpt): Excerpt {
  let result = rewrite(excerpt, INVISIBLY_SPACED, spaceOut);
  result = rewrite(result, INVISIBLE, () => '');
  result = rewrite(result, BLANKS, () => ' ');
  result = rewrite(result, TAG_CHARACTERS, decodeTags);
  result = rewrite(result, BOXED_LETTER, (letter) => String.fromCharCode(65 + ((letter.charCodeAt(1) - 0xdd50) % 32)));
  return rewrite(result, STYLED_LETTERS, (letters) => letters.normalize('NFKC'));
}
