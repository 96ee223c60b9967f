import { gunzipSync } from 'node:zlib';
import { BrowseSafeError } from '../core/errors.ts';
import { binaryFormat } from '../core/file-formats.ts';
import { MOST_PAGE_CHARS } from '../core/limits.ts';
import { type Document, type Hints, type Include, unreadDocument } from './document.ts';
import { isHar } from './har.ts';
import { hasEncodedParts, isMail } from './mail-headers.ts';
import { pdfStart, readPdf } from './pdf.ts';
import { readPlainText } from './plain-text.ts';

/** No encoding takes over 4 bytes a character, so a longer text is past a guard's limit whatever it holds. */
export const MOST_DOCUMENT_BYTES = 4 * MOST_PAGE_CHARS + 8;
/** Documents within documents. */
const DEEPEST = 8;

/** These are ASCII, but keep their words in escapes or packed streams. */
const ESCAPED_FORMATS: [signature: RegExp, name: string][] = [
  [/^\W{0,16}\{\\rtf/, 'an RTF document'],
  [/^\s*%!PS/, 'a PostScript document'],
  [/^\s*begin(-base64)? [0-7]{3} \S/, 'a uuencoded file'],
  [/^\s*-----BEGIN PGP MESSAGE/, 'an encrypted message'],
];

function refused(name: string, problem: string): BrowseSafeError {
  const hint = 'Save it as HTML, PDF or text, or scan the text that your agent would be given for it.';
  return new BrowseSafeError('file_unreadable', `${name} ${problem}`, { hint });
}

/** What is left of one file's limits, for the documents nested in it. */
interface Allowance {
  depth: number;
  shared: { unpackedBytes: number };
}

function unpack(bytes: Buffer, name: string, { shared }: Allowance): Buffer {
  try {
    const unpacked = gunzipSync(bytes, { maxOutputLength: Math.max(1, shared.unpackedBytes) });
    shared.unpackedBytes -= unpacked.length;
    return unpacked;
  } catch (error) {
    if (error instanceof RangeError) shared.unpackedBytes = 0;
    throw refused(name, `is a gzip file that is damaged, or holds over ${Math.round(MOST_DOCUMENT_BYTES / 1e6)} MB`);
  }
}

async function read(bytes: Buffer, hints: Hints, subject: string, allowance: Allowance): Promise<Document> {
  if (allowance.depth === 0) throw refused(subject, `lies within more than ${DEEPEST} other documents`);
  const deeper = { ...allowance, depth: allowance.depth - 1 };
  const include: Include = async (into, part, inner, innerHints) => {
    const within = (name: string): string => (name ? `${part}, ${name}` : part);
    const { parts, unread } = await read(inner, innerHints, 'It', deeper).catch(asUnread);
    for (const each of parts) if (each.text.trim()) into.parts.push({ ...each, name: within(each.name) });
    for (const each of unread) into.unread.push({ ...each, part: within(each.part) });
  };

  if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
    return read(
      unpack(bytes, subject, allowance),
      { ...hints, name: hints.name.replace(/\.gz$/i, '') },
      subject,
      deeper,
    );
  }
  if (isMail(bytes, hints.name, hints.mediaType)) return (await import('./mail.ts')).readMail(bytes, include);
  const head = bytes.toString('latin1', 0, 64);
  const format = binaryFormat(bytes) ?? ESCAPED_FORMATS.find(([signature]) => signature.test(head))?.[1];
  if (pdfStart(bytes) >= 0 && [undefined, 'a PDF', 'binary data'].includes(format)) {
    return readPdf(bytes, subject, include).catch((error: unknown) => {
      if (format || pdfStart(bytes) < 1024) throw error;
      // Most likely a page that quotes a PDF.
      return { ...readPlainText(bytes, hints), unread: asUnread(error).unread };
    });
  }
  if (format) throw refused(subject, `is not text, but ${format}, so it was not read`);
  const document = readPlainText(bytes, hints);
  if (isHar(bytes, hints.name)) {
    document.unread.push({
      part: '',
      reason: 'A HAR is decoded only as a file of its own, so unpack it and scan that',
    });
  } else if (hasEncodedParts(bytes, hints.name)) {
    document.unread.push({ part: '', reason: 'It does not begin with mail headers, so its parts were not decoded' });
  }
  return document;
}

/** Turns a refusal into an unread document, and throws any other error on. */
export function asUnread(error: unknown): Document {
  if (!(error instanceof BrowseSafeError)) throw error;
  return unreadDocument(error.message);
}

/**
 * Turns a saved page, text, mail, MHTML or a PDF into text, part by part, and lists what it could not. It refuses any
 * other format by name. `subject` is what a refusal calls the document.
 *
 * @example
 * const { parts, unread } = await readDocument(await readFile('mail.eml'), { name: 'mail.eml' });
 */
export function readDocument(bytes: Buffer, hints: Hints, subject = hints.name): Promise<Document> {
  return read(bytes, hints, subject, { depth: DEEPEST + 1, shared: { unpackedBytes: MOST_DOCUMENT_BYTES } });
}
