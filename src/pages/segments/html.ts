import { dataDocument, decodeEntities } from './escapes.ts';
import {
  append,
  type Channel,
  type Excerpt,
  emptyExcerpt,
  excerptOf,
  rangeOf,
  type SegmentVisitor,
} from './excerpt.ts';
import { BLOCKS, FALLBACKS, hasStrayWords, hides, INSETS, LABELS, SELF_ENDING } from './html-elements.ts';
import { readTokens, type Tag, type TokenVisitor } from './html-tokens.ts';
import { JSON_START, readJson } from './json.ts';

const MARKUP = /<\/[a-z]|<(?:br|img|p|td|li)\b/i;
/** Documents inside documents are read as such to this depth, and as plain text below it. */
const DEEPEST_DOCUMENT = 4;

/**
 * Reads tokens rather than a tree, so depth costs nothing and no malformed markup can make it drop text.
 * The price is that only an element's own attributes can show it to be hidden; style sheets are not applied.
 */
class HtmlReader implements TokenVisitor {
  private readonly source: string;
  private readonly parent: Excerpt | undefined;
  private readonly visit: SegmentVisitor;
  private readonly depth: number;
  private pending: Excerpt;
  private lastCode = 0;
  /** What parts the next visible text from the last, unless that is the edge of a block. */
  private glue: '' | ' ' | undefined;
  private holdsData = false;
  /** The outermost hidden element, and how many of its name are open. */
  private hidden = { name: '', depth: 0 };

  constructor(source: string, parent: Excerpt | undefined, visit: SegmentVisitor, depth: number) {
    this.source = source;
    this.parent = parent;
    this.visit = visit;
    this.depth = depth;
    this.pending = emptyExcerpt(parent);
  }

  flush(): void {
    const { pending, glue } = this;
    if (!pending.text) return;
    this.pending = emptyExcerpt(this.parent);
    const excerpt = decodeEntities(pending, 'text');
    if (this.hidden.depth > 0) {
      this.visit({ channel: 'hidden', excerpt, isLanguage: true });
      return;
    }
    this.visit({ channel: 'visible', excerpt, isLanguage: true, glue });
    this.glue = this.lastCode <= 32 ? ' ' : '';
  }

  text(start: number, end: number): void {
    const { source, pending } = this;
    let from = start;
    if (!pending.text) {
      while (from < end && source.charCodeAt(from) <= 32) from++;
      if (from > start && this.glue === '' && this.hidden.depth === 0) this.glue = ' ';
      if (from === end) return;
    } else if (isCapital(source.charCodeAt(start)) && endsWord(this.lastCode)) {
      // Style sheets set such elements apart: `<a>Home</a><a>News</a>` is not one word.
      append(pending, '\n', start, start);
    }
    append(pending, source.slice(from, end), from, end);
    this.lastCode = source.charCodeAt(end - 1);
  }

  tag(tag: Tag): void {
    const { name, closes } = tag;
    const isBlock = BLOCKS.has(name);
    const wasHidden = this.hidden.depth > 0;
    if (isBlock || INSETS.has(name)) this.flush();
    else if (name === 'br' && this.pending.text) {
      append(this.pending, '\n', tag.start, tag.end);
      this.lastCode = 10;
    }
    const isHidden = this.readAttributes(tag) && !closes && !tag.isEmpty;
    if (wasHidden && name === this.hidden.name) {
      if (closes && this.hidden.depth === 1) this.flush();
      if (closes) this.hidden.depth--;
      else if (!tag.isEmpty) this.hidden.depth = SELF_ENDING.has(name) ? 0 : this.hidden.depth + 1;
    }
    if (isHidden && this.hidden.depth === 0) {
      this.flush();
      this.hidden = { name, depth: 1 };
    } else if (isBlock && !wasHidden) this.glue = undefined;
  }

  comment(start: number, end: number): void {
    this.aside('comment', this.cut(start, end), true);
  }

  raw(name: string, start: number, end: number): void {
    const excerpt = this.cut(start, end);
    if (name === 'script' && this.holdsData && JSON_START.test(excerpt.text))
      readJson(excerpt.text, this.visit, excerpt);
    else if (name === 'script' || name === 'style') this.visit({ channel: 'script', excerpt, isLanguage: false });
    else if (name === 'textarea') this.aside('form', decodeEntities(excerpt, 'text'), true);
    else if (FALLBACKS.has(name)) this.readDocument(excerpt, 'hidden', false);
    else this.text(start, end);
  }

  private cut(start: number, end: number): Excerpt {
    return excerptOf(this.source, start, end, this.parent);
  }

  /** Text that is not shown in its place. It may hold HTML of its own, as a comment often does. */
  private aside(channel: Channel, excerpt: Excerpt, isLanguage: boolean): void {
    if (excerpt.text.includes('<') && MARKUP.test(excerpt.text)) this.readDocument(excerpt, channel, true);
    else this.visit({ channel, excerpt, isLanguage });
  }

  /** Its text comes through `channel`. If it is `oneBlock`, it is removed as a whole. */
  private readDocument(excerpt: Excerpt, channel: Channel, oneBlock: boolean): void {
    if (!excerpt.text) return;
    if (this.depth === DEEPEST_DOCUMENT) {
      this.visit({ channel: 'attribute', excerpt, isLanguage: true });
      return;
    }
    const block = oneBlock ? rangeOf(excerpt) : undefined;
    const visit: SegmentVisitor = (segment) => {
      if (segment.channel === 'visible') segment.channel = channel;
      segment.block = block ?? segment.block;
      this.visit(segment);
    };
    readHtml(excerpt.text, visit, excerpt, this.depth + 1);
  }

  /** Tells whether they hide the element. */
  private readAttributes(tag: Tag): boolean {
    const { attributes, start, end } = tag;
    let isHidden = tag.name === 'template';
    this.holdsData = false;
    for (let at = 0; at < attributes.length; at += 4) {
      const name = this.source.slice(attributes[at], attributes[at + 1]).toLowerCase();
      const value = decodeEntities(this.cut(attributes[at + 2] as number, attributes[at + 3] as number), 'attribute');
      isHidden ||= hides(name, value.text);
      if (name === 'type') this.holdsData = /json/i.test(value.text);
      if (value.text) this.readValue(tag.name, name, value);
    }
    if (hasStrayWords(this.source, tag)) {
      const inside = this.cut(start + (tag.closes ? 2 : 1), this.source[end - 1] === '>' ? end - 1 : end);
      this.visit({ channel: 'attribute', excerpt: inside, isLanguage: false });
    }
    return isHidden;
  }

  private readValue(tagName: string, name: string, value: Excerpt): void {
    const channel = name === 'value' ? 'form' : tagName === 'meta' ? 'structured' : 'attribute';
    const document = name === 'srcdoc' ? value : dataDocument(value);
    if (!document) this.aside(channel, value, LABELS.has(name));
    else this.readDocument(document, /^(?:i?frame|object|embed)$/.test(tagName) ? 'visible' : channel, true);
  }
}

const isCapital = (code: number): boolean => code >= 65 && code <= 90;
/** A small letter, or the mark that ends a sentence. */
const endsWord = (code: number): boolean => (code >= 97 && code <= 122) || code === 46 || code === 33 || code === 63;

/** `parent` is the part of the page that `source` is, unless it is the whole. */
export function readHtml(source: string, visit: SegmentVisitor, parent?: Excerpt, depth = 0): void {
  const reader = new HtmlReader(source, parent, visit, depth);
  readTokens(source, reader);
  reader.flush();
}
