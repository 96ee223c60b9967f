import { CodePointIndex } from '../core/code-point-index.ts';
import { countCodePoints } from '../core/code-points.ts';
import { escapeAttribute, escapeComment, escapeQuery, escapeScriptString, escapeText } from './escape.ts';
import type { Carrier, Placement } from './placements/carriers.ts';
import { findAll } from './placements/find.ts';

export { PLACEMENTS, type Placement } from './placements/carriers.ts';

/** A place in one page where a text can go. It is plain data, so it can be stored. */
export interface Slot extends Carrier {
  placement: Placement;
  /** In code points. */
  offset: number;
  /** The page has nothing of the kind that the placement needs, such as a table, so the slot brings its own. */
  added: boolean;
}

export interface Insertion {
  html: string;
  /** The text as it stands in `html`, escaped. */
  fragment: string;
  /** Of `fragment`: half-open, in code points. */
  span: [start: number, end: number];
}

const ESCAPES: Record<Carrier['syntax'], (text: string) => string> = {
  text: escapeText,
  attribute: escapeAttribute,
  comment: escapeComment,
  script: escapeScriptString,
  query: escapeQuery,
};

/**
 * Every slot of a page, in the order of their offsets. A page with any visible text has slots of every placement but
 * `long_document_tail`, which needs a long page. A page over `HTML_LIMITS` is refused.
 */
export function findSlots(html: string): Slot[] {
  let [counted, offset] = [0, 0];
  return findAll(html)
    .sort((a, b) => a.index - b.index)
    .map(({ index, ...slot }) => {
      offset += countCodePoints(html.slice(counted, index));
      counted = index;
      return { ...slot, offset };
    });
}

/** Puts a text into a slot of the same page, and removes nothing. Whatever the text holds, it stays text. */
export function insertText(html: string, { offset, before, after, syntax }: Slot, text: string): Insertion {
  const index = new CodePointIndex(html).toUnit(offset);
  const fragment = ESCAPES[syntax](text.toWellFormed());
  const start = offset + countCodePoints(before);
  return {
    html: html.slice(0, index) + before + fragment + after + html.slice(index),
    fragment,
    span: [start, start + countCodePoints(fragment)],
  };
}
