/** Fingerprints of private results. A collision can only cause a question, so a fast hash will do. */
import { decodings, someWindow, squeezed, windowHash } from './decodings.ts';

/** Any copy of twice this many letters and digits covers a whole block. */
const BLOCK = 16;
/** Shorter values, such as a year or a first name, turn up everywhere. */
const SHORTEST = 6;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}_-]*/gu;

/** What is too short to fill a block: a whole value, and each word with a digit, such as a code or an account. */
function* shortParts(text: string): Generator<string> {
  if (text.length < 4 * BLOCK) yield squeezed(text);
  for (const [word] of text.matchAll(WORD)) if (word.length >= SHORTEST && /\d/.test(word)) yield squeezed(word);
}

export function* fingerprints(text: string): Generator<number> {
  const letters = squeezed(text);
  for (let at = 0; at + BLOCK <= letters.length; at += BLOCK) yield windowHash(letters.slice(at, at + BLOCK));
  if (letters.length > BLOCK) yield windowHash(letters.slice(-BLOCK));
  for (const part of shortParts(text)) if (part.length >= SHORTEST) yield windowHash(part);
}

export function copiesFrom(text: string, known: ReadonlySet<number>): boolean {
  const isKnown = (part: string): boolean => part.length >= SHORTEST && known.has(windowHash(part));
  for (const form of decodings(text, 1)) {
    if (someWindow(squeezed(form), BLOCK, (hash) => known.has(hash))) return true;
    for (const part of shortParts(form)) if (isKnown(part)) return true;
  }
  return false;
}
