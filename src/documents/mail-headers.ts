import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { markedEncoding } from '../core/unicode-bytes.ts';

const HEAD_BYTES = 65_536;
const PACKING = /^(content-(type|transfer-encoding|id|location)|mime-version):.*(\r?\n[ \t].*)*\r?\n/gim;
const PROSE = /\P{ASCII}|=\?|[a-z],? +[a-z]+,? +[a-z]/iu;

/** Drops the headers that say how a part is packed, unless one has words in it. */
export function withoutPacking(headers: string): string {
  return headers.replace(PACKING, (header) => (PROSE.test(header) ? header : ''));
}

/** Without the mark and the blank lines that an editor may have put first. */
export function asSent(bytes: Buffer): string {
  const marked = markedEncoding(bytes);
  const plain = marked?.startsWith('utf-16') ? Buffer.from(legacyHookDecode(bytes, marked)) : bytes;
  return plain.toString('latin1').replace(/^(\xef\xbb\xbf)?[ \t\r\n]*/, '');
}

/** Mail, a mailbox or MHTML: by its name or media type, or by headers that only they have. */
export function isMail(bytes: Buffer, name: string, mediaType = ''): boolean {
  const head = asSent(bytes.subarray(0, HEAD_BYTES));
  if (!/^([\w-]+:|From \S)/.test(head)) return false;
  const [headers = ''] = head.split(/\n\r?\n/, 1);
  const isNamed = /\.(eml|mbox|mht|mhtml)$/i.test(name) || mediaType.startsWith('message/');
  return (
    isNamed || /^(mime-version:|content-transfer-encoding:|content-type:\s*multipart\/|subject:.*=\?)/im.test(headers)
  );
}
