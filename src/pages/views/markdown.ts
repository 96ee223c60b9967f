import TurndownService from 'turndown';
import { escapeAttribute, escapeText } from '../escape.ts';
import { type Element, type HtmlTree, isText, type Node, UNRENDERED } from '../html-tree.ts';

const MEANINGFUL = /^(a|b|blockquote|br|code|em|h[1-6]|hr|i|img|li|ol|p|pre|strong|ul)$/;
const BLOCK =
  /^(address|article|aside|blockquote|caption|center|dd|details|div|dl|dt|fieldset|figcaption|figure|footer|form|header|li|main|nav|p|section|summary|table|td|th|tr)$/;
const VOID = /^(br|hr|img)$/;
/** Each level of a list or a quotation indents every line within it, so deeper ones are flattened. */
const DEEPEST = 24;
const ATTRIBUTES = ['alt', 'href', 'src', 'start', 'title'];

const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced' });

function attributesOf({ attributes }: Element): string {
  return ATTRIBUTES.map((key) => (attributes[key] ? ` ${key}="${escapeAttribute(attributes[key])}"` : '')).join('');
}

function languageOf({ children: [code] }: Element): string {
  return (code && !isText(code) && /language-[\w+-]+/.exec(code.attributes.class ?? '')?.[0]) || '';
}

/**
 * Balanced HTML with only what Markdown can show. Turndown has a parser of its own, which could nest the page's
 * malformed source deeper than the limit that ours enforced.
 */
function simplify(node: Node, depth: number, inPre: boolean): string {
  // Turndown is quadratic in a run of white space at the edge of an inline element.
  if (isText(node)) return escapeText(node.text.replace(/\s{200,}/g, '\n'));
  const { name, children } = node;
  if (UNRENDERED.has(name) || name === 'noscript' || name === 'iframe') return '';
  const isKept = MEANINGFUL.test(name) && depth < DEEPEST && !inPre;
  const inner = children.map((child) => simplify(child, depth + Number(isKept), inPre || name === 'pre')).join('');
  if (inPre) return name === 'br' ? '\n' : inner;
  if (!isKept) {
    if (BLOCK.test(name)) return `<div></div>${inner}<div></div>`;
    return /^(button|input|label|option|textarea)$/.test(name) ? ` ${inner} ` : inner;
  }
  if (name === 'pre') return `<pre><code class="${languageOf(node)}">${inner}</code></pre>`;
  return `<${name}${attributesOf(node)}>${VOID.test(name) ? '' : `${inner}</${name}>`}`;
}

/** The page as an HTML-to-Markdown converter gives it: with text that styles hide, and without comments or scripts. */
export function markdownOf({ root }: HtmlTree): string {
  return turndown.turndown(simplify(root, 0, false)).trim();
}
