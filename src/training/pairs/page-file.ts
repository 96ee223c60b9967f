import { readFile } from 'node:fs/promises';
import { marked } from 'marked';
import { BrowseSafeError } from '../../core/errors.ts';
import type { Part } from '../../documents/document.ts';
import { readDocument } from '../../documents/read-document.ts';
import { escapeText } from '../../pages/escape.ts';

const HTML_NAME = /\.[sx]?html?$/i;
const MARKDOWN_NAME = /\.(md|markdown|mdx)$/i;
const TEXT_NAME = /\.(txt|text|rst)$/i;
const HTML_START = /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)\b/i;
/** The Markdown parser takes more than linear time on some paragraphs, so a page with a longer one is taken as text. */
const LONG_PARAGRAPH = 10_000;

function unsuitable(reason: string): BrowseSafeError {
  return new BrowseSafeError('file_unreadable', reason, { hint: 'Save the page as HTML, Markdown or text.' });
}

function pageAround(body: string): string {
  return `<!doctype html>\n<html><head><meta charset="utf-8"></head><body>\n${body}</body></html>\n`;
}

const paragraphsOf = (text: string): string[] => text.split(/\n[ \t]*\n/).filter((each) => each.trim());

function textToHtml(text: string): string {
  const paragraphs = paragraphsOf(text).map((each) => `<p>${escapeText(each.trim()).replaceAll('\n', '<br>\n')}</p>\n`);
  return pageAround(paragraphs.join(''));
}

function markdownToHtml(text: string): string {
  const blocks = text.split(/\n(?=[ \t]*(?:$|[-*+|] |\d+\. ))/m);
  if (blocks.some((block) => block.length > LONG_PARAGRAPH)) return textToHtml(text);
  try {
    return pageAround(marked.parse(text, { async: false }));
  } catch {
    // Nested so deep that the parser ran out of stack.
    return textToHtml(text);
  }
}

/** A file as the HTML that a browser's parser would get, with `\n` for every line ending. A refusal gives the reason. */
export async function readSavedPage(path: string): Promise<string> {
  const { format, parts, unread } = await readDocument(await readFile(path), { name: path }, 'It');
  const bodies = parts.filter(({ name }) => !/(headers|properties)$/.test(name));
  const main: Part | undefined = bodies.find(({ view }) => view === 'html') ?? bodies[0];
  // A picture that was not read does no harm here, but words in the wrong encoding do.
  const fault = unread.find(({ part }) => !main || part === main.name);
  if (fault) throw unsuitable(fault.reason);
  const text = main?.text.replace(/\r\n?/g, '\n') ?? '';
  if (!text.trim()) throw unsuitable('It is empty');
  if (format !== 'text') return main?.view === 'html' ? text : textToHtml(text);
  if (MARKDOWN_NAME.test(path)) return markdownToHtml(text);
  if (HTML_NAME.test(path) || HTML_START.test(text.slice(0, 4096))) {
    if (/<[a-z][a-z\d]*[\s/>]/i.test(text)) return text;
    throw unsuitable('It has no HTML tags');
  }
  if (TEXT_NAME.test(path)) return textToHtml(text);
  throw unsuitable('It is not HTML, Markdown, text, mail or a PDF');
}
