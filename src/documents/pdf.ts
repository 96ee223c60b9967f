import { isUtf8 } from 'node:buffer';
import { BrowseSafeError } from '../core/errors.ts';
import { importOptional } from '../core/optional-package.ts';
import { describeThrown, formatCount, listOf, oneLine } from '../core/wording.ts';
import type { Document, Include } from './document.ts';
import { type PageReading, type Pdf, readPdfPage } from './pdf-page.ts';
import { readPlainText } from './plain-text.ts';

/** Later versions need a later Node.js. */
const PACKAGE = 'unpdf@1.7';
const MOST_PAGES = 5000;
const GAPS: Record<NonNullable<PageReading['gap']>, string> = {
  scanned: 'There is a picture or a drawing and no text, as on a scanned page',
  pictures: 'There are pictures, and any words in them were not read',
  font: 'A font does not say which letters it draws',
  damaged: 'The page is damaged',
};

/** Where the PDF begins, or -1. Readers pass over whatever comes first, but a text may also just mention `%PDF-`. */
export function pdfStart(bytes: Buffer): number {
  const start = bytes.indexOf('%PDF-');
  if (start < 0 || (start < 1024 && !/[!-~]/.test(bytes.toString('latin1', 0, start)))) return start;
  return /\d+ \d+ obj\b/.test(bytes.toString('latin1', start, start + 1024)) && bytes.includes('endobj', start)
    ? start
    : -1;
}

interface Bookmark {
  title: string;
  items: Bookmark[];
}

const titlesOf = (bookmarks: Bookmark[]): string[] =>
  bookmarks.flatMap(({ title, items }) => [title, ...titlesOf(items)]);

/** What a PDF says of itself: its title and the like, and its bookmarks. */
async function propertiesOf(pdf: Pdf): Promise<string> {
  const { info, metadata } = await pdf.getMetadata();
  const { Title, Author, Subject, Keywords, Custom } = info as Record<string, unknown>;
  const custom = Custom instanceof Map ? [...Custom.values()] : Object.values(Custom ?? {});
  const values = [Title, Author, Subject, Keywords, ...custom, ...[...(metadata ?? [])].flatMap(([, value]) => value)];
  const texts = [...values, ...titlesOf((await pdf.getOutline()) ?? [])].filter((value) => typeof value === 'string');
  return [...new Set(texts)].join('\n');
}

/** Versions of PDF.js differ in how they list them. */
async function attachmentsOf(pdf: Pdf): Promise<{ filename: string; content?: Uint8Array }[]> {
  const attachments = await pdf.getAttachments();
  return attachments instanceof Map ? [...attachments.values()] : Object.values(attachments ?? {});
}

async function readOpenPdf(pdf: Pdf, operators: Record<string, number>, include: Include): Promise<Document> {
  const pages: PageReading[] = [];
  for (let number = 1; number <= Math.min(pdf.numPages, MOST_PAGES); number++) {
    pages.push(await readPdfPage(pdf, number, operators).catch(() => ({ text: '', gap: 'damaged' as const })));
  }
  const texts = { pages: pages.map(({ text }) => text).join('\n\n'), properties: await propertiesOf(pdf) };
  const document: Document = {
    format: 'pdf',
    parts: Object.entries(texts).flatMap(([name, text]) => (text.trim() ? { name, text, view: 'markdown' } : [])),
    unread: Object.entries(GAPS).flatMap(([gap, reason]) => {
      const numbers = pages.flatMap((page, index) => (page.gap === gap ? index + 1 : []));
      return numbers.length > 0 ? { part: `page${numbers.length > 1 ? 's' : ''} ${listOf(numbers, 10)}`, reason } : [];
    }),
  };
  if (pdf.numPages > MOST_PAGES) {
    document.unread.push({ part: 'the last pages', reason: `The limit is ${formatCount(MOST_PAGES)} pages` });
  }
  for (const { filename, content } of await attachmentsOf(pdf)) {
    const part = `attachment ${oneLine(filename)}`;
    if (content) await include(document, part, Buffer.from(content), { name: filename });
    else document.unread.push({ part, reason: 'It was not unpacked' });
  }
  return document;
}

async function loadPdfJs(): Promise<
  Pick<typeof import('unpdf'), 'getDocumentProxy'> & { OPS: Record<string, number> }
> {
  const { getDocumentProxy, getResolvedPDFJS } = await import('unpdf');
  // Node 20 lacks this. PDF.js needs it for fonts, and without it passes over the rest of a page in silence.
  if (!('transferToFixedLength' in ArrayBuffer.prototype)) {
    function value(this: ArrayBuffer, length: number): ArrayBuffer {
      return this.slice(0, length);
    }
    Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
      value,
      configurable: true,
      writable: true,
    });
  }
  return { getDocumentProxy, OPS: (await getResolvedPDFJS()).OPS };
}

/** All of a PDF's text, whether or not a person would see it, with whatever comes before the PDF in its file. */
export async function readPdf(bytes: Buffer, name: string, include: Include): Promise<Document> {
  const { getDocumentProxy, OPS } = await importOptional(
    PACKAGE,
    `${name} is not text, but a PDF, and reading one`,
    loadPdfJs,
  );
  const start = pdfStart(bytes);
  let pdf: Pdf | undefined;
  try {
    pdf = await getDocumentProxy(new Uint8Array(bytes.subarray(start)), { verbosity: 0 });
    const document = await readOpenPdf(pdf, OPS, include);
    if (/[!-~]/.test(bytes.toString('latin1', 0, start))) {
      // A file that is text as well as a PDF may be given to an agent as either.
      const { parts } = readPlainText(isUtf8(bytes) ? bytes : bytes.subarray(0, start), { name });
      document.parts.push(...parts.map((part) => ({ ...part, name: 'outside the PDF' })));
    }
    return document;
  } catch (cause) {
    const isLocked = (cause as Error | undefined)?.name === 'PasswordException';
    const problem = isLocked ? 'that needs a password' : `that cannot be read (${oneLine(describeThrown(cause))})`;
    const hint = 'Save it again from a PDF reader, or scan the text that your agent would be given for it.';
    throw new BrowseSafeError('file_unreadable', `${name} is not text, but a PDF ${problem}`, { hint, cause });
  } finally {
    await pdf?.loadingTask.destroy();
  }
}
