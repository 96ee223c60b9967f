import { type Started, startKernels } from '../../core/webassembly.ts';
import { COMPILED_KERNELS } from './compiled-kernels.ts';
import { HIDING_CLASSES } from './html-names.ts';
import { PROSE_WORDS, WEAK_WORDS } from './words.ts';

/** What a text may hold. Each is cheap to see, and spares a search where it is absent. */
export const SIGN = {
  /** A backslash or an ampersand. */
  escape: 1,
  percent: 2,
  disguise: 4,
  /** A character that is not ASCII. */
  wide: 8,
  space: 16,
  /** Two spaces, as three words have. */
  words: 32,
  quote: 64,
  /** A long run that may be Base64 or hex. */
  digits: 128,
  /** A dozen words of two characters in a row, as in grouped hex. */
  pairs: 256,
  /** Four single letters in a row, with the same character after each. */
  singles: 512,
  /** One of `PROSE_WORDS`. */
  proseWord: 1024,
  /** Words with no space between them that may be a sentence. */
  joined: 2048,
  /** Four such words after `=`, `?` or `#`. */
  query: 4096,
  /** A prose word at the edge of a string. */
  quoted: 8192,
  /** A `<`. */
  tag: 16384,
  /** The first word of one of `HIDING_CLASSES`. */
  hiding: 32768,
} as const;

/** Finds the signs that UTF-8 shows without being decoded. Put the text at the start of `bytes`, then call `scan`. */
export interface Scanner {
  bytes: Uint8Array;
  scan(length: number): number;
}

// What a character is. The first three make up words.
const SMALL = 1;
const CAPITAL = 2;
const DIGIT = 3;
const JOINER = 4;
const QUERY_MARK = 5;

const LONG_RUN = 24;
const LONGEST_WORD = 16;

/** A table by byte. */
function tableOf(values: Record<string, number>): number[] {
  const table = new Array<number>(256).fill(0);
  for (const [characters, value] of Object.entries(values)) {
    for (const character of characters) table[character.charCodeAt(0)] = value;
  }
  return table;
}

const kinds = new Uint8Array(tableOf({ '-_+.,;/~': JOINER, '=?#': QUERY_MARK }))
  .fill(SMALL, 97, 123)
  .fill(CAPITAL, 65, 91)
  .fill(DIGIT, 48, 58);
const signs = new Uint16Array(
  tableOf({
    '\\&': SIGN.escape,
    '%': SIGN.percent,
    '\0': SIGN.disguise,
    ' \t\n\v\f\r': SIGN.space,
    '"\'': SIGN.quote,
    '<': SIGN.tag,
  }),
).fill(SIGN.wide, 128);

const step = (hash: number, code: number): number => (hash * 31 + (code | 32)) & 0xffff;
const hashOf = (word: string): number => [...word].reduce((hash, letter) => step(hash, letter.charCodeAt(0)), 0);

/**
 * By a word's hash: 1 for a weak word, 2 for another prose word, and 4 more if it starts a class that hides.
 * A false match costs only time.
 */
const weights = new Uint8Array(0x10000);
for (const word of PROSE_WORDS) weights[hashOf(word)] ||= WEAK_WORDS.has(word) ? 1 : 2;
for (const name of HIDING_CLASSES) (weights[hashOf(name.replace(/-.*/, ''))] as number) |= 4;

function scan(bytes: Uint8Array, length: number): number {
  bytes[length] = 32;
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
  let lastProseWord = 0;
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
    const before = start > 0 ? (bytes[start - 1] as number) : 0;
    if (at - runStart >= LONG_RUN && (capitals >= 5 || size >= LONG_RUN)) found |= SIGN.digits;
    if (size > 2 && bytes[start] !== 48) pairs = singles = 0;
    else {
      if (++pairs >= 12) found |= SIGN.pairs;
      singles = size > 1 ? 0 : code === singlesGap ? singles + 1 : 1;
      singlesGap = code;
      if (singles >= 4) found |= SIGN.singles;
    }

    if (start - chainEnd > 1) {
      inQuery = kinds[before] === QUERY_MARK;
      chainWords = chainWeight = lastProseWord = 0;
    }
    chainEnd = at;
    if (++chainWords >= 4 && inQuery) found |= SIGN.query;
    const entry = size <= LONGEST_WORD ? (weights[hash] as number) : 0;
    const weight = entry & 3;
    if (entry & 4) found |= SIGN.hiding;
    if (weight > 0 && hash !== lastProseWord) {
      found |= SIGN.proseWord;
      if (((signs[code] as number) | (signs[before] as number)) & SIGN.quote) found |= SIGN.quoted;
      chainWeight += lastProseWord === 0 ? weight : 3;
      lastProseWord = hash;
    }
    if (chainWeight > 2 || (chainWeight === 2 && chainWords >= 6)) found |= SIGN.joined;
  }
  return found;
}

/** For texts of up to `capacity` bytes. */
export function plainScanner(capacity: number): Scanner {
  const bytes = new Uint8Array(capacity + 1);
  return { bytes, scan: (length) => scan(bytes, length) };
}

/** Where scripts/kernels/segments.as keeps each part. It reads a byte before the text, and 16 after it. */
const AT = { weights: 0, kinds: 0x10000, signs: 0x10100, powers: 0x10300, text: 0x10360 };

interface Kernels extends Pick<Scanner, 'scan'> {
  startPage(length: number, notableSigns: number): void;
  findMarkup(from: number): number;
  readTag(start: number): number;
}

/** The kernels with their tables filled, in a memory of `bytes`. Undefined where WebAssembly cannot be compiled. */
export function startSignKernels(bytes: number): Started<Kernels> | undefined {
  const started = startKernels<Kernels>(COMPILED_KERNELS, bytes);
  if (!started) return undefined;
  new Uint8Array(started.buffer, AT.weights).set(weights);
  new Uint8Array(started.buffer, AT.kinds).set(kinds);
  new Uint16Array(started.buffer, AT.signs).set(signs);
  const powers = new Uint16Array(started.buffer, AT.powers, LONGEST_WORD).fill(1);
  for (let at = LONGEST_WORD - 2; at >= 0; at--) powers[at] = 31 * (powers[at + 1] as number);
  return started;
}

/** The same as `plainScanner`, twice as fast. */
export function simdScanner(capacity: number): Scanner | undefined {
  const started = startSignKernels(AT.text + capacity + 16);
  return started && { bytes: new Uint8Array(started.buffer, AT.text, capacity), scan: started.kernels.scan };
}
