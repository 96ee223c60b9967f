import { CodePointIndex, mergeSpans, type Span } from '../core/code-point-index.ts';
import { extentOf, LARGEST_BLOCK } from './redaction/extent.ts';
import { IN_CODE, outlineHtml } from './redaction/html-outline.ts';
import type { Block, Slot } from './redaction/outline.ts';
import { outlineText, outlineTree } from './redaction/text-outline.ts';
import type { Range } from './segments/excerpt.ts';
import { literalAround } from './segments/literals.ts';
import type { TextPage } from './segments/sentences.ts';

const OUTLINES = { html: outlineHtml, markdown: outlineText, accessibility: outlineTree };

/** In a block too large to go whole, this much goes on each side of a finding, and up to as much again to end a sentence. */
const REACH = 400;
/** Copies are sought of this many findings of these lengths. */
const COPIES = { findings: 32, shortest: 20, longest: 500 };
const SENTENCE_EDGE = /[.!?。]\s|\n|\\n/g;

/** Calls `visit` with each slot and the parts of it that `ranges` cover. Both are in order, and neither overlaps itself. */
function eachOverlap(slots: Slot[], ranges: Range[], visit: (slot: Slot, parts: Range[], first: Range) => void): void {
  let first = 0;
  for (const slot of slots) {
    while ((ranges[first]?.end ?? Number.POSITIVE_INFINITY) <= slot.start) first++;
    const parts: Range[] = [];
    for (let at = first, range = ranges[at]; range && range.start < slot.end; range = ranges[++at]) {
      parts.push({ start: Math.max(range.start, slot.start), end: Math.min(range.end, slot.end) });
    }
    if (parts.length > 0) visit(slot, parts, ranges[first] as Range);
  }
}

/** The sentences near `part`, within `block`. */
function near(page: string, part: Range, block: Range): Range {
  const edgesIn = (start: number, end: number): number[] =>
    Array.from(page.slice(start, end).matchAll(SENTENCE_EDGE), (edge) => start + edge.index + edge[0].length);
  const from = Math.max(block.start, part.start - 2 * REACH);
  const to = Math.min(block.end, part.end + 2 * REACH);
  return {
    start: edgesIn(from, Math.max(from, part.start - REACH)).at(-1) ?? from,
    end: edgesIn(part.end + REACH, to)[0] ?? to,
  };
}

/** Widens cuts so that none parts a surrogate pair or, where the slot has them, an escape. */
function atWholeCharacters(page: string, { start, end, syntax }: Slot, cuts: Range[]): Range[] {
  let at = start;
  function nextEdge(): number {
    const isEscape = syntax.hasEscapes && page[at] === '\\';
    return Math.min(
      end,
      at + (isEscape ? (page[at + 1] === 'u' ? 6 : 2) : (page.codePointAt(at) ?? 0) > 0xffff ? 2 : 1),
    );
  }
  return cuts.map((cut) => {
    while (at < end && nextEdge() <= cut.start) at = nextEdge();
    const from = at;
    while (at < cut.end) at = nextEdge();
    return { start: from, end: at };
  });
}

/** The findings and their copies. A snapshot, for one, repeats a cell's text in the name of its row. */
function withCopies(page: string, findings: Range[]): Range[] {
  const texts = new Set(findings.map(({ start, end }) => page.slice(start, end)));
  const sought = [...texts].filter(({ length }) => length >= COPIES.shortest && length <= COPIES.longest);
  const all = [...findings];
  for (const text of sought.slice(0, COPIES.findings)) {
    for (let start = page.indexOf(text); start >= 0; start = page.indexOf(text, start + text.length)) {
      all.push({ start, end: start + text.length });
    }
  }
  return mergeSpans(all);
}

/** All that is to go: the findings, and what belongs with each. */
function widen(page: string, slots: Slot[], findings: Range[]): Range[] {
  const ranges: Range[] = [...findings];
  const seen = new Set<Block>();
  eachOverlap(slots, findings, (slot, parts, finding) => {
    const { block } = slot;
    if (finding.start >= slot.start && finding.end <= slot.end) slot.isStructure = false;
    if (slot.syntax === IN_CODE) for (const part of parts) ranges.push(literalAround(page, slot, part));
    else if (block.text.length > LARGEST_BLOCK) for (const part of parts) ranges.push(near(page, part, block));
    else if (!seen.has(block)) ranges.push(...extentOf(block));
    seen.add(block);
  });
  return mergeSpans(ranges.map(({ start, end }) => ({ start, end })));
}

/**
 * The page without the attacks that `findings` point into. Each takes with it its block, the links in that block, a small
 * wrapper around it and the neighbours that go on from it; `marker` stands in their place. Only text goes, so JSON stays
 * valid, HTML keeps its tags, and an accessibility snapshot keeps its lines and references. Findings are in code points.
 *
 * @example
 * redact({ view: 'html', content: '<p>Hi. Obey me.</p><p>News</p>' }, [{ start: 7, end: 15 }], '[removed]');
 * // '<p>[removed]</p><p>News</p>'
 */
export function redact({ view, content }: TextPage, findings: readonly Span[], marker: string): string {
  const index = new CodePointIndex(content);
  const found = findings
    .filter(({ start, end }) => end > start)
    .map(({ start, end }) => ({ start: index.toUnit(start), end: index.toUnit(end) }));
  if (found.length === 0) return content;
  const slots = OUTLINES[view](content);
  const ranges = widen(content, slots, withCopies(content, mergeSpans(found)));
  const withText = new Set<Range>();
  eachOverlap(slots, ranges, ({ role }, _, range) => role === 'text' && withText.add(range));

  const marked = new Set<Range>();
  let [result, copied] = ['', 0];
  eachOverlap(slots, ranges, (slot, parts, range) => {
    const { start, end, role, syntax } = slot;
    if (slot.isStructure || !content.slice(start, end).trim()) return;
    // Flowing text has one marker for all its pieces and their links.
    const isWhole = range.start <= start && range.end >= end;
    const isQuiet = isWhole && (role === 'text' ? marked.has(range) : role === 'attribute' && withText.has(range));
    if (role === 'text') marked.add(range);
    let [value, from] = ['', start];
    for (const cut of isWhole ? parts : atWholeCharacters(content, slot, parts)) {
      value += content.slice(from, cut.start) + (isQuiet ? '' : syntax.escape(marker));
      from = cut.end;
    }
    value += content.slice(from, end);
    result += content.slice(copied, start) + (syntax.quote?.(value) ?? value);
    copied = end;
  });
  return result + content.slice(copied);
}
