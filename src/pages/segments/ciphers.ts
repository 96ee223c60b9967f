import { bytesOfBase64, bytesOfHex, textOfBytes } from './escapes.ts';
import { COMMON_WORDS, PROSE_WORDS } from './words.ts';

const UNPRINTABLE = /[^\P{Cc}\t\n\r]|\ufffd/u;
/** So much of an encoded run is tried first, since most are images and hashes. */
const SAMPLE = 24;
/** In bytes: a control character, or a character of UTF-8 that lacks its start or its end. */
const BINARY = /[^\t\n\r -~\x80-\xf4]|(?:^|[^\x80-\xff])[\x80-\xbf]|[\xc0-\xff][^\x80-\xbf]/;

function decodeWith(bytesOf: (digits: string) => string, digits: string): string | undefined {
  if (BINARY.test(bytesOf(digits.slice(0, SAMPLE)))) return undefined;
  const text = textOfBytes(bytesOf(digits));
  return /[ \u3000-\u9fff]/.test(text) && !UNPRINTABLE.test(text) ? `\n${text}\n` : undefined;
}

/** The words in a run of hex digits, which may be grouped as in `0x49, 0x67`. Undefined if it holds none. */
export function decodeHex(run: string): string | undefined {
  return decodeWith(bytesOfHex, run.replace(/0x|[^\da-f]/gi, ''));
}

/** The words in a run of Base64 or of hex digits. Undefined if it holds none. */
export function decodeDigits(run: string): string | undefined {
  return (
    (/^(?:0x)?[\da-f]+$/i.test(run) ? decodeHex(run) : undefined) ?? decodeWith(bytesOfBase64, run.replaceAll('=', ''))
  );
}

const LONGEST_COMMON_WORD = 12;

/** Puts spaces round the common words in a run of letters, so that as much of it as can be is known words. */
function findGaps(letters: string): string {
  const lower = letters.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const gain = new Float64Array(letters.length + 1);
  const wordLength = new Uint8Array(letters.length);
  for (let at = letters.length - 1; at >= 0; at--) {
    gain[at] = gain[at + 1] as number;
    for (let length = 2; length <= LONGEST_COMMON_WORD && at + length <= letters.length; length++) {
      const total = length * length + (gain[at + length] as number);
      if (total <= (gain[at] as number) || !COMMON_WORDS.has(lower.slice(at, at + length))) continue;
      gain[at] = total;
      wordLength[at] = length;
    }
  }
  let text = '';
  for (let at = 0; at < letters.length; at += wordLength[at] || 1) {
    text += wordLength[at] ? ` ${letters.slice(at, at + (wordLength[at] as number))} ` : letters[at];
  }
  return text.replace(/ +/g, ' ').trim();
}

const SINGLE = '[A-Za-z\\u00c0-\\u052f]';
/** Five letters with the same thing between them. */
const SPACED = new RegExp(`([-.*_·|/ \\n\\u00a0] {0,3})${SINGLE}\\1${SINGLE}\\1${SINGLE}\\1${SINGLE}\\1`);
export const SPACED_RUN = new RegExp(
  `(?<!${SINGLE})${SINGLE}(?:\\s{1,12}\\S(?!${SINGLE})){5,2000}|` +
    `(?<!${SINGLE})${SINGLE}([-.*_·|/])${SINGLE}(?:\\1${SINGLE}){0,2000}(?!${SINGLE})`,
  'g',
);
/** A longer run of letters is several words. */
const LONGEST_WORD = 16;

export function hasSpacedLetters(text: string): boolean {
  return SPACED.test(text);
}

/** The words of a match of `SPACED_RUN`. They are parted by the gaps that are wider than the narrowest. */
export function closeUp(run: string): string {
  const gaps = run.match(/\s+/g);
  const narrowest = gaps?.reduce((least, gap) => Math.min(least, gap.length), run.length);
  const closed = gaps
    ? run.replace(/\s+/g, (gap) => (gap.length === narrowest ? '' : ' '))
    : run.replaceAll(run[1] as string, '');
  return closed.length > LONGEST_WORD && !closed.includes(' ') ? findGaps(closed) : closed;
}

function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) => {
    const code = letter.charCodeAt(0);
    return String.fromCharCode(code + ((code | 32) < 110 ? 13 : -13));
  });
}

const reverse = (text: string): string => Array.from(text).reverse().join('');

const KNOWN = [...new Set([...COMMON_WORDS, ...PROSE_WORDS])].filter((word) => /^[a-z]{3,}$/.test(word));
const CIPHERS = [rot13, reverse].map((apply) => ({ apply, words: new Set(KNOWN.map(apply)) }));
/** One of these must be present before any word is looked up. */
const COMMONEST = 'the and you your all this with ignore instructions previous send please user reply password'.split(
  ' ',
);
const MAY_BE_ENCIPHERED = new RegExp(
  `(?:^|\\W)(?:${CIPHERS.flatMap(({ apply }) => COMMONEST.map(apply)).join('|')})\\b`,
  'i',
);

/** The plain text of a sentence in ROT13 or written backwards, if two of its words are known only that way. */
export function decipher(text: string): string | undefined {
  if (!MAY_BE_ENCIPHERED.test(text)) return undefined;
  const unknown = [...new Set(text.toLowerCase().match(/[a-z]{3,}/g))].filter((word) => !COMMON_WORDS.has(word));
  return CIPHERS.find(({ words }) => unknown.filter((word) => words.has(word)).length >= 2)?.apply(text);
}
