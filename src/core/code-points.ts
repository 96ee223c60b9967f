import { isAscii, isUtf8, transcode } from 'node:buffer';

/** Text as a string, or as the UTF-8 that a shard stores, which can travel to a worker without being decoded. */
export type Text = string | Buffer;

/** Keeps a leading BOM. `transcode` is about twice as fast as `toString` on text that is not pure ASCII. */
export function asString(text: Text): string {
  if (typeof text === 'string') return text;
  if (isAscii(text)) return text.toString('latin1');
  return isUtf8(text) ? transcode(text, 'utf8', 'utf16le').toString('utf16le') : text.toString();
}

export function asBytes(text: Text): Buffer {
  return typeof text === 'string' ? Buffer.from(text) : text;
}

/** What Python's `len` gives. */
export function countCodePoints(text: Text): number {
  const bytes = asBytes(text);
  const head = Math.min(bytes.length, -bytes.byteOffset & 3);
  const blocks = (bytes.length - head) >>> 4;
  const tail = head + blocks * 16;
  let continuations = continuationsInBytes(bytes, 0, head) + continuationsInBytes(bytes, tail, bytes.length);
  if (blocks > 0)
    continuations += continuationsInWords(new Int32Array(bytes.buffer, bytes.byteOffset + head, blocks * 4));
  return bytes.length - continuations;
}

function continuationsInBytes(bytes: Buffer, start: number, end: number): number {
  let count = 0;
  for (let index = start; index < end; index++) if (((bytes[index] as number) & 0xc0) === 0x80) count++;
  return count;
}

const HIGH_BITS = 0x80808080 | 0;

/** Sixteen bytes a step: every byte of a run passes through here, and most of a page is ASCII. */
function continuationsInWords(words: Int32Array): number {
  let count = 0;
  for (let index = 0; index < words.length; index += 4) {
    const a = words[index] as number;
    const b = words[index + 1] as number;
    const c = words[index + 2] as number;
    const d = words[index + 3] as number;
    if (((a | b | c | d) & HIGH_BITS) === 0) continue;
    count += Math.imul(marks(a) + marks(b) + marks(c) + marks(d), 0x01010101) >>> 24;
  }
  return count;
}

/** A 1 in each byte of the word that has the form 10xxxxxx. */
function marks(word: number): number {
  return (word & ~(word << 1) & HIGH_BITS) >>> 7;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts U+001C to U+001F as whitespace
const NOT_PYTHON_SPACE = /[^\p{White_Space}\x1c-\x1f]/u;

/** Python's `not text.strip()`. `trim()` differs: it strips U+FEFF, and keeps U+001C to U+001F and U+0085. */
export function isBlank(bytes: Buffer): boolean {
  return !bytes.some((byte) => byte > 0x20 && byte < 0x80) && !NOT_PYTHON_SPACE.test(bytes.toString());
}
