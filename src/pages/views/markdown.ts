import TurndownService from 'turndown';
import { escapeAttribute, escapeText } from '../escape.ts';
import { type Element, type HtmlTree, isText, type Node, UNRENDERED } from '../html-tree.ts';

const MEANINGFUL = /^(a|b|blockquote|br|code|em|h[1-6]|hr|i|img|li|ol|p|pre|strong|ul)$/;
const BLOCK =
  /^(address|article|aside|blockquote|caption|center|dd|details|div|dl|dt|fieldset|figcaption|figure|footer|form|header|li|main|nav|p|section|summary|table|td|th|tr)$/;
const VOID = /^(br|hr|img)$/;
/** Each level of a list or a quotation indents every line within it, so deeper ones are flattened. */
const DEEPEST = 24;
const SPACED = /^(button|input|label|option|textarea)$/;
/** In children of one element. */
const USUAL_RUN = 200;
const LONGEST_RUN = 1000;
const ATTRIBUTES = ['alt', 'href', 'src', 'start', 'title'];

const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced' });

function attributesOf({ attributes }: Element): string {
  return ATTRIBUTES.map((key) => (attributes[key] ? ` ${key}="${escapeAttribute(attributes[key])}"` : '')).join('');
}

function languageOf({ children: [code] }: Element): string {
  return (code && !isText(code) && /language-[\w+-]+/.exec(code.attributes.class ?? '')?.[0]) || '';
}

const isBlock = (piece: string): boolean => /^<(div|p|h[1-6]|hr|pre|blockquote)\b/.test(piece);

/**
 * Turndown copies all that it has written for an element at each of its children, so long runs of them are nested in
 * blocks. A run ends where a block begins anyway, which changes nothing, unless there is none for a long way.
 */
function inRuns(pieces: string[]): string {
  if (pieces.length <= LONGEST_RUN) return pieces.join('');
  const runs: string[] = [];
  let start = 0;
  for (let at = 1; at <= pieces.length; at++) {
    const isEnd = at === pieces.length || at - start === LONGEST_RUN;
    if (!isEnd && !(at - start >= USUAL_RUN && isBlock(pieces[at] as string))) continue;
    runs.push(`<div>${pieces.slice(start, at).join('')}</div>`);
    start = at;
  }
  return inRuns(runs);
}

/** An item must be its list's own child, so a long list becomes several. */
function inLists({ name, attributes }: Element, pieces: string[]): string {
  const lists: string[] = [];
  let number = Number(attributes.start || 1);
  for (let at = 0; at < pieces.length; at += LONGEST_RUN) {
    const run = pieces.slice(at, at + LONGEST_RUN);
    lists.push(`<${name} start="${number}">${run.join('')}</${name}>`);
    number += run.filter((piece) => piece.startsWith('<')).length;
  }
  return `<div>${inRuns(lists)}</div>`;
}

/**
 * Adds to `pieces` balanced HTML with only what Markdown can show. Turndown has a parser of its own, which could nest
 * the page's malformed source deeper than the limit that ours enforced.
 */
function simplify(node: Node, depth: number, inPre: boolean, pieces: string[]): void {
  // Turndown is quadratic in a run of white space at the edge of an inline element.
  if (isText(node)) return void pieces.push(escapeText(node.text.replace(/\s{200,}/g, '\n')));
  const { name, children } = node;
  if (UNRENDERED.has(name) || name === 'noscript' || name === 'iframe') return;
  if (inPre && name === 'br') return void pieces.push('\n');
  const isKept = MEANINGFUL.test(name) && depth < DEEPEST && !inPre;
  const edge = isKept || inPre ? '' : BLOCK.test(name) ? '<div></div>' : SPACED.test(name) ? ' ' : '';
  const inner = isKept ? [] : pieces;
  if (edge) pieces.push(edge);
  for (const child of children) simplify(child, depth + Number(isKept), inPre || name === 'pre', inner);
  if (edge) pieces.push(edge);
  if (isKept) pieces.push(markupOf(node, inner));
}

function markupOf(element: Element, inner: string[]): string {
  const { name } = element;
  if (name === 'pre') return `<pre><code class="${languageOf(element)}">${inner.join('')}</code></pre>`;
  if (/^[ou]l$/.test(name) && inner.length > LONGEST_RUN) return inLists(element, inner);
  return `<${name}${attributesOf(element)}>${VOID.test(name) ? '' : `${inRuns(inner)}</${name}>`}`;
}

/** The page as an HTML-to-Markdown converter gives it: with text that styles hide, and without comments or scripts. */
export function markdownOf({ root }: HtmlTree): string {
  const pieces: string[] = [];
  simplify(root, 0, false, pieces);
  return turndown.turndown(inRuns(pieces)).trim();
}
