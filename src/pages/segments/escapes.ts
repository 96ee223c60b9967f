import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { type Excerpt, rewrite } from './excerpt.ts';

// Every repetition is bounded or over a single class, which keeps matching linear and off the stack.
const ENTITY = /&(?:#x[\da-f]+|#\d+|[a-z\d]{2,32})[;=]?/gi;
const ESCAPE = /\\(?:u[\da-f]{4}|u\{0{0,4}[\da-f]{1,5}\}|x[\da-f]{2}|[nrt!-/:-@[-`{-~])|&(?:amp;){0,20}#?\w{1,31};/gi;
const PERCENT_ESCAPES = /(?:%[\da-f]{2}){1,900}/gi;

/** Decodes character references as a browser does. */
export function decodeEntities(excerpt: Excerpt, place: 'text' | 'attribute'): Excerpt {
  if (!excerpt.text.includes('&')) return excerpt;
  const decode = place === 'text' ? decodeHTML : decodeHTMLAttribute;
  return rewrite(excerpt, ENTITY, (entity) => {
    const decoded = decode(entity);
    return decoded === entity ? undefined : decoded;
  });
}

function decodeEscape(sequence: string): string | undefined {
  if (sequence[0] === '&') {
    const decoded = decodeHTML(sequence.replace(/^&(?:amp;)+(?=.)/, '&'));
    return decoded.length > 2 ? undefined : decoded;
  }
  if (sequence.length > 2)
    return String.fromCodePoint(Number.parseInt(sequence.slice(sequence[2] === '{' ? 3 : 2), 16));
  const escaped = sequence[1] as string;
  if ('NRT'.includes(escaped)) return undefined;
  return escaped === 'n' ? '\n' : escaped === 'r' || escaped === 't' ? ' ' : escaped;
}

/** Decodes backslash escapes, and entities that were escaped more than once. */
export function decodeEscapes(excerpt: Excerpt): Excerpt {
  const { text } = excerpt;
  return text.includes('\\') || text.includes('&') ? rewrite(excerpt, ESCAPE, decodeEscape) : excerpt;
}

/** Where the string whose inside starts at `start` has its closing `"`, or the length of `source`. */
export function closingQuote(source: string, start: number): number {
  const { length } = source;
  let at = start;
  while (at < length && source.charCodeAt(at) !== 34) at += source.charCodeAt(at) === 92 ? 2 : 1;
  return Math.min(at, length);
}

const utf8 = new TextDecoder();

/** Bytes are given as a string with a character for each, as `atob` gives them. Those that are no UTF-8 become U+FFFD. */
export function textOfBytes(binary: string): string {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return utf8.decode(bytes);
}

export function bytesOfHex(digits: string): string {
  let binary = '';
  for (let at = 2; at <= digits.length; at += 2)
    binary += String.fromCharCode(Number.parseInt(digits.slice(at - 2, at), 16));
  return binary;
}

/** Takes nothing but the digits of Base64, without padding. */
export const bytesOfBase64 = (digits: string): string => atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
export const textOfBase64 = (digits: string): string => textOfBytes(bytesOfBase64(digits));

export function decodePercents(excerpt: Excerpt): Excerpt {
  if (!excerpt.text.includes('%')) return excerpt;
  return rewrite(excerpt, PERCENT_ESCAPES, (escapes) => {
    const bytes = bytesOfHex(escapes.replaceAll('%', ''));
    const text = /[\x80-\xff]/.test(bytes) ? textOfBytes(bytes) : bytes;
    return text === '\ufffd' ? undefined : text;
  });
}

const DATA_DOCUMENT = /^\s*data:\s*(?:text\/(?:html|xml|plain)|image\/svg|application\/x(?:ht)?ml|(?=[;,]))[^,]*,/i;

/** The page, drawing or text in a `data:` address, if the value is one. */
export function dataDocument(value: Excerpt): Excerpt | undefined {
  if (value.text.charCodeAt(0) > 32 && value.text.charCodeAt(4) !== 58) return undefined;
  const header = DATA_DOCUMENT.exec(value.text)?.[0];
  if (!header) return undefined;
  const { length } = value.text;
  const body = decodePercents({
    text: value.text.slice(header.length),
    pieces: [0, header.length, length],
    parent: value,
  });
  if (!/;\s*base64\s*,$/i.test(header) || /[^A-Za-z\d+/=\s]/.test(body.text)) return body;
  return { text: textOfBase64(body.text.replace(/[=\s]/g, '')), pieces: [0, 0, body.text.length], parent: body };
}
