import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { append, type Channel, type Excerpt, emptyExcerpt, excerptOf, type SegmentVisitor } from './excerpt.ts';

const names = (list: string): Set<string> => new Set(list.split(' '));

/** These end a segment. Text is joined across every other tag, unknown ones included, as a browser joins it. */
const BLOCKS = names(
  'address article aside blockquote body button caption center dd desc details dialog div dl dt fieldset figcaption ' +
    'figure footer form h1 h2 h3 h4 h5 h6 head header hr html iframe label legend li main menu nav noscript ol option ' +
    'p pre script section select style summary svg table td template text textarea th title tr ul',
);
const VOID = names('area base br col embed hr img input link meta param source track wbr');
/** A second one of these closes the first. */
const SELF_ENDING = names('dd dt li option p td th tr');
const NEVER_SHOWN = names('noscript template');

const HIDING_STYLE =
  /display: *none|visibility: *hidden|(?:opacity|font-size|(?<!-)(?:height|width)): *0(?![.\d])|(?:left|top|indent): *-\d{3}/i;
const HIDING_CLASS = /(?:^| )(?:hidden|d-none|sr-only|visually-?hidden|screen-reader-text)(?: |$)/;
/** Markup longer than this between two things that were read may itself be a sentence, as in `</p do this now>`. */
const LONGEST_PLAIN_MARKUP = 24;
const WORDS_IN_MARKUP = /\s[^\s<>=]{1,40}\s+[^\s<>=]{1,40}\s+[^\s<>=]|[\u2e80-\udfff]/;
const LETTER_THEN_CAPITAL = /^[a-z.!?][A-Z]/;

/**
 * Reads tokens rather than a tree, so depth costs nothing and no malformed markup can make it drop text.
 * The price is that only an element's own attributes can show it to be hidden; style sheets are not applied.
 */
class HtmlReader implements TokenizerCallbacks {
  private readonly source: string;
  private readonly parent: Excerpt | undefined;
  private readonly visit: SegmentVisitor;
  private text: Excerpt;
  private value: Excerpt;
  /** The end of the last thing that was read. */
  private readTo = 0;
  private lastCharacter = '';
  private tag = '';
  private attribute = '';
  private hides = false;
  private holdsData = false;
  /** The channel of the script, style sheet or text area that is open. */
  private raw: Channel | undefined;
  /** The outermost hidden element, and how many of its name are open. */
  private hidden = { tag: '', depth: 0 };

  constructor(source: string, parent: Excerpt | undefined, visit: SegmentVisitor) {
    this.source = source;
    this.parent = parent;
    this.visit = visit;
    this.text = emptyExcerpt(parent);
    this.value = emptyExcerpt(parent);
  }

  private flush(): void {
    if (!this.text.text) return;
    this.visit(this.raw ?? (this.hidden.depth > 0 ? 'hidden' : 'visible'), this.text);
    this.text = emptyExcerpt(this.parent);
  }

  private advance(start: number, end: number): void {
    if (start - this.readTo > LONGEST_PLAIN_MARKUP) {
      const markup = excerptOf(this.source, this.readTo, start, this.parent);
      if (WORDS_IN_MARKUP.test(markup.text)) this.visit('attribute', markup);
    }
    this.readTo = end;
  }

  private aside(channel: Channel, start: number, end: number): void {
    this.advance(start, end);
    if (end > start) this.visit(channel, excerptOf(this.source, start, end, this.parent));
  }

  ontext(start: number, end: number): void {
    const afterTag = start > this.readTo;
    this.advance(start, end);
    const text = this.source.slice(start, end);
    if (!this.text.text && !text.trim()) return;
    // Style sheets set such elements apart: `<a>Home</a><a>News</a>` is not one word.
    if (afterTag && LETTER_THEN_CAPITAL.test(this.lastCharacter + text[0])) append(this.text, '\n', start, start);
    append(this.text, text, start, end);
    this.lastCharacter = text[text.length - 1] ?? '';
  }

  ontextentity(codePoint: number, end: number): void {
    const start = this.source.lastIndexOf('&', end - 1);
    this.advance(start, end);
    append(this.text, String.fromCodePoint(codePoint), start, end);
    this.lastCharacter = '';
  }

  onopentagname(start: number, end: number): void {
    this.tag = this.source.slice(start, end).toLowerCase();
    this.hides = NEVER_SHOWN.has(this.tag);
    this.holdsData = false;
    if (BLOCKS.has(this.tag)) this.flush();
    else if (this.tag === 'br' && this.text.text) append(this.text, '\n', start - 1, end);
  }

  onattribname(start: number, end: number): void {
    this.attribute = this.source.slice(start, end).toLowerCase();
  }

  onattribdata(start: number, end: number): void {
    this.advance(start, end);
    append(this.value, this.source.slice(start, end), start, end);
  }

  /** The tokenizer gives no position here, but an entity is the next thing after what was read. */
  onattribentity(codePoint: number): void {
    const start = this.source.indexOf('&', this.readTo);
    const length = /^&#?\w*;?/.exec(this.source.slice(start, start + 40))?.[0].length ?? 1;
    if (start < 0) return;
    this.advance(start, start + length);
    append(this.value, String.fromCodePoint(codePoint), start, start + length);
  }

  onattribend(): void {
    const { attribute, tag, value } = this;
    if (attribute === 'style') this.hides ||= HIDING_STYLE.test(value.text);
    else if (attribute === 'class') this.hides ||= HIDING_CLASS.test(value.text);
    else if (attribute === 'type') this.holdsData = /json/i.test(value.text);
    else this.hides ||= attribute === 'hidden';
    if (!value.text) return;
    this.visit(attribute === 'value' ? 'form' : tag === 'meta' ? 'structured' : 'attribute', value);
    this.value = emptyExcerpt(this.parent);
  }

  onopentagend(): void {
    const { tag, hidden } = this;
    if (tag === 'script' || tag === 'style') this.raw = this.holdsData ? 'structured' : 'script';
    else if (tag === 'textarea') this.raw = 'form';
    if (hidden.depth > 0 && tag === hidden.tag) hidden.depth = SELF_ENDING.has(tag) ? 0 : hidden.depth + 1;
    if (hidden.depth > 0 || !this.hides || VOID.has(tag)) return;
    this.flush();
    this.hidden = { tag, depth: 1 };
  }

  onselfclosingtag(): void {}

  onclosetag(start: number, end: number): void {
    const tag = this.source.slice(start, end).toLowerCase();
    const closesHidden = this.hidden.depth > 0 && tag === this.hidden.tag;
    if (BLOCKS.has(tag) || (closesHidden && this.hidden.depth === 1)) this.flush();
    if (closesHidden) this.hidden.depth--;
    this.raw = undefined;
  }

  oncomment(start: number, end: number, closing: number): void {
    this.aside('comment', start, end - closing);
  }

  oncdata(start: number, end: number, closing: number): void {
    this.aside('comment', start, end - closing);
  }

  ondeclaration(start: number, end: number): void {
    this.aside('comment', start, end);
  }

  onprocessinginstruction(start: number, end: number): void {
    this.aside('comment', start, end);
  }

  onend(): void {
    this.flush();
    this.onattribend();
    this.advance(this.source.length, this.source.length);
  }
}

/** `parent` is the part of the page that `source` is, unless it is the whole. */
export function readHtml(source: string, visit: SegmentVisitor, parent?: Excerpt): void {
  const tokenizer = new Tokenizer({}, new HtmlReader(source, parent, visit));
  tokenizer.write(source);
  tokenizer.end();
}
