import { getBOMEncoding } from '@exodus/bytes/encoding.js';

/** The encoding that a BOM names. UTF-16 with no BOM is recognised too: read as anything else, its words fall apart. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  return getBOMEncoding(bytes) ?? bareUtf16(bytes);
}

/** Markup and Latin text in UTF-16 have a zero in every other byte, and no other text has many zeros at all. */
function bareUtf16(bytes: Uint8Array): string | undefined {
  const head = bytes.subarray(0, 1024);
  const [even = 0, odd = 0] = [0, 1].map((parity) => head.filter((byte, at) => byte === 0 && at % 2 === parity).length);
  if (Math.abs(even - odd) <= head.length / 8) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

/**
 * Whether the bytes are UTF-8, give or take stray bytes and a character cut at either end. In other encodings, bytes
 * that happen to form a UTF-8 character are far rarer than bytes that do not.
 */
export function isMostlyUtf8(bytes: Uint8Array): boolean {
  let [whole, broken] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const lead = bytes[at] as number;
    if (lead < 0x80) continue;
    const wanted = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    let found = 0;
    while (found < wanted && ((bytes[at + found + 1] ?? 0) & 0xc0) === 0x80) found++;
    at += found;
    if (wanted > 0 && found === wanted) whole += wanted;
    else if (found === 0 || at < bytes.length - 1) broken++;
  }
  return whole >= broken;
}
