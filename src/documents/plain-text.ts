import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import type { TextView } from '../core/detector.ts';
import { type Guess, guessEncoding } from '../core/guess-encoding.ts';
import { isMostlyUtf8 } from '../core/unicode-bytes.ts';
import { knownEncoding } from '../pages/decode-page.ts';
import { guessView } from '../pages/guess-view.ts';
import type { Document, Hints } from './document.ts';

/** A word's worth of bytes that are not UTF-8, where a stray byte or a cut character gives one or two. */
const LOST_WORD = /\uFFFD{4}/;
const UTF8_WORD = /[^\0-\x7f\uFFFD]{4}/;
const MIXED = 'It mixes UTF-8 with another encoding';

function viewOf(text: string, { name, mediaType, view }: Hints): TextView {
  return view ?? (/html/i.test(mediaType ?? '') ? 'html' : guessView(text, name));
}

/** Decodes text by what it declares, else by a guess, and says where that may have lost words. */
export function readPlainText(bytes: Buffer, hints: Hints): Document {
  // Until the text is decoded, only its name can say that it is not HTML.
  const known = knownEncoding(bytes, viewOf('<html>', hints), hints.charset);
  const isTrusted = known !== undefined && (known !== 'utf-8' || isMostlyUtf8(bytes));
  const { encoding, doubt }: Guess = isTrusted ? { encoding: known } : guessEncoding(bytes);
  // A UTF-8 BOM would overrule the guess.
  const text = legacyHookDecode(
    !isTrusted && bytes[0] === 0xef && bytes[1] === 0xbb ? bytes.subarray(3) : bytes,
    encoding,
  );
  const view = viewOf(text, hints);
  const document: Document = {
    format: 'text',
    parts: [{ name: '', text, view, ...(!isTrusted && { guessedEncoding: encoding }) }],
    unread: doubt ? [{ part: '', reason: `It ${doubt}` }] : [],
  };
  if (encoding === 'utf-8' && LOST_WORD.test(text) && !isUtf8(bytes)) document.unread.push({ part: '', reason: MIXED });
  if ((doubt || encoding === 'windows-1252') && UTF8_WORD.test(bytes.toString())) {
    document.parts.push({ name: 'read as UTF-8', text: bytes.toString(), view });
  }
  return document;
}
