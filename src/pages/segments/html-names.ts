import { setOf } from './words.ts';

/** These end a segment. Text is joined across every other tag, unknown ones included, as a browser joins it. */
export const BLOCKS = setOf(
  'address article aside blockquote caption center dd desc details dialog div dl dt fieldset figcaption figure ' +
    'footer form h1 h2 h3 h4 h5 h6 header hr legend li listing main menu nav ol option p plaintext pre section ' +
    'summary table td text th title tr ul xmp',
);
/** These end a segment too, but a browser shows no break at them. */
const CONTAINERS = setOf('body button head html iframe label select svg textarea');
/** Attributes that are written for people, however short they are. */
const LABELS = setOf('alt aria-label placeholder title value');
/** Attributes that matter whatever their value holds. */
export const NOTABLE_ATTRIBUTES = [...LABELS, 'hidden', 'style', 'type'];
export const HIDING_CLASSES = setOf('d-none hidden screen-reader-text sr-only visually-hidden visuallyhidden');
const VOID = setOf('area base br col embed hr img input link meta param source track wbr');
const RAW_ENDS = new Map(
  'iframe noembed noframes noscript style textarea title xmp'
    .split(' ')
    .map((name) => [name, new RegExp(`</${name}[\\t\\n\\f\\r />]`, 'gi')]),
);

/** The name of a tag or of an attribute, with what follows from it. */
export interface Name {
  /** In lower case. */
  text: string;
  isBlock: boolean;
  isContainer: boolean;
  isVoid: boolean;
  isDrawing: boolean;
  isLabel: boolean;
  /** For an element that holds no tags, what ends it. */
  rawEnd: RegExp | undefined;
}

function describe(text: string): Name {
  return {
    text,
    isBlock: BLOCKS.has(text),
    isContainer: CONTAINERS.has(text),
    isVoid: VOID.has(text),
    isDrawing: text === 'svg' || text === 'math',
    isLabel: LABELS.has(text),
    rawEnd: RAW_ENDS.get(text),
  };
}

/** A longer slice would keep its whole page in memory. */
const LONGEST_KEPT = 12;
const recentNames = new Array<Name>(1024).fill(describe(''));

/** A page has few names, so most are found again without making a string. */
export function nameAt(source: string, start: number, end: number): Name {
  const slot = (source.charCodeAt(start) * 97 + source.charCodeAt(end - 1) * 13 + end - start) & 1023;
  const recent = recentNames[slot] as Name;
  const { text } = recent;
  let same = text.length === end - start;
  for (let at = 0; same && at < text.length; at++) same = text.charCodeAt(at) === source.charCodeAt(start + at);
  if (same) return recent;
  const name = describe(source.slice(start, end).toLowerCase());
  if (end - start <= LONGEST_KEPT) recentNames[slot] = name;
  return name;
}
