import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { utf8toString } from '@exodus/bytes/utf8.js';
import sniffEncoding from 'html-encoding-sniffer';
import type { TextView } from '../core/detector.ts';

/** How far a browser's parser goes on looking for a declaration, after its quick look at the first 1,024 bytes. */
const LATE_DECLARATION_BYTES = 65_536;
const META_TAG = /<meta\s[^<>]{0,500}charset[^<>]{0,500}>/i;

/**
 * A saved page as a browser would read it: by its BOM, else by what it declares, else as UTF-8 if it is that, else as
 * Windows-1252. UTF-16 with no BOM is recognised too, since read as anything else its words would fall apart.
 */
export function decodePage(bytes: Uint8Array, view: TextView): string {
  return legacyHookDecode(bytes, getBOMEncoding(bytes) ?? bareUtf16(bytes) ?? unmarkedEncoding(bytes, view));
}

function unmarkedEncoding(bytes: Uint8Array, view: TextView): string {
  // Tools re-save pages as UTF-8 and leave the old declaration in them. Other encodings are never valid UTF-8 by chance,
  // bar ISO-2022-JP, which begins with an escape.
  const utf8 = strictUtf8(bytes);
  if (utf8?.includes('\x1b$') === false) return 'utf-8';
  const defaultEncoding = utf8 ? 'UTF-8' : 'windows-1252';
  if (view !== 'html') return defaultEncoding;
  const declaration = META_TAG.exec(latin1toString(bytes.subarray(0, LATE_DECLARATION_BYTES)))?.[0] ?? '';
  const late = sniffEncoding(latin1fromString(declaration), { defaultEncoding });
  const declared = sniffEncoding(bytes, { defaultEncoding: late });
  // The labels of this "encoding" turn a whole page into one character, and nothing of it would be checked.
  return declared === 'replacement' ? defaultEncoding : declared;
}

function strictUtf8(bytes: Uint8Array): string | undefined {
  try {
    return utf8toString(bytes);
  } catch {
    return undefined;
  }
}

/** Markup and Latin text in UTF-16 have a zero in every other byte, and no other text has many zeros at all. */
function bareUtf16(bytes: Uint8Array): string | undefined {
  const head = bytes.subarray(0, 1024);
  const [even = 0, odd = 0] = [0, 1].map((parity) => head.filter((byte, at) => byte === 0 && at % 2 === parity).length);
  if (Math.abs(even - odd) <= head.length / 8) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}
