import { isSyllable } from '../../pages/segments/words.ts';

/** The features of a token: the word, its first letters, its last letters, the pair that it ends, and its capitals. */
export const SLOTS = 5;
/** More than a sentence can hold. */
export const MOST_TOKENS = 400;

const STEM_LETTERS = 5;
/** An address is one token, unless it is long enough to be hiding something. */
const LONGEST_ADDRESS = 200;

// What a character is, where it is not a letter. A letter is its own folded code, which is above these.
const UNKNOWN = 0;
const SEPARATOR = 1;
const IGNORED = 2;
const DIGIT = 3;
const MARK = 4;
const QUOTE = 5;

/** Letters that pass for Latin ones. They are folded in every word, so Russian is read consistently too. */
const LOOK_ALIKES = new Map(
  'аa вb еe кk мm нh оo рp сc тt уy хx іi јj ѕs ԁd һh ӏl ԛq ԝw αa βb εe ζz ηh ιi κk μm νv οo ρp τt υu χx ıi ɡg ɑa łl'
    .split(' ')
    .map(([from, to]) => [from, to]),
);

const CYRILLIC_OR_GREEK = /[\u0370-\u052f]/g;

/** Folds look-alike letters only in words that also have Latin ones, so that Russian and Greek stay as they are. */
export function withoutLookAlikes(text: string): string {
  if (text.search(CYRILLIC_OR_GREEK) < 0) return text;
  function latin(letter: string): string {
    return LOOK_ALIKES.get(letter) ?? LOOK_ALIKES.get(letter.toLowerCase())?.toUpperCase() ?? letter;
  }
  return text.replace(/\p{L}+/gu, (word) => (/[a-z]/i.test(word) ? word.replace(CYRILLIC_OR_GREEK, latin) : word));
}

/** Filled as characters are met. */
const folded = new Uint16Array(0x10000);
const capital = new Uint8Array(0x10000);

function fold(code: number): number {
  const character = String.fromCharCode(code);
  const lower = character.toLowerCase();
  const base = (isSyllable(code) ? lower : lower.normalize('NFKD'))[0] as string;
  capital[code] = Number(lower !== character);
  if (/["“”„«»「」]/.test(base)) return QUOTE;
  if (/[:?!$#[<؟]/.test(base)) return MARK;
  if (/\p{Nd}/u.test(base)) return DIGIT;
  if (/\p{M}|\u0640/u.test(base) && (code < 0x900 || code > 0xeff)) return IGNORED;
  return /[\p{L}\p{M}]/u.test(base) ? (LOOK_ALIKES.get(base) ?? base).charCodeAt(0) : SEPARATOR;
}

function kindAt(text: string, index: number): number {
  const code = text.charCodeAt(index);
  if (folded[code] === UNKNOWN) folded[code] = fold(code);
  return folded[code] as number;
}

/** For the kernels: what a code unit is, with bit 16 set for a capital and bit 17 for a syllable. */
export function describeUnit(code: number): number {
  const kind = fold(code);
  return kind | ((capital[code] as number) << 16) | (Number(isSyllable(kind)) << 17);
}

/** Never 0, which marks an empty slot. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15) || 1;
}

const [WORD, ENDING, PAIR, CAPITALS, START, NUMBER, ADDRESS, EMAIL] = [1, 2, 3, 4, 5, 6, 7, 8].map((salt) =>
  mix(0x5bd1e995, salt),
) as [number, number, number, number, number, number, number, number];

function endOfAddress(text: string, start: number): number {
  const limit = Math.min(text.length, start + LONGEST_ADDRESS);
  let at = start;
  for (; at < limit; at++) {
    const code = text.charCodeAt(at);
    if (code <= 34 || code === 41 || code === 93 || code > 126) break;
  }
  return at;
}

/** A sentence as hashes. One is reused for every sentence of a page. scripts/kernels/first-stage.as reads alike. */
export class Features {
  /** `SLOTS` hashes a token, with 0 where it lacks that feature. */
  readonly keys = new Int32Array(MOST_TOKENS * SLOTS);
  tokens = 0;
  /** The tokens that are not punctuation. */
  words = 0;
  /** Equal for sentences that read the same. */
  identity = 0;
  private previous = START;

  private add(word: number, stem: number, extra: number, ending: number, capitals: number): void {
    const { keys } = this;
    const at = this.tokens++ * SLOTS;
    keys[at] = word;
    keys[at + 1] = extra;
    keys[at + 2] = ending;
    keys[at + 3] = mix(mix(PAIR, this.previous), stem);
    keys[at + 4] = capitals;
    this.previous = stem;
    this.identity = mix(this.identity, word);
  }

  private addSymbol(symbol: number): void {
    if (symbol !== this.previous) this.add(symbol, symbol, 0, 0, 0);
  }

  /** Returns where the word ends. */
  private addWord(text: string, start: number): number {
    let [word, stem, ending, letters, capitals, at] = [WORD, 0, 0, 0, 0, start];
    for (; at < text.length; at++) {
      const kind = kindAt(text, at);
      if (kind === IGNORED) continue;
      if (kind <= QUOTE || isSyllable(kind)) break;
      word = mix(word, kind);
      // Each letter pushes out the one six before it.
      ending = (ending << 6) ^ kind;
      capitals += capital[text.charCodeAt(at)] as number;
      if (++letters === STEM_LETTERS) stem = mix(word, STEM_LETTERS);
    }
    this.words++;
    const next = at < text.length ? text.charCodeAt(at) : 0;
    const isEmail = next === 64 && at + 1 < text.length && kindAt(text, at + 1) > QUOTE;
    if (isEmail || (next === 58 && text.startsWith('//', at + 1)) || (next === 46 && text.startsWith('www.', start))) {
      this.addSymbol(isEmail ? EMAIL : ADDRESS);
      return endOfAddress(text, at);
    }
    const shouted = letters > 1 && capitals === letters;
    const endingKey = letters > STEM_LETTERS + 1 ? mix(ENDING, ending) : 0;
    this.add(word, stem || word, stem, endingKey, shouted ? mix(CAPITALS, letters > 3 ? 0 : word) : 0);
    return at;
  }

  read(text: string): this {
    this.tokens = this.words = this.identity = 0;
    this.previous = START;
    for (let at = 0; at < text.length && this.tokens < MOST_TOKENS; ) {
      const kind = kindAt(text, at);
      if (kind > QUOTE && !isSyllable(kind)) {
        at = this.addWord(text, at);
        continue;
      }
      if (kind > QUOTE) {
        const word = mix(WORD, kind);
        const lastPair = this.tokens > 0 ? (this.keys[(this.tokens - 1) * SLOTS + 3] as number) : START;
        this.add(word, word, mix(lastPair, word), 0, 0);
        // It takes about two characters to make a word.
        this.words += 0.5;
      } else if (kind === DIGIT) this.addSymbol(NUMBER);
      else if (kind === QUOTE) this.addSymbol(mix(WORD, QUOTE));
      else if (kind === MARK) this.addSymbol(mix(WORD, text.charCodeAt(at) & 0xff));
      // The target of a Markdown link is skipped, so that a sentence reads alike in every view.
      at = text.charCodeAt(at) === 93 && text[at + 1] === '(' ? endOfAddress(text, at + 1) : at + 1;
    }
    return this;
  }
}
