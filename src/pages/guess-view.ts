import type { TextView } from '../core/detector.ts';

const HEAD_LENGTH = 2000;
const MARKUP = /^\s*<(!|\?xml|[a-z][\w:-]*[\s/>])|<(!doctype html|html[\s>])/i;
/** A role, alone or with a name, a state or a value, as Playwright and Chromium write accessibility trees. */
const TREE_LINE = /^\s*(- '?)?(\[\w+\] )?\/?[A-Za-z]+( "| \[|:( |$)|$)/;

/** By a file's extension where that tells, else by how the text begins. Plain text counts as Markdown. */
export function guessView(text: string, path = ''): TextView {
  if (/\.(x?html?|svg)$/i.test(path)) return 'html';
  if (/\.(md|markdown)$/i.test(path)) return 'markdown';
  const head = text.slice(0, HEAD_LENGTH);
  if (MARKUP.test(head)) return 'html';
  const lines = head.split(/\r?\n/).filter((line) => line.trim());
  const named = lines.some((line) => /^\s*(- )?(\[\w+\] )?[A-Za-z]+ "/.test(line));
  return named && lines.filter((line) => TREE_LINE.test(line)).length > lines.length / 2 ? 'accessibility' : 'markdown';
}
