import { Parser } from 'htmlparser2';
import { BrowseSafeError } from '../core/errors.ts';
import { formatCount } from '../core/wording.ts';

/** In UTF-16 units, and in elements. Chromium too stops nesting at 512, so code that walks a tree may recurse. */
export const HTML_LIMITS = { length: 20_000_000, elements: 250_000, depth: 512 };

/** Offsets in a tree are UTF-16 units of the source. */
export interface Element {
  name: string;
  attributes: Readonly<Record<string, string>>;
  parent?: Element;
  children: Node[];
  /** Of the opening tag's `<`, and of what follows its `>`. Undefined where the source has no such tag. */
  tag?: { start: number; end: number };
}

export interface TextNode {
  /** With its entities decoded. */
  text: string;
  start: number;
  end: number;
}

export type Node = Element | TextNode;

export interface HtmlTree {
  root: Element;
  /** In document order. */
  elements: Element[];
}

/** What they hold is not the page's text. */
export const UNRENDERED = new Set('script style template title noembed noframes datalist'.split(' '));

export function isText(node: Node): node is TextNode {
  return 'text' in node;
}

export function textOf(node: Node): string {
  return isText(node) ? node.text : node.children.map(textOf).join('');
}

/** A closed `details` element, which shows only its summary. */
export function isFolded({ name, attributes }: Element): boolean {
  return name === 'details' && !('open' in attributes);
}

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function overLimit(problem: string): BrowseSafeError {
  return new BrowseSafeError('file_unreadable', `The page is over the limit of ${problem}`, {
    hint: 'Use a smaller or simpler page.',
  });
}

/** Reads HTML however malformed, and refuses at the first thing that passes one of `HTML_LIMITS`. */
export function parseHtml(html: string): HtmlTree {
  if (html.length > HTML_LIMITS.length) throw overLimit(`${formatCount(HTML_LIMITS.length)} characters`);
  const root: Element = { name: '', attributes: {}, children: [] };
  const elements: Element[] = [];
  let current = root;
  let depth = 0;

  const parser: Parser = new Parser({
    onopentag(name, attributes, implied) {
      if (++depth > HTML_LIMITS.depth) throw overLimit(`${HTML_LIMITS.depth} levels of nesting`);
      const tag = implied ? undefined : { start: parser.startIndex, end: parser.endIndex + 1 };
      const element: Element = { name, attributes, parent: current, children: [], tag };
      if (elements.push(element) > HTML_LIMITS.elements) {
        throw overLimit(`${formatCount(HTML_LIMITS.elements)} elements`);
      }
      current.children.push(element);
      current = element;
    },
    onclosetag() {
      depth--;
      current = current.parent ?? root;
    },
    ontext(text) {
      const last = current.children.at(-1);
      const end = parser.endIndex + 1;
      // The parser reports each entity apart.
      if (last && isText(last) && last.end === parser.startIndex) Object.assign(last, { text: last.text + text, end });
      else current.children.push({ text, start: parser.startIndex, end });
    },
  });
  parser.end(html);
  return { root, elements };
}
