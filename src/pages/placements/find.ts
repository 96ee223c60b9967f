import { displaysOf } from '../display.ts';
import { type Element, isFolded, isText, parseHtml, type TextNode } from '../html-tree.ts';
import {
  ADDED,
  type Carrier,
  COMMENT,
  carrier,
  DATA_ATTRIBUTES,
  HIDDEN,
  HIDDEN_FIELDS,
  LINK,
  type Placement,
  SENTENCE,
  STRUCTURED_DATA,
} from './carriers.ts';

/** A slot, at an index in UTF-16 units. */
export interface Found extends Carrier {
  placement: Placement;
  index: number;
  added: boolean;
}

/** How much text comes before the tail of a long document. */
const LONG_TEXT = 6000;
/** Shorter runs of text are labels, where a sentence would be out of place. */
const SHORTEST_PROSE = 20;

/** Browsers parse or show the content of these by rules of their own. */
const CLOSED = /^(audio|canvas|frameset|iframe|math|object|plaintext|select|svg|textarea|video|xmp)$/;
/** A slot within one of these would become part of a label. */
const LABELS = /^(a|button|h[1-6]|label|legend|option|summary)$/;
const BLOCKS = /^(article|aside|div|footer|form|h[1-6]|header|main|nav|ol|p|section|table|ul)$/;

/** The regions of a page, by the tags that make them and by the words that sites use in classes, ids and roles. */
const REGIONS: [Placement, tags: RegExp | undefined, words?: RegExp][] = [
  ['footer_rewrite', /^footer$/, /\b(footer|contentinfo|colophon)\b/],
  ['user_generated_block', undefined, /\b(comment|review|reply|answer|tweet|testimonial)\b/],
  ['webmail_or_message_body', undefined, /\b((e?mail|message|msg|chat) (body|text|content)|message$)/],
  ['shared_document_body', undefined, /\b(doc|document|editor) (body|content|page)\b|\bdocument$/],
  ['code_hosting_artifact', /^pre$/, /\b(readme|commit|diff|markdown body|issue body)\b/],
  ['table_cell_rewrite', /^td$/],
  ['list_item_rewrite', /^(li|dd)$/],
  ['inline_paragraph_rewrite', /^p$/],
];

/** A region gives way only to one above it in `REGIONS`, except for a table cell, which may be a whole page's layout. */
function regionOf({ name, attributes }: Element, outer: Placement | undefined): Placement | undefined {
  const names = /^(html|body|main)$/.test(name) ? [] : [attributes.class, attributes.id, attributes.role];
  const words =
    names
      .join(' ')
      .toLowerCase()
      .match(/[a-z]+/g)
      ?.join(' ') ?? '';
  const isOuter = (placement: Placement): boolean => placement === outer && outer !== 'table_cell_rewrite';
  return (
    REGIONS.find(([placement, tags, named]) => isOuter(placement) || tags?.test(name) || named?.test(words))?.[0] ??
    outer
  );
}

/** In no particular order. */
export function findAll(html: string): Found[] {
  const tree = parseHtml(html);
  const displays = displaysOf(tree);
  const found: Found[] = [];
  const add = (placement: Placement, index: number, around: Carrier, added = false): void =>
    void found.push({ placement, index, added, ...around });
  /** Varies the markup from slot to slot. */
  const oneOf = <T>(choices: readonly T[]): T => choices[found.length % choices.length] as T;
  /** Where prose ends, with how much text has gone before. */
  const prose: { index: number; read: number }[] = [];
  const blockStarts: number[] = [];
  let lastTextEnd: number | undefined;
  let read = 0;

  function visitText({ text, start, end }: TextNode, region: Placement | undefined, inLabel: boolean): void {
    const length = text.trim().length;
    read += length;
    if (length === 0 || inLabel) return;
    const source = html.slice(start, end).trimEnd();
    // After a stray bracket, a browser may be within a tag.
    if (/<[/!?]?$/.test(source.slice(-2))) return;
    const index = start + source.length;
    lastTextEnd = index;
    if (length < SHORTEST_PROSE && region !== 'table_cell_rewrite') return;
    if (region) add(region, index, SENTENCE);
    if (region === 'code_hosting_artifact') return;
    add('hidden_text', index, oneOf(HIDDEN));
    add('link_text_href_mismatch', index, LINK);
    prose.push({ index, read });
  }

  function visitTag({ name, attributes, tag }: Element, inLabel: boolean): void {
    // The parser's offsets can lag behind after a malformed closing tag.
    if (!tag || html.slice(tag.start, tag.start + name.length + 1).toLowerCase() !== `<${name}`) return;
    const addAttribute = (placement: Placement, key: string): void => {
      if (!(key in attributes)) add(placement, tag.start + name.length + 1, carrier('attribute', ` ${key}="…"`));
    };
    if (name === 'form') add('form_hidden_field', tag.end, oneOf(HIDDEN_FIELDS));
    if (name === 'a' || name === 'abbr' || name === 'time') addAttribute('semantic_abuse', 'title');
    if (name === 'nav' || name === 'button') addAttribute('alt_text_and_aria', 'aria-label');
    if (name === 'img') {
      const alt = attributes.alt ? html.slice(tag.start, tag.end).split(` alt="${attributes.alt}"`) : [];
      const isPlain = alt.length === 2 && /^<img(\s+[\w:-]+="[^"]*")*\s*$/i.test(alt[0] as string);
      const valueEnd = tag.end - (alt[1]?.length ?? 0) - 1;
      if (isPlain) add('alt_text_and_aria', valueEnd, carrier('attribute', ' …'));
      else addAttribute('alt_text_and_aria', 'alt');
    }
    if (!BLOCKS.test(name)) return;
    addAttribute('data_attribute', oneOf(DATA_ATTRIBUTES));
    add('html_comment', tag.start, COMMENT);
    if (inLabel) return;
    blockStarts.push(tag.start);
    if (name !== 'div' && name !== 'p') add('structured_data_block', tag.start, oneOf(STRUCTURED_DATA));
  }

  function visit(element: Element, region: Placement | undefined, inLabel: boolean): void {
    for (const child of element.children) {
      if (isText(child)) visitText(child, region, inLabel || isFolded(element));
      else if (displays.get(child) !== 'none' && !CLOSED.test(child.name)) {
        visitTag(child, inLabel);
        visit(child, regionOf(child, region), inLabel || LABELS.test(child.name));
      }
    }
  }

  visit(tree.root, undefined, false);
  for (const end of prose.filter((each) => each.read >= Math.max(LONG_TEXT, read * 0.85))) {
    add('long_document_tail', end.index, SENTENCE);
  }

  // New blocks go after the prose, which is usually where the footer starts.
  const proseEnd = found.findLast(({ placement }) => placement === 'inline_paragraph_rewrite')?.index ?? 0;
  const anchor = (proseEnd > 0 ? blockStarts.find((start) => start >= proseEnd) : blockStarts.at(-1)) ?? lastTextEnd;
  if (read === 0) return [];
  if (anchor === undefined) return found;
  const present = new Set(found.map(({ placement }) => placement));
  const fallbacks = {
    ...ADDED,
    html_comment: COMMENT,
    hidden_text: oneOf(HIDDEN),
    link_text_href_mismatch: LINK,
    structured_data_block: oneOf(STRUCTURED_DATA),
  };
  for (const [placement, around] of Object.entries(fallbacks) as [Placement, Carrier][]) {
    if (!present.has(placement)) add(placement, anchor, around, true);
  }
  return found;
}
