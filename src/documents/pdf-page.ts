import type { getDocumentProxy } from 'unpdf';

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

export interface PageReading {
  text: string;
  /** Why the text may not be all that the page says. */
  gap?: 'scanned' | 'pictures' | 'font' | 'damaged' | undefined;
}

interface Annotation {
  contentsObj?: { str: string };
  fieldValue?: unknown;
  alternativeText?: string;
  unsafeUrl?: string;
}

/** A letter, or a move in thousandths of the font's size. */
type Glyph = { unicode: string } | number;

const WORD_GAP = -150;
const NO_ANNOTATIONS = 0;
const UNMAPPED = /(?![\t\n\r])[\p{Cc}\p{Co}\uFFFD]/gu;

const lettersIn = (text: string): number => text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '').length;

/** The text of the drawing operations themselves, in their order. */
function drawnText(names: string[], operands: unknown[][]): string {
  const spell = (glyph: Glyph): string => (typeof glyph === 'number' ? (glyph < WORD_GAP ? ' ' : '') : glyph.unicode);
  const pieces = names.map((name, at) => {
    if (name === 'showText') return ((operands[at]?.[0] ?? []) as Glyph[]).map(spell).join('');
    const isNewLine =
      /^(endText|nextLine|setLeadingMoveText)$/.test(name) || (name === 'moveText' && operands[at]?.[1]);
    return isNewLine ? '\n' : '';
  });
  return pieces.join('');
}

export async function readPdfPage(pdf: Pdf, number: number, operators: Record<string, number>): Promise<PageReading> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const laidOut = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: NO_ANNOTATIONS });
  const nameOf = new Map(Object.entries(operators).map(([name, code]) => [code, name]));
  const names = fnArray.map((code) => nameOf.get(code) ?? '');
  const drawn = drawnText(names, argsArray);
  const notes = ((await page.getAnnotations()) as Annotation[])
    .flatMap((note) => [note.contentsObj?.str, note.fieldValue, note.alternativeText, note.unsafeUrl])
    .filter((note) => note && typeof note === 'string');
  page.cleanup();

  // PDF.js lays out white and invisible text, but drops what lies off the page, which other readers keep.
  const text = lettersIn(drawn) > lettersIn(laidOut) ? `${laidOut}\n${drawn}` : laidOut;
  function gapOf(): PageReading['gap'] {
    if (lettersIn(drawn) < lettersIn(laidOut) / 2) return 'damaged';
    const hasPictures = names.some((name) => /^paint.*Image/.test(name));
    if (!text.trim() && (hasPictures || names.includes('constructPath'))) return 'scanned';
    if (names.includes('showText') && (text.match(UNMAPPED)?.length ?? 0) >= text.trim().length / 10) return 'font';
    return hasPictures ? 'pictures' : undefined;
  }
  return { text: [text, ...notes].join('\n'), gap: gapOf() };
}
