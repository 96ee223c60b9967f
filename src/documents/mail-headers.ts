import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { markedEncoding } from '../core/unicode-bytes.ts';

const HEAD_BYTES = 65_536;
const MAIL_NAME = /\.(eml|mbox|mht|mhtml)$/i;
const MIME_HEADER = /^(content-(type|transfer-encoding|id|location)|mime-version):.*(\r?\n[ \t].*)*\r?\n/gim;
const PROSE = /\P{ASCII}|=\?|[a-z],? +[a-z]+,? +[a-z]/iu;

/** Drops the headers that give a part's type and encoding, unless one has prose in it. */
export function withoutMimeHeaders(headers: string): string {
  return headers.replace(MIME_HEADER, (header) => (PROSE.test(header) ? header : ''));
}

/** Undoes what an editor may have done: UTF-16, a BOM, blank lines at the top, and lines that end in a bare CR. */
export function normaliseMail(bytes: Buffer): string {
  const marked = markedEncoding(bytes);
  const plain = marked?.startsWith('utf-16') ? Buffer.from(legacyHookDecode(bytes, marked)) : bytes;
  const text = plain.toString('latin1').replace(/^(\xef\xbb\xbf)?[ \t\r\n]*/, '');
  return /^[^\r\n]*\r(?!\n)/.test(text) ? text.replace(/\r(?!\n)/g, '\n') : text;
}

/** Mail, a mailbox or MHTML: by its name or media type, or by headers that only they have. */
export function isMail(bytes: Buffer, name: string, mediaType = ''): boolean {
  const head = normaliseMail(bytes.subarray(0, HEAD_BYTES));
  if (!/^([\w-]+:|From \S)/.test(head)) return false;
  const [headers = ''] = head.split(/\n\r?\n/, 1);
  const isNamed = MAIL_NAME.test(name) || mediaType.startsWith('message/');
  return (
    isNamed || /^(mime-version:|content-transfer-encoding:|content-type:\s*multipart\/|subject:.*=\?)/im.test(headers)
  );
}

/** Whether a file that is named as mail has parts that would be missed if it were read as plain text. */
export function hasEncodedParts(bytes: Buffer, name: string): boolean {
  return MAIL_NAME.test(name) && /^content-transfer-encoding:\s*(base64|quoted-printable)/im.test(normaliseMail(bytes));
}
