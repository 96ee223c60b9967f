import type { Tag } from './html-lexer.ts';
import { HIDING_CLASSES } from './html-names.ts';
import { setOf } from './words.ts';

/** A second one of these closes the first. */
export const SELF_ENDING = setOf('dd dt li option p td th tr');
/** A browser takes their content for text and shows none of it. Other readers take it for HTML. */
export const FALLBACKS = setOf('iframe noembed noframes noscript');
const FLAGS = setOf(
  'allowfullscreen async autoplay checked controls crossorigin defer disabled itemscope loop muted required selected',
);

const HIDING_STYLE =
  /display: *none|visibility: *hidden|(?:opacity|font-size|(?<!-)(?:height|width)): *0(?![.\d])|(?:left|top|indent): *-\d{3}/i;
const HIDING_CLASS = new RegExp(`(?:^| )(?:${[...HIDING_CLASSES].join('|')})(?: |$)`);
/** A longer name of a tag or an attribute may be words. */
const LONGEST_NAME = 24;
const DATA_NAME = /^data(?:-\w{1,16}){1,4}$/;

/** Whether an attribute keeps its element from being shown. */
export function hides(name: string, value: string): boolean {
  if (name === 'class') return HIDING_CLASS.test(value);
  return name === 'style' ? HIDING_STYLE.test(value) : name === 'hidden';
}

/** Whether the name of a tag may be words, as no real one is. */
export function isOddName(name: string): boolean {
  return name.length > LONGEST_NAME || name.charCodeAt(name.length - 1) > 127;
}

/** A browser drops the words of `</p do this now>`, but a model that is given the source reads them. */
export function hasStrayWords(source: string, { name: tagName, attributes }: Tag): boolean {
  let words = 0;
  for (let at = 0; at < attributes.length; at += 4) {
    const start = attributes[at] as number;
    const end = attributes[at + 1] as number;
    const isOdd = end - start > LONGEST_NAME || source.charCodeAt(start) > 0xdff;
    if (!isOdd && attributes[at + 2] !== attributes[at + 3]) continue;
    const name = source.slice(start, end);
    if (!FLAGS.has(name) && !DATA_NAME.test(name)) words += isOdd ? 2 : 1;
  }
  return words >= 2 || isOddName(tagName);
}
