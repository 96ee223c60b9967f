import { nodeModule } from '../core/runtime.ts';

const buffers = nodeModule?.('node:buffer');

/**
 * `JSON.stringify` to UTF-8, with each Buffer in `value` written as the string that it encodes.
 *
 * JSON escapes only ASCII, so UTF-8 can pass through it a byte to a character. That takes under half the time of
 * decoding a page and encoding it again, which is what limits a run at a few hundred pages a second.
 */
export function jsonBytes(value: unknown): Uint8Array {
  if (!buffers) return new TextEncoder().encode(JSON.stringify(value));
  return Buffer.from(JSON.stringify(byteStrings(value)), 'latin1');
}

function byteStrings(value: unknown): unknown {
  if (typeof value === 'string') return Buffer.from(value).toString('latin1');
  if (Buffer.isBuffer(value)) return buffers?.isUtf8(value) ? value.toString('latin1') : byteStrings(value.toString());
  if (Array.isArray(value)) return value.map(byteStrings);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [byteStrings(key), byteStrings(member)]));
}
