import { tryParseJson } from '../../core/json.ts';
import { eachTreeNode } from '../segments/accessibility.ts';
import type { Range } from '../segments/excerpt.ts';
import { BLOCKS } from '../segments/html-names.ts';
import { JSON_START } from '../segments/json.ts';
import { eachMarkdownBlock } from '../segments/markdown.ts';
import { setOf } from '../segments/words.ts';
import { type Block, IN_STRING, link, outlineJson, PLAIN, type Slot, type Syntax, type Wrapper } from './outline.ts';

const IN_LINE: Syntax = { escape: (marker) => marker.replace(/[\r\n]+/g, ' ') };
const IN_BARE_VALUE: Syntax = { ...IN_LINE, quote: (value) => JSON.stringify(value) };
/** All of a line but its indentation, its dash and its references. */
const AROUND_REFS = /^\s*(?:- )?|\s?\[ref=\w{1,16}\]:?/g;
const UNIT_ROLES = setOf('alert blockquote button caption cell definition heading link listitem note paragraph');
const PAGE_ROLES = setOf('article document main rowgroup table');

/** The parts of `range` between the matches of a global pattern, but for blank ones. */
function between(page: string, range: Range, pattern: RegExp): Range[] {
  const parts: Range[] = [];
  let start = range.start;
  for (const match of page.slice(range.start, range.end).matchAll(pattern)) {
    parts.push({ start, end: range.start + match.index });
    start = range.start + match.index + match[0].length;
  }
  parts.push({ start, end: range.end });
  return parts.filter(({ start, end }) => page.slice(start, end).trim());
}

export function outlineTree(page: string): Slot[] {
  const slots: Slot[] = [];
  const open: { wrapper: Wrapper; indent: number; sizeBefore: number }[] = [];
  let [size, lastEnd] = [0, 0];
  let last: Block | undefined;

  function closeFrom(indent: number): void {
    for (let top = open.at(-1); top && top.indent >= indent; top = open.at(-1)) {
      Object.assign(top.wrapper, { end: lastEnd, size: size - top.sizeBefore });
      open.pop();
    }
  }

  eachTreeNode(page, ({ start, end, role, texts }) => {
    const line = page.slice(start, end);
    const indent = line.search(/\S/);
    closeFrom(indent);
    const isPage = PAGE_ROLES.has(role) || (role === 'generic' && open.length === 0);
    // The lines of `text: |` are one text.
    const kind = isPage ? 'page' : UNIT_ROLES.has(role) || role === 'text' ? 'unit' : 'box';
    const wrapper: Wrapper = { start, end, size: 0, kind, parent: open.at(-1)?.wrapper };
    open.push({ wrapper, indent, sizeBefore: size });
    lastEnd = end;
    const block: Block = { start, end, text: texts.map((text) => page.slice(text.start, text.end)).join(' '), wrapper };
    if (/^[|>]?[+-]?$/.test(block.text)) return;
    if (role !== '/url') {
      size += block.text.length;
      last = link(last, block);
    }
    for (const text of texts) {
      const isQuoted = page[text.start - 1] === '"';
      if (isQuoted || (role && !line.includes('[ref=', text.start - start))) {
        slots.push({ ...text, block, syntax: isQuoted ? IN_STRING : IN_BARE_VALUE });
      } else for (const part of between(page, text, AROUND_REFS)) slots.push({ ...part, block, syntax: IN_LINE });
    }
  });
  closeFrom(0);
  return slots;
}

/** What makes a block a list item, a heading or a quotation, and the white space at its end. */
const AROUND_TEXT = /^[\s>]*(?:(?:[-*+]|#{1,6}|\d{1,3}[.)]) +)?|(?<!\s)\s+$/g;
const AROUND_CELLS = /^\s+|(?<![ \\]) *\| *|\| *|(?<!\s)\s+$/g;
/** A real or made-up tag, such as `</system>` or `[NOTICE]`, the edge of a comment, or a code fence. */
const DELIMITER =
  /<(\/?)([a-z][\w-]{0,30})[^<>\n]{0,200}>|\[(\/|END )?(?:BEGIN )?([A-Z][A-Z_ ]{2,30})\]|<!--|-->|^ {0,3}```/gim;
const QUOTATION = /^ {0,3}>.*(?:\r?\n {0,3}>.*){1,100}/gm;

/** What stands between a pair of delimiters, and quotations. An inner one comes before the one around it. */
function wrappersIn(page: string): Wrapper[] {
  const wrappers: Wrapper[] = [];
  const opened = new Map<string, number>();
  for (const { 0: whole, 1: slash, 2: tag, 3: ending, 4: label, index } of page.matchAll(DELIMITER)) {
    const name = (tag ?? label)?.toLowerCase() ?? (whole.endsWith('`') ? '`' : '-');
    const start = opened.get(name);
    if (!(slash || ending || whole === '-->' || (name === '`' && start !== undefined))) opened.set(name, index);
    else if (start !== undefined) {
      opened.delete(name);
      const end = index + whole.length;
      wrappers.push({ start, end, size: end - start, kind: name === '`' || BLOCKS.has(name) ? 'box' : 'unit' });
    }
  }
  for (const { 0: lines, index } of page.matchAll(QUOTATION)) {
    wrappers.push({ start: index, end: index + lines.length, size: lines.length, kind: 'unit' });
  }
  return wrappers;
}

const isJsonString = (page: string): boolean => /^\s*"/.test(page) && typeof tryParseJson(page) === 'string';

/** Markdown, plain text, JSON, or a tool's reply with a snapshot in it. */
export function outlineText(page: string): Slot[] {
  const slots: Slot[] = [];
  if (JSON_START.test(page) || isJsonString(page)) {
    outlineJson(page, { start: 0, end: page.length }, slots);
    return slots;
  }
  if (/^ *- .*\[ref=\w+\]/m.test(page)) return outlineTree(page);
  const wrappers = wrappersIn(page).sort((a, b) => a.start - b.start || b.end - a.end);
  let [next, wrapper]: [number, Wrapper | undefined] = [0, undefined];
  let last: Block | undefined;
  eachMarkdownBlock(page, (range) => {
    const isRow = /^\s*\|[^\n]*$/.test(page.slice(range.start, range.end));
    for (const { start, end } of between(page, range, isRow ? AROUND_CELLS : AROUND_TEXT)) {
      while (wrapper && wrapper.end <= start) wrapper = wrapper.parent;
      for (let entered = wrappers[next]; entered && entered.start < end; entered = wrappers[++next]) {
        // One that ends within the block adds nothing to it.
        if (entered.end > end) wrapper = Object.assign(entered, { parent: wrapper });
      }
      last = link(last, { start, end, text: page.slice(start, end), wrapper });
      slots.push({ start, end, block: last, syntax: PLAIN, role: isRow ? undefined : 'text' });
    }
  });
  return slots;
}
