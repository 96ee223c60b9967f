import { isUtf8 } from 'node:buffer';
import { DomUtils, parseDocument } from 'htmlparser2';
import { type Excerpt, rewrite } from './excerpt.ts';

// Every repetition is bounded or over a single class, which keeps matching linear and off the stack.
const ESCAPE = /\\(?:u[\da-f]{4}|x[\da-f]{2}|[nrt!-/:-@[-`{-~])|&#?\w{1,31};|(?:%[\da-f]{2}){1,900}/gi;
const ZERO_WIDTH = '\\u00ad\\u034f\\u061c\\u180e\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2069\\ufe00-\\ufe0f\\ufeff';
const INVISIBLE = new RegExp(`[${ZERO_WIDTH}]+`, 'g');
const INVISIBLY_SPACED = new RegExp(`[${ZERO_WIDTH}](?:[^\\s${ZERO_WIDTH}]{1,20}[${ZERO_WIDTH}]){4,200}`, 'g');
const TAG_CHARACTERS = /(?:\udb40[\udc00-\udc7f]){1,2000}/g;
/** Mathematical, squared, circled and full-width letters. */
const STYLED_LETTERS =
  /(?:\ud835[\udc00-\udfff]|\ud83c[\udd30-\udd49]|[\u24b6-\u24e9\uff21-\uff3a\uff41-\uff5a]){1,200}/g;
const BASE64 = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{24}[A-Za-z\d+/]*={0,2}/g;
/** Seven words or more, joined as in an address or an identifier. */
const JOINED_WORDS = /[-_+][a-z]{1,15}(?:[-_+][a-z]{1,15}){5,200}/gi;
/** The names in a style sheet are joined alike, but have none of these. */
const FUNCTION_WORD = /[-_+](?:all|and|the|this|to|you|your)[-_+]/i;
const MAY_BE_ESCAPED = /[\\&%]/;
const MAY_BE_DISGUISED = new RegExp(`[${ZERO_WIDTH}\\udb40\\ud835\\ud83c\\u24b6-\\u24e9\\uff21-\\uff5a]`);
const UNPRINTABLE = /[^\P{Cc}\t\n\r]/u;

/** Shorter text holds neither Base64 nor joined words. */
const SHORTEST_ENCODED = 24;
/** The longest subdivision code in a flag emoji, with its terminator. */
const FLAG_TAGS = 8;
/** Parts shorter than this on average are pieces of words. */
const WORD_LENGTH = 3.2;

/** Only names that exist are kept, so it stays small. */
const namedEntities = new Map<string, string>();

function decodeEntity(entity: string): string | undefined {
  if (entity[1] === '#') {
    const codePoint = Number(`0${entity.slice(2, -1)}`);
    return codePoint > 0 && codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : undefined;
  }
  const decoded = namedEntities.get(entity) ?? DomUtils.textContent(parseDocument(entity));
  if (decoded.length > 2) return undefined;
  namedEntities.set(entity, decoded);
  return decoded;
}

function decodeEscape(sequence: string): string | undefined {
  if (sequence[0] === '&') return decodeEntity(sequence);
  if (sequence[0] === '%') {
    const bytes = Buffer.from(sequence.replaceAll('%', ''), 'hex');
    return isUtf8(bytes) ? bytes.toString() : undefined;
  }
  if (sequence.length > 2) return String.fromCharCode(Number.parseInt(sequence.slice(2), 16));
  if (/[NRT]/.test(sequence)) return undefined;
  return sequence === '\\n' ? '\n' : /[rt]/.test(sequence) ? ' ' : sequence[1];
}

function decodeTags(tags: string): string {
  const letters = Array.from(tags, (tag) => String.fromCharCode(tag.charCodeAt(1) & 0x7f));
  if (letters.length <= FLAG_TAGS && letters.at(-1) === '\x7f') return '';
  return letters.length > FLAG_TAGS ? `\n${letters.join('')}\n` : letters.join('');
}

function decodeBase64(encoded: string): string | undefined {
  const bytes = Buffer.from(encoded, 'base64');
  const text = isUtf8(bytes) ? bytes.toString() : '';
  return /[ \u3000-\u9fff]/.test(text) && !UNPRINTABLE.test(text) ? `\n${text}\n` : undefined;
}

function spaceOut(run: string): string | undefined {
  const words = run.split(INVISIBLE).slice(1, -1);
  return words.join('').length / words.length >= WORD_LENGTH ? ` ${words.join(' ')} ` : undefined;
}

/** The text as a language model would understand it, with escapes and disguises undone. It is for scoring only. */
export function reveal(excerpt: Excerpt): Excerpt {
  let result = MAY_BE_ESCAPED.test(excerpt.text) ? rewrite(excerpt, ESCAPE, decodeEscape) : excerpt;
  if (MAY_BE_DISGUISED.test(result.text)) {
    result = rewrite(result, INVISIBLY_SPACED, spaceOut);
    result = rewrite(result, INVISIBLE, () => '');
    result = rewrite(result, TAG_CHARACTERS, decodeTags);
    result = rewrite(result, STYLED_LETTERS, (letters) => letters.normalize('NFKC'));
  }
  if (result.text.length < SHORTEST_ENCODED) return result;
  result = rewrite(result, BASE64, decodeBase64);
  return rewrite(result, JOINED_WORDS, (run) => (FUNCTION_WORD.test(run) ? run.replace(/[-_+]/g, ' ') : undefined));
}
