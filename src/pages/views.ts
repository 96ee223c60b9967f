import { parseHtml } from './html-tree.ts';
import { accessibilityOf } from './views/accessibility.ts';
import { markdownOf } from './views/markdown.ts';

export interface TextViews {
  html: string;
  markdown: string;
  accessibility: string;
}

/** One text view of a page. It needs no browser and runs no script. A page over `HTML_LIMITS` is refused. */
export function toView(html: string, view: keyof TextViews): string {
  if (view === 'html') return html;
  return (view === 'markdown' ? markdownOf : accessibilityOf)(parseHtml(html));
}

/** All three, from one reading of the page. */
export function toViews(html: string): TextViews {
  const tree = parseHtml(html);
  return { html, markdown: markdownOf(tree), accessibility: accessibilityOf(tree) };
}
