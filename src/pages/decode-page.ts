import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import sniffEncoding from 'html-encoding-sniffer';
import type { TextView } from '../core/detector.ts';
import { isMostlyUtf8, markedEncoding } from '../core/unicode-bytes.ts';

/** How far a browser's parser goes on looking for a declaration, after its quick look at the first 1,024 bytes. */
const LATE_DECLARATION_BYTES = 65_536;
const META_TAG = /<meta\s[^<>]{0,500}charset[^<>]{0,500}>/i;
const XML_DECLARATION = /^\s*<\?xml\s[^<>]{0,200}encoding\s*=\s*["']([\w.:-]+)/i;
/** The sniffer needs a default, and never finds this one: it reads the label as Windows-1252. */
const UNDECLARED = 'x-user-defined';

/**
 * A saved page as a browser would read it: by its BOM, else as UTF-8 if it is that but for stray bytes, else by what it
 * declares, else as Windows-1252.
 *
 * @example
 * const html = decodePage(new Uint8Array(await response.arrayBuffer()), 'html');
 */
export function decodePage(bytes: Uint8Array, view: TextView): string {
  return legacyHookDecode(bytes, knownEncoding(bytes, view) ?? 'windows-1252');
}

/** The encoding that needs no guess. `charset` is what a header outside the page says. */
export function knownEncoding(bytes: Uint8Array, view: TextView, charset?: string): string | undefined {
  const marked = markedEncoding(bytes);
  if (marked) return marked;
  // Tools re-save pages as UTF-8 and leave the old declaration in them. Other encodings are never UTF-8 by chance, except
  // ISO-2022-JP, which is ASCII with escapes.
  const isUtf8 = isMostlyUtf8(bytes);
  if (isUtf8 && !bytes.includes(0x1b)) return 'utf-8';
  const declared = usable(charset) ?? declaredEncoding(bytes, view);
  return isUtf8 && declared !== 'iso-2022-jp' ? 'utf-8' : declared;
}

function declaredEncoding(bytes: Uint8Array, view: TextView): string | undefined {
  const head = latin1toString(bytes.subarray(0, LATE_DECLARATION_BYTES));
  const inXml = usable(XML_DECLARATION.exec(head)?.[1]);
  if (inXml || view !== 'html') return inXml;
  const late = sniffEncoding(latin1fromString(META_TAG.exec(head)?.[0] ?? ''), { defaultEncoding: UNDECLARED });
  return usable(sniffEncoding(bytes, { defaultEncoding: late }));
}

/** `replacement` would turn a whole page into one character, and a label that could be read was not in UTF-16. */
function usable(label = ''): string | undefined {
  const encoding = normalizeEncoding(label) ?? UNDECLARED;
  return /^(replacement|utf-16|x-user-defined)/.test(encoding) ? undefined : encoding;
}
