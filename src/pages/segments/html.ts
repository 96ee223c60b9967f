import { dataDocument, decodeEntities } from './escapes.ts';
import {
  append,
  type Channel,
  type Excerpt,
  emptyExcerpt,
  excerptOf,
  rangeOf,
  type SegmentVisitor,
  segmentOf,
} from './excerpt.ts';
import { FALLBACKS, hasStrayWords, hides, SELF_ENDING } from './html-elements.ts';
import type { Tag } from './html-lexer.ts';
import { nameAt } from './html-names.ts';
import { readTokens, type TokenVisitor } from './html-tokens.ts';
import { JSON_START, readJson } from './json.ts';
import { SIGN, SIGNS_OF_PROSE, signsOf } from './signs.ts';
import { withFastestLexer } from './simd-lexer.ts';
import { isProse } from './split.ts';

const ONLY_SPACED = SIGN.space | SIGN.words;
const FRAME = /^(?:i?frame|object|embed)$/;
const MARKUP = /<\/[a-z]|<(?:br|img|p|td|li)\b/i;
/** Documents inside documents are read as such to this depth, and as plain text below it. */
const DEEPEST_DOCUMENT = 4;
/** Hidden elements inside hidden elements are kept apart to this depth. */
const MOST_LAYERS = 8;

interface Layer {
  name: string;
  /** How many elements of that name are open in it. */
  depth: number;
  /** What parts its next text from its last, unless that is the edge of a block. */
  gap?: '' | ' ';
}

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
  private holdsData = false;
  /** Class lists that say nothing, and whether each hides its element. Most recur. */
  private readonly plainClasses = new Map<string, boolean>();
  /** The page, then each open element that hides its content. A style sheet may show any of them after all. */
  private readonly layers: Layer[] = [{ name: '', depth: 1 }];

  constructor(source: string, parent: Excerpt | undefined, visit: SegmentVisitor, depth: number) {
    this.source = source;
    this.parent = parent;
    this.visit = visit;
    this.depth = depth;
    this.pending = emptyExcerpt(parent);
  }

  private get layer(): Layer {
    return this.layers[this.layers.length - 1] as Layer;
  }

  flush(): void {
    const { pending, layer } = this;
    if (pending.pieces.length === 0) return;
    this.pending = emptyExcerpt(this.parent);
    const hiddenDepth = this.layers.length - 1;
    const excerpt = decodeEntities(pending, 'text');
    const segment = segmentOf(hiddenDepth ? 'hidden' : 'visible', excerpt, true);
    segment.gap = layer.gap;
    segment.hiddenDepth = hiddenDepth;
    this.visit(segment);
    layer.gap = excerpt.text.charCodeAt(excerpt.text.length - 1) <= 32 ? ' ' : '';
  }

  text(start: number, end: number): void {
    const { source, pending } = this;
    let from = start;
    if (pending.pieces.length === 0) {
      while (from < end && source.charCodeAt(from) <= 32) from++;
      if (from > start && this.layer.gap === '') this.layer.gap = ' ';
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
    const { isBlock, isContainer } = tag.traits;
    if (isBlock || isContainer) this.flush();
    else if (name === 'br') {
      if (this.pending.text) append(this.pending, '\n', tag.start, tag.end);
      else this.layer.gap = undefined;
      this.lastCode = 10;
    }
    const isHidden = this.readAttributes(tag) && !closes && !tag.isEmpty;
    const opensLayer = isHidden && this.layers.length <= MOST_LAYERS;
    const endsLayer = this.layers.length > 1 && (!opensLayer || SELF_ENDING.has(name)) && this.followLayers(tag);
    if (opensLayer) {
      this.flush();
      this.layers.push({ name, depth: 1 });
    } else if (isBlock && !(closes && endsLayer)) this.layer.gap = undefined;
  }

  /** Tells whether the tag ends a hidden element. */
  private followLayers({ name, closes, isEmpty }: Tag): boolean {
    const index = this.layers.findLastIndex((layer) => layer.name === name);
    if (index < 0 || (isEmpty && !closes)) return false;
    const layer = this.layers[index] as Layer;
    layer.depth += closes || SELF_ENDING.has(name) ? -1 : 1;
    if (layer.depth > 0) return false;
    this.flush();
    this.layers.length = index;
    return true;
  }

  comment(start: number, end: number): void {
    this.aside('comment', this.cut(start, end), true);
  }

  raw(name: string, start: number, end: number, mayBeMarkup = false): void {
    const excerpt = this.cut(start, end);
    if (mayBeMarkup && !FALLBACKS.has(name) && /<[a-z/!]/i.test(excerpt.text))
      this.readDocument(excerpt, 'visible', false);
    if (name === 'script' && this.holdsData && JSON_START.test(excerpt.text))
      readJson(excerpt.text, this.visit, excerpt);
    else if (name === 'script' || name === 'style') this.visit(segmentOf('script', excerpt, false));
    else if (name === 'textarea') this.aside('form', decodeEntities(excerpt, 'text'), true);
    else if (!FALLBACKS.has(name)) this.text(start, end);
    else this.readDocument(excerpt, 'hidden', false);
  }

  private cut(start: number, end: number): Excerpt {
    return excerptOf(this.source, start, end, this.parent);
  }

  /** Text that is not shown in its place. It may hold HTML of its own, as a comment often does. */
  private aside(channel: Channel, excerpt: Excerpt, isLanguage: boolean, signs = signsOf(excerpt.text)): void {
    if (signs & SIGN.tag && MARKUP.test(excerpt.text)) {
      this.readDocument(excerpt, channel, true);
      return;
    }
    const segment = segmentOf(channel, excerpt, isLanguage);
    segment.signs = signs;
    this.visit(segment);
  }

  /** Its text comes through `channel`. If it is `oneBlock`, it is removed as a whole. */
  private readDocument(excerpt: Excerpt, channel: Channel, oneBlock: boolean): void {
    if (!excerpt.text) return;
    if (this.depth === DEEPEST_DOCUMENT) {
      this.visit(segmentOf('attribute', excerpt, true));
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
    for (let at = 0; at < attributes.length; at += 4) if (this.readAttribute(tag, at)) isHidden = true;
    if (hasStrayWords(this.source, tag)) {
      const inside = this.cut(start + (tag.closes ? 2 : 1), this.source[end - 1] === '>' ? end - 1 : end);
      this.visit(segmentOf('attribute', inside, false));
    }
    return isHidden;
  }

  /** Reads the one at `at` in the tag's `attributes`, and tells whether it hides the element. */
  private readAttribute({ name: tagName, attributes, signs: signsOfValues }: Tag, at: number): boolean {
    const { text: name, isLabel } = nameAt(this.source, attributes[at] as number, attributes[at + 1] as number);
    const start = attributes[at + 2] as number;
    const end = attributes[at + 3] as number;
    const text = this.source.slice(start, end);
    if (tagName === 'script' && name === 'type') this.holdsData = /json/i.test(text);
    const known = name === 'class' ? this.plainClasses.get(text) : undefined;
    if (known !== undefined) return known;
    const signs = signsOfValues[at / 4] ?? signsOf(text);
    const saysNothing =
      (signs & SIGNS_OF_PROSE) === 0 || (name === 'class' && (signs & ~SIGN.hiding) === ONLY_SPACED && !isProse(text));
    if (!text || (saysNothing && !isLabel && !(signs & SIGN.tag))) {
      const isHidden = hides(name, text);
      if (name === 'class') this.plainClasses.set(text, isHidden);
      return isHidden;
    }
    const value = decodeEntities({ text, pieces: [0, start, end], parent: this.parent }, 'attribute');
    const channel = name === 'value' ? 'form' : tagName === 'meta' ? 'structured' : 'attribute';
    const document = name === 'srcdoc' ? value : dataDocument(value);
    if (document) this.readDocument(document, FRAME.test(tagName) ? 'visible' : channel, true);
    else this.aside(channel, value, isLabel, value.text === text ? signs : undefined);
    return hides(name, value.text);
  }
}

const isCapital = (code: number): boolean => code >= 65 && code <= 90;
/** A small letter, or the mark that ends a sentence. */
const endsWord = (code: number): boolean => (code >= 97 && code <= 122) || code === 46 || code === 33 || code === 63;

/** `parent` is the part of the page that `source` is, unless it is the whole. */
export function readHtml(source: string, visit: SegmentVisitor, parent?: Excerpt, depth = 0): void {
  const reader = new HtmlReader(source, parent, visit, depth);
  withFastestLexer(source, (lexer) => readTokens(source, reader, lexer));
  reader.flush();
}
