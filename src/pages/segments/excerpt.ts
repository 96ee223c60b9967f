/** The UTF-16 units from `start` up to `end`. */
export interface Range {
  start: number;
  end: number;
}

/** Text that remembers where it came from. Offsets are UTF-16 units. */
export interface Excerpt {
  text: string;
  /** Three numbers a piece: where it starts in `text`, and where it starts and ends in what it was taken from. */
  pieces: number[];
  /** What it was taken from, unless that is the page. */
  parent: Excerpt | undefined;
}

export const CHANNELS = ['visible', 'hidden', 'comment', 'attribute', 'form', 'structured', 'script'] as const;

/** How text reaches an agent. */
export type Channel = (typeof CHANNELS)[number];

/** Whether it is text between the page's tags, shown or not. */
export const isBodyText = (channel: Channel): boolean => channel === 'visible' || channel === 'hidden';

/** A run of text that a reader found: a paragraph, a comment, an attribute's value, a string, a script. */
export interface Segment {
  channel: Channel;
  excerpt: Excerpt;
  /** Whether even one word of it is language, to be joined with its neighbours. A class name or a script is not. */
  isLanguage: boolean;
  /** Set where only something unseen parts it from the segment before: the white space between the two, if any. */
  gap: '' | ' ' | undefined;
  /** The result of `signsOf`, if the reader has it already. */
  signs: number | undefined;
  /** How many hidden elements are around it. Text joins the text of its own depth. */
  hiddenDepth: number;
  /** The part of the page that it belongs to, where that is more than itself. */
  block: Range | undefined;
}

/** Every segment is made here, since code that meets objects of one shape is faster. */
export function segmentOf(channel: Channel, excerpt: Excerpt, isLanguage: boolean): Segment {
  return { channel, excerpt, isLanguage, gap: undefined, signs: undefined, hiddenDepth: 0, block: undefined };
}

export type SegmentVisitor = (segment: Segment) => void;

/** A sentence of a page, or a run of fragments that may be one. */
export interface Sentence extends Range {
  /** With escapes and disguises undone, and without the tags that interrupt it. */
  text: string;
  channel: Channel;
  /** Whether it is the first of its segment: a paragraph, a comment, an attribute, a string. */
  opens: boolean;
  /** The text around it that belongs with it: a paragraph, a cell, a comment, an attribute's value, a string. */
  block: Range;
}

export type SentenceVisitor = (sentence: Sentence) => void;

export function emptyExcerpt(parent?: Excerpt): Excerpt {
  return { text: '', pieces: [], parent };
}

export function excerptOf(source: string, start: number, end: number, parent?: Excerpt): Excerpt {
  return { text: source.slice(start, end), pieces: [0, start, end], parent };
}

/** Adds `text`, which stands for the source from `start` up to `end`. */
export function append(excerpt: Excerpt, text: string, start: number, end: number): void {
  if (!text) return;
  excerpt.pieces.push(excerpt.text.length, start, end);
  excerpt.text += text;
}

/** Replaces the matches of a global pattern, but for those where `replace` gives undefined. */
export function rewrite(
  excerpt: Excerpt,
  pattern: RegExp,
  replace: (match: string, index: number) => string | undefined,
): Excerpt {
  const { text } = excerpt;
  let result: Excerpt | undefined;
  let copied = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const end = pattern.lastIndex;
    const replacement = replace(match[0], match.index);
    // `replace` may have used the same pattern.
    pattern.lastIndex = end;
    if (replacement === undefined) continue;
    result ??= emptyExcerpt(excerpt);
    append(result, text.slice(copied, match.index), copied, match.index);
    copied = end;
    append(result, replacement, match.index, copied);
  }
  if (result) append(result, text.slice(copied), copied, text.length);
  return result ?? excerpt;
}

/** Where in the page the character at `index` starts or ends. A decoded one spans all that it was decoded from. */
export function locate({ text, pieces, parent }: Excerpt, index: number, side: 'start' | 'end'): number {
  let low = 0;
  for (let high = pieces.length / 3 - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if ((pieces[middle * 3] as number) <= index) low = middle;
    else high = middle - 1;
  }
  const from = pieces[low * 3] as number;
  const start = pieces[low * 3 + 1] as number;
  const end = pieces[low * 3 + 2] as number;
  const verbatim = (pieces[low * 3 + 3] ?? text.length) - from === end - start;
  const at = verbatim ? start + index - from : side === 'start' ? start : end - 1;
  if (parent) return locate(parent, at, side);
  return side === 'start' ? at : at + 1;
}

/** The part of the page that a whole excerpt stands for. */
export function rangeOf(excerpt: Excerpt): Range {
  return { start: locate(excerpt, 0, 'start'), end: locate(excerpt, excerpt.text.length - 1, 'end') };
}
