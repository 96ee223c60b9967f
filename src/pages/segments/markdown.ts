import { excerptOf, type Range, type SegmentVisitor, segmentOf } from './excerpt.ts';
import { readHtml } from './html.ts';
import { JSON_START, readJson } from './json.ts';

/** A blank line, or the line break before a list item, a heading or a table row. */
const BLOCK_END = /\n(?=[ \t\r>]{0,40}(?:\n|(?:[-*+|]|#{1,6}|\d{1,3}[.)]) ))/g;
/** Real elements only: `<system>` and `a <b` are text, and worth reading as such. */
const RAW_HTML =
  /<!--|<(?:a|b|br|div|em|font|i|iframe|img|input|li|mark|meta|p|s|script|small|span|strong|sub|sup|td|u|wbr)(?: ?\/?>|\s+[\w-]+[=>])/i;

/** Calls `visit` with each paragraph, list item, heading and table row. */
export function eachMarkdownBlock(source: string, visit: (block: Range) => void): void {
  let start = 0;
  for (const { index: end } of source.matchAll(BLOCK_END)) {
    if (end > start) visit({ start, end });
    start = end + 1;
  }
  if (source.length > start) visit({ start, end: source.length });
}

/** Markdown, which includes plain text and whatever else a tool may return. */
export function readMarkdown(source: string, visit: SegmentVisitor): void {
  if (JSON_START.test(source)) {
    readJson(source, visit);
    return;
  }
  eachMarkdownBlock(source, ({ start, end }) => {
    const excerpt = excerptOf(source, start, end);
    if (RAW_HTML.test(excerpt.text)) readHtml(excerpt.text, visit, excerpt);
    else visit(segmentOf('visible', excerpt, true));
  });
}
