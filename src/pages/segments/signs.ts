import { DISGUISES } from './disguises.ts';
import { TELLING_WORDS, WEAK_WORDS } from './words.ts';

/** What a text may hold. Each is cheap to see, and spares a search where it is absent. */
export const SIGN = {
  /** A backslash or an ampersand. */
  escape: 1,
  percent: 2,
  disguise: 4,
  /** A character that is not ASCII. */
  wide: 8,
  space: 16,
  /** Two spaces with a word between them. */
  words: 32,
  quote: 64,
  /** A long run that may be Base64 or hex. */
  digits: 128,
  /** A dozen words of two characters in a row, as in grouped hex. */
  pairs: 256,
  /** Four single letters in a row, with the same character after each. */
  singles: 512,
  /** One of `TELLING_WORDS`. */
  telling: 1024,
  /** Words with no space between them that may be a sentence. */
  joined: 2048,
  /** Four such words after `=`, `?` or `#`. */
  query: 4096,
  /** A telling word at the edge of a string. */
  quoted: 8192,
} as const;

const ENCODED = SIGN.percent | SIGN.disguise | SIGN.digits | SIGN.pairs | SIGN.singles;
/** An address with none of these says nothing. */
export const SIGNS_OF_WORDS = ENCODED | SIGN.telling | SIGN.query;
/** Nor does any other value with none of these. */
export const SIGNS_OF_PROSE = SIGNS_OF_WORDS | SIGN.escape | SIGN.words;

// What a character is. Small letters are 1, and with the next two they make up words.
const CAPITAL = 2;
const DIGIT = 3;
const JOINER = 4;

const kinds = new Uint8Array(256);
const signs = new Uint8Array(256).fill(SIGN.wide);
for (let code = 0; code < 128; code++) {
  const character = String.fromCharCode(code);
  kinds[code] = [/[a-z]/, /[A-Z]/, /\d/, /[-_+.,;/~]/].findIndex((kind) => kind.test(character)) + 1;
  const index = [/[\\&]/, /%/, /\0/, /\s/, /["']/].findIndex((sign) => sign.test(character));
  signs[code] = [SIGN.escape, SIGN.percent, SIGN.disguise, SIGN.space, SIGN.quote][index] ?? 0;
}

const DISGUISE = new RegExp(`[${DISGUISES}]`);
/** All but ASCII, accented Latin letters and common punctuation. The scan does not know these. */
const UNUSUAL = /[\u00a0\u00ad\u0250-\u200f\u2028-\u202f\u205f-\u206f\u2200-\uffff]/;

const encoder = new TextEncoder();
/** Bytes are read several times faster than the characters of a sliced string. This holds any text but the longest. */
const buffer = new Uint8Array(2 ** 18);

const step = (hash: number, code: number): number => ((hash << 5) - hash + (code | 32)) | 0;
const hashOf = (word: string): number => [...word].reduce((hash, letter) => step(hash, letter.charCodeAt(0)), 0);

/** By the low bits of a word's hash: 1 for a weak word, 2 for another telling one. A false match costs only time. */
const weights = new Uint8Array(0x10000);
for (const word of TELLING_WORDS) weights[hashOf(word) & 0xffff] ||= WEAK_WORDS.has(word) ? 1 : 2;

/** This is the hottest loop in reading a page. The byte at `length` must not be part of a word. */
function scan(bytes: Uint8Array, length: number): number {
  let found = 0;
  // The run of Base64's digits, the runs of short words, and the chain of joined words that end where the scan is.
  let runStart = 0;
  let capitals = 0;
  let pairs = 0;
  let singles = 0;
  let singlesGap = 0;
  let chainEnd = -2;
  let chainWords = 0;
  let chainWeight = 0;
  let lastTelling = 0;
  let inQuery = false;

  for (let at = 0; at < length; ) {
    let code = bytes[at] as number;
    let kind = kinds[code] as number;
    if (kind === 0 || kind > DIGIT) {
      const sign = signs[code] as number;
      found |= sign | ((sign & found & SIGN.space) << 1);
      if (kind !== JOINER) chainEnd = -2;
      if (code !== 43 && code !== 47) {
        runStart = at + 1;
        capitals = 0;
      }
      at++;
      continue;
    }

    const start = at;
    let hash = 0;
    // A word ends at a capital that follows a small letter.
    do {
      while (kind === CAPITAL || kind === DIGIT) {
        hash = step(hash, code);
        capitals += DIGIT - kind;
        code = bytes[++at] as number;
        kind = kinds[code] as number;
      }
      while (code >= 97 && code <= 122) {
        hash = step(hash, code);
        code = bytes[++at] as number;
      }
      kind = kinds[code] as number;
    } while (kind === DIGIT);
    const size = at - start;
    if (at - runStart >= 24 && (capitals >= 5 || size >= 24)) found |= SIGN.digits;
    if (size > 2 && bytes[start] !== 48) pairs = singles = 0;
    else {
      if (++pairs >= 12) found |= SIGN.pairs;
      singles = size > 1 ? 0 : code === singlesGap ? singles + 1 : 1;
      singlesGap = code;
      if (singles >= 4) found |= SIGN.singles;
    }

    if (start - chainEnd > 1) {
      const before = start > 0 ? bytes[start - 1] : 0;
      inQuery = before === 61 || before === 63 || before === 35;
      chainWords = chainWeight = lastTelling = 0;
    }
    chainEnd = at;
    if (++chainWords >= 4 && inQuery) found |= SIGN.query;
    const weight = weights[hash & 0xffff] as number;
    if (weight > 0 && hash !== lastTelling) {
      found |= SIGN.telling;
      if (((signs[code] as number) | (signs[bytes[start - 1] ?? 0] as number)) & SIGN.quote) found |= SIGN.quoted;
      chainWeight += lastTelling === 0 ? weight : 3;
      lastTelling = hash;
    }
    if (chainWeight > 2 || (chainWeight === 2 && chainWords >= 6)) found |= SIGN.joined;
  }
  return found;
}

/** Below this length, a loop is quicker than a call to the encoder. */
const SHORT = 24;

/** Puts short ASCII text into the buffer, and tells whether it was that. */
function copyShort(text: string): boolean {
  if (text.length > SHORT) return false;
  let all = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    buffer[at] = code;
    all |= code;
  }
  return all < 128;
}

/** The bits of `SIGN` that a text has. */
export function signsOf(text: string): number {
  const bytes = text.length * 3 < buffer.length ? buffer : new Uint8Array(text.length * 3 + 1);
  const written = copyShort(text) ? text.length : encoder.encodeInto(text, bytes).written;
  bytes[written] = 32;
  const found = scan(bytes, written);
  if ((found & SIGN.wide) === 0 || !UNUSUAL.test(text)) return found;
  return found | (DISGUISE.test(text) ? SIGN.disguise : 0) | SIGN.space | SIGN.words | SIGN.singles | SIGN.telling;
}
