import { escapeAttribute, escapeComment, escapeText } from '../escape.ts';
import type { Range } from '../segments/excerpt.ts';
import { FALLBACKS, hasStrayWords, hides, isOddName, SELF_ENDING } from '../segments/html-elements.ts';
import type { Tag } from '../segments/html-lexer.ts';
import { readTokens, type TokenVisitor } from '../segments/html-tokens.ts';
import { JSON_START } from '../segments/json.ts';
import { isProse } from '../segments/split.ts';
import { setOf } from '../segments/words.ts';
import { type Block, IN_STRING, link, outlineJson, type Slot, type Syntax, type Wrapper } from './outline.ts';

const IN_TEXT: Syntax = { escape: escapeText };
const IN_COMMENT: Syntax = { escape: escapeComment };
const IN_VALUE: Syntax = { escape: (marker) => escapeAttribute(marker).replaceAll("'", '&#39;') };
const IN_BARE_VALUE: Syntax = { ...IN_VALUE, quote: (value) => `"${value.replaceAll('"', '&quot;')}"` };
const IN_TAG: Syntax = { escape: () => '' };
/** Its block is found when it is needed, since code has no outline. */
export const IN_CODE: Syntax = { ...IN_STRING };

const PAGE_LEVEL = setOf('article body head html main table tbody');
const UNITS = setOf('blockquote p');
const STRUCTURE = setOf('class colspan dir for height hidden id lang name rel role rowspan style type width');

interface Element extends Wrapper {
  name: string;
  /** How much text came before it. */
  sizeBefore: number;
  /** Whether it or an element around it is hidden. */
  isHidden: boolean;
}

/** Follows elements as far as their tags nest. One that is left open ends with the element around it. */
class HtmlOutline implements TokenVisitor {
  readonly slots: Slot[] = [];
  private readonly page: string;
  private readonly open: Element[] = [];
  private readonly openByName = new Map<string, number>();
  /** Where the markup that is being read starts: after `<noscript>` and its like, or at 0. */
  private offset = 0;
  private size = 0;
  private flow: Block | undefined;
  private flowStart = 0;
  private lastFlow: Block | undefined;
  private lastComment: Block | undefined;

  constructor(page: string) {
    this.page = page;
  }

  text(from: number, to: number): void {
    const [start, end] = [from + this.offset, to + this.offset];
    const text = this.page.slice(start, end);
    if (!this.flow && !text.trim()) return;
    this.flow ??= link(this.lastFlow, { start: this.flowStart, end, text: '', wrapper: this.open.at(-1) });
    const added = text.replace(/\s+/g, ' ');
    this.flow.text += added;
    this.size += added.length;
    this.slots.push({ start, end, block: this.flow, syntax: IN_TEXT, role: 'text' });
  }

  tag(tag: Tag): void {
    const { name, attributes, closes, isEmpty } = tag;
    const range = { start: tag.start + this.offset, end: tag.end + this.offset };
    const values = Array.from({ length: attributes.length / 4 }, (_, index) => {
      const [from, to, start, end] = attributes.slice(4 * index, 4 * index + 4).map((at) => at + this.offset) as [
        number,
        number,
        number,
        number,
      ];
      return { name: this.page.slice(from, to).toLowerCase(), start, end, text: this.page.slice(start, end) };
    });
    const isHidden = name === 'template' || FALLBACKS.has(name) || values.some(({ name, text }) => hides(name, text));
    if (tag.traits.isBlock || (isHidden && !isEmpty)) this.endFlow(range);
    if (closes || (SELF_ENDING.has(name) && this.open.at(-1)?.name === name))
      this.close(name, closes ? range : { ...range, end: range.start });
    if (!closes && !isEmpty) this.push(name, range, isHidden);

    if (hasStrayWords(this.offset ? this.page.slice(this.offset) : this.page, tag)) {
      const afterName = range.start + name.length + (closes ? 2 : 1);
      const inside = { start: afterName, end: range.end - Number(this.page[range.end - 1] === '>') };
      this.addAlone(isOddName(name) ? range : inside, IN_TAG);
      return;
    }
    // A link's address goes with its other attributes.
    const shared = values.some((value) => value.name === 'href') ? { ...range, text: '' } : undefined;
    for (const { name, start, end, text } of values.filter((value) => value.text)) {
      const syntax = /["']/.test(this.page[start - 1] as string) ? IN_VALUE : IN_BARE_VALUE;
      const isStructure = STRUCTURE.has(name) && !isProse(text);
      this.slots.push({ start, end, block: shared ?? { start, end, text }, syntax, role: 'attribute', isStructure });
    }
  }

  comment(from: number, to: number): void {
    const block = this.addAlone({ start: from + this.offset, end: to + this.offset }, IN_COMMENT);
    const last = this.lastComment;
    if (last && /^--!?>\s*<!--$/.test(this.page.slice(last.end, block.start))) {
      last.wrapper ??= { start: last.start, end: last.end, size: last.text.length, kind: 'unit' };
      block.wrapper = Object.assign(last.wrapper, { end: block.end, size: last.wrapper.size + block.text.length });
    }
    this.lastComment = block;
  }

  raw(name: string, from: number, to: number): void {
    const range = { start: from + this.offset, end: to + this.offset };
    const content = this.page.slice(range.start, range.end);
    if (FALLBACKS.has(name) && this.offset === 0) {
      this.offset = from;
      readTokens(content, this);
      this.offset = 0;
    } else if (name === 'script' || name === 'style') {
      this.size += content.length;
      if (JSON_START.test(content)) outlineJson(this.page, range, this.slots);
      else this.addAlone(range, IN_CODE);
    } else this.text(from, to);
  }

  end(): void {
    const edge = { start: this.page.length, end: this.page.length };
    this.endFlow(edge);
    while (this.open.length > 0) this.pop(edge.end);
  }

  private addAlone({ start, end }: Range, syntax: Syntax): Block {
    const block = { start, end, text: this.page.slice(start, end) };
    this.slots.push({ start, end, block, syntax });
    return block;
  }

  private endFlow(tag: Range): void {
    if (this.flow) this.flow.end = tag.start;
    this.lastFlow = this.flow ?? this.lastFlow;
    this.flow = undefined;
    this.flowStart = tag.end;
  }

  private push(name: string, { start, end }: Range, hidesItself: boolean): void {
    const parent = this.open.at(-1);
    const isHidden = hidesItself || Boolean(parent?.isHidden);
    const kind = PAGE_LEVEL.has(name) && !isHidden ? 'page' : isHidden || UNITS.has(name) ? 'unit' : 'box';
    this.open.push({ start, end, size: 0, kind, parent, name, sizeBefore: this.size, isHidden });
    this.openByName.set(name, (this.openByName.get(name) ?? 0) + 1);
    if (name === 'h1' && parent?.kind === 'box') parent.kind = 'page';
  }

  private close(name: string, tag: Range): void {
    if (!this.openByName.get(name)) return;
    for (let closed: Element | undefined; closed?.name !== name; ) {
      closed = this.pop(tag.end);
      if (closed.isHidden && !this.open.at(-1)?.isHidden) this.endFlow(tag);
    }
  }

  private pop(end: number): Element {
    const element = this.open.pop() as Element;
    element.end = end;
    element.size = this.size - element.sizeBefore;
    this.openByName.set(element.name, (this.openByName.get(element.name) as number) - 1);
    return element;
  }
}

export function outlineHtml(page: string): Slot[] {
  const outline = new HtmlOutline(page);
  readTokens(page, outline);
  outline.end();
  return outline.slots;
}
