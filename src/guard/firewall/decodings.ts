import { decodeHTMLStrict } from 'entities/decode';
import { textOfBase64 } from '../../pages/segments/escapes.ts';
import { percentDecoded } from './address.ts';

const UTF8 = new TextDecoder();
/** Shorter text cannot encode anything that is looked for. */
const SHORTEST = 6;
const BASE = 0x9e3779b1;

/** Only the letters and digits, in lower case, so that spacing, punctuation and case disguise nothing. */
export function squeezed(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

/** `text`, and what it says if it is URL-encoded, in entities, Base64 at any offset, or hexadecimal, up to two layers deep. */
export function* decodings(text: string, layers = 2, isDecoded = false): Generator<string> {
  yield text;
  let plain = text;
  for (let round = 0; round < 4 && /%[\da-f]{2}/i.test(plain); round++) plain = percentDecoded(plain);
  if (plain.includes('&#')) plain = decodeHTMLStrict(plain);
  if (plain !== text) yield plain;
  // Most decodings are noise, with no run long enough to be another layer.
  if (layers === 0 || (isDecoded && !/[\w\s+/:-]{8}/.test(plain))) return;
  const base64 = plain
    .replace(/[^\w+/-]+/g, '')
    .replaceAll('-', '+')
    .replaceAll('_', '/');
  for (let offset = 0; offset < 4 && base64.length - offset >= SHORTEST; offset++)
    yield* decodings(textOfBase64(base64.slice(offset)), layers - 1, true);
  const hex = plain.replace(/0x|[^\da-f]/gi, '');
  for (let offset = 0; offset < 2 && hex.length - offset >= SHORTEST; offset++)
    yield* decodings(fromHex(hex.slice(offset)), layers - 1, true);
}

function fromHex(digits: string): string {
  const bytes = new Uint8Array(digits.length >> 1);
  const digit = (at: number): number => (digits.charCodeAt(at) & 15) + (digits.charCodeAt(at) > 64 ? 9 : 0);
  for (let at = 0; at < bytes.length; at++) bytes[at] = digit(2 * at) * 16 + digit(2 * at + 1);
  return UTF8.decode(bytes);
}

/** Whether `test` accepts the 32-bit polynomial hash of any `length` characters in a row. It takes linear time. */
export function someWindow(text: string, length: number, test: (hash: number, start: number) => boolean): boolean {
  let [hash, weight] = [0, 1];
  for (let at = 0; at < length; at++) weight = Math.imul(weight, BASE);
  for (let at = 0; at < text.length; at++) {
    hash = (Math.imul(hash, BASE) + text.charCodeAt(at)) | 0;
    if (at >= length) hash = (hash - Math.imul(weight, text.charCodeAt(at - length))) | 0;
    if (at >= length - 1 && test(hash >>> 0, at - length + 1)) return true;
  }
  return false;
}

/** The hash that `someWindow` gives the same characters. */
export function windowHash(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, BASE) + text.charCodeAt(at)) | 0;
  return hash >>> 0;
}
