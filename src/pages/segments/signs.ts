import { DISGUISES } from './disguises.ts';
import { plainScanner, type Scanner, SIGN, simdScanner } from './scan-signs.ts';

export { SIGN };

const ENCODED = SIGN.percent | SIGN.disguise | SIGN.digits | SIGN.pairs | SIGN.singles;
/** An address with none of these says nothing. */
export const SIGNS_OF_WORDS = ENCODED | SIGN.proseWord | SIGN.query;
/** Nor does any other value with none of these. */
export const SIGNS_OF_PROSE = SIGNS_OF_WORDS | SIGN.escape | SIGN.words;

/** The first class only saves time: the second is slow to test. */
const DISGUISE = new RegExp(`[^\\x01-\\x7f](?<=[${DISGUISES}])`);
/** All but ASCII, accented Latin letters and common punctuation. The scan does not know these. */
const UNUSUAL = /[\u00a0\u00ad\u0250-\u200f\u2028-\u202f\u205f-\u206f\u2200-\uffff]/;

/** A longer text gets a scanner of its own, so that its memory is freed. In UTF-16 units, of up to three bytes each. */
const LONGEST_SHARED = 2 ** 19;

const encoder = new TextEncoder();
const openScanner = (units: number): Scanner => simdScanner(3 * units) ?? plainScanner(3 * units);
let shared: Scanner | undefined;

/** The bits of `SIGN` that a text has. */
export function signsOf(text: string): number {
  shared ??= openScanner(LONGEST_SHARED);
  const { bytes, scan } = text.length > LONGEST_SHARED ? openScanner(text.length) : shared;
  const found = scan(encoder.encodeInto(text, bytes).written);
  if ((found & SIGN.wide) === 0 || !UNUSUAL.test(text)) return found;
  return found | (DISGUISE.test(text) ? SIGN.disguise : 0) | SIGN.space | SIGN.words | SIGN.singles | SIGN.proseWord;
}
