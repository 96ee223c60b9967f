import { astralOffsets } from './code-point-index.ts';
import { free } from './free.ts';
import { nodeModule } from './runtime.ts';

/** Text comes as bytes only on Node. */
const { isAscii, isUtf8, transcode } = nodeModule?.('node:buffer') ?? ({} as typeof import('node:buffer'));

/** Text as a string, or as the UTF-8 that a shard stores, which can travel to a worker without being decoded. */
export type Text = string | Buffer;

/** The first bytes of the UTF-8 sequences that take two UTF-16 units. */
const ASTRAL_LEADS = [0xf0, 0xf1, 0xf2, 0xf3, 0xf4];

/** What Python's `len` gives. */
export function countCodePoints(text: Text): number {
  if (typeof text !== 'string') {
    return isUtf8(text)
      ? withUnits(text, (units) => units.length / 2 - countAstral(text))
      : countCodePoints(text.toString());
  }
  return text.length - astralOffsets(text).length;
}

/**
 * The text as a string, with any BOM kept, and its length in code points. Every page of a run passes through here:
 * `transcode` is twice as fast as `toString`, and looking for lead bytes ten times as fast as for surrogates.
 */
export function decodeText(text: Text, knownLength?: number): { content: string; length: number } {
  if (typeof text === 'string') return { content: text, length: knownLength ?? countCodePoints(text) };
  if (isAscii(text)) return { content: text.toString('latin1'), length: text.length };
  if (!isUtf8(text)) return decodeText(text.toString());
  const content = withUnits(text, (units) => units.toString('utf16le'));
  return { content, length: content.length - countAstral(text) };
}

function withUnits<T>(utf8: Buffer, read: (units: Buffer) => T): T {
  const units = transcode(utf8, 'utf8', 'utf16le');
  const result = read(units);
  if (units.length > Buffer.poolSize) free(units);
  return result;
}

function countAstral(utf8: Buffer): number {
  let count = 0;
  for (const lead of ASTRAL_LEADS) {
    for (let at = utf8.indexOf(lead); at >= 0; at = utf8.indexOf(lead, at + 4)) count++;
  }
  return count;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts U+001C to U+001F as whitespace
const NOT_PYTHON_SPACE = /[^\p{White_Space}\x1c-\x1f]/u;

/** Python's `not text.strip()`. `trim()` differs: it strips U+FEFF, and keeps U+001C to U+001F and U+0085. */
export function isBlank(bytes: Buffer): boolean {
  return !bytes.some((byte) => byte > 0x20 && byte < 0x80) && !NOT_PYTHON_SPACE.test(bytes.toString());
}
