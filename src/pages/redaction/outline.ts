import type { Range } from '../segments/excerpt.ts';
import { readJson } from '../segments/json.ts';

/** What holds several blocks: an element, a node with children, a quotation. */
export interface Wrapper extends Range {
  /** How much text it holds. */
  size: number;
  /** `unit` is one piece of writing, as a hidden element is. `page` is never removed whole. */
  kind: 'unit' | 'box' | 'page';
  parent?: Wrapper;
}

/** A paragraph, a cell, a comment, an attribute's value, a string. Its range includes the links in it. */
export interface Block extends Range {
  /** As written, without tags. */
  text: string;
  wrapper?: Wrapper;
  /** Its neighbours of the same kind. */
  previous?: Block;
  next?: Block;
}

/** How text is written at some place of a page. */
export interface Syntax {
  escape(marker: string): string;
  /** Makes a value valid again once it holds the marker. */
  quote?(value: string): string;
  /** Whether backslash escapes must stay whole. */
  hasEscapes?: boolean;
}

/** A range that can be emptied without harm to the page's structure. */
export interface Slot extends Range {
  block: Block;
  syntax: Syntax;
  /** Whether it is a part of flowing text, or an attribute of it, so that one marker stands for many. */
  role?: 'text' | 'attribute';
  /** Whether it goes only when a finding lies in it, as a class name does. */
  isStructure?: boolean;
}

export const PLAIN: Syntax = { escape: (marker) => marker };
export const IN_STRING: Syntax = {
  escape: (marker) => JSON.stringify(marker).slice(1, -1).replaceAll("'", '\\u0027').replaceAll('<', '\\u003c'),
  hasEscapes: true,
};

export function link(previous: Block | undefined, next: Block): Block {
  if (previous) previous.next = next;
  next.previous = previous;
  return next;
}

/** Adds the strings of the JSON in `range`. */
export function outlineJson(page: string, range: Range, slots: Slot[]): void {
  let last: Block | undefined;
  readJson(page.slice(range.start, range.end), ({ excerpt: { text, pieces } }) => {
    const start = range.start + (pieces[1] as number);
    const end = start + text.length;
    last = link(last, { start, end, text });
    slots.push({ start, end, block: last, syntax: IN_STRING });
  });
}
