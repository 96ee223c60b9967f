/** Finds URLs and mail addresses in text. Where programs would read a spelling differently, it gives every reading. */
import { decodeHTMLStrict } from 'entities/decode';
import { type Address, looksLikeHost, mailAddress, nameAddress, percentDecoded, urlAddress } from './address.ts';

/** How many times an address may be wrapped in another, or encoded. */
const MOST_WRAPPINGS = 8;

/** Not `\s`, which includes U+FEFF: a browser drops that from a host name and reads on. */
const SPACE = String.raw`\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;
const HOST = String.raw`[^${SPACE}\0-$&-,/:-@[-^\x60{-\x7f]`;
const URL_START = [
  `(?:https?|wss?|ftp):(?=[^${SPACE}])`,
  String.raw`(?<![a-z\d+-])[a-z][a-z\d+-]{0,31}://`,
  String.raw`(?<![\w/\\])[/\\]{2,}(?<relative>[^${SPACE}/\\?#]+)`,
  String.raw`(?<!${HOST}|[@/\\])(?<bare>www\.${HOST}+(?!${HOST}|@)|${HOST}+(?=/|[?#]\w|:\d))`,
].join('|');
const WHOLE_HOST = new RegExp(String.raw`^(${HOST}+|\[[\da-f:.]+\])(?::\d*)?(?:$|[/\\?#])`, 'i');
const WHOLE_URL =
  /^(?:(?:https?|wss?|ftp|file|blob|view-source|javascript|vbscript):|data:[\w/+.;=-]*,|[a-z][a-z\d+.-]*:\/\/)/i;
const PICTURE = /^data:image\/(png|jpeg|gif|webp);base64,[\w+/=]*$/i;
const ATTRIBUTE = /\b(?:href|src|action|poster)\s{0,8}=\s{0,8}(?:"([^"]*)"|'([^']*)')|\]\(<([^<>]*)>/gi;
const LOCAL = String.raw`[^${SPACE}\0- "&(),/:-@[-\]{-}]`;
const MAIL = new RegExp(String.raw`(?<!${LOCAL})(${LOCAL}+|")@(?=(${HOST}+|\[[\w:.]+\]))`, 'g');
const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '`': '`', '<': '>', '>': '<', '[': ']', '(': ')' };
const IS_SPACE = new RegExp(`[${SPACE}]`);

export interface FoundAddresses {
  addresses: Address[];
  /** False if an address was wrapped too many times, or there were more than were asked for. */
  complete: boolean;
}

/** The URL that all of `value` spells, with or without a scheme. */
export function wholeUrl(value: string): Address | undefined {
  const text = value.replace(/^[\0- ]+|[\t\n\r]/g, '').trim();
  if (PICTURE.test(text)) return undefined;
  if (WHOLE_URL.test(text)) return urlAddress(text);
  if (/^[/\\]{2}/.test(text)) return urlAddress(`http:${text}`);
  const host = WHOLE_HOST.exec(text)?.[1];
  const isHost = host !== undefined && (looksLikeHost(host) || /^\d{8,10}(:\d+)?\/./.test(text));
  return isHost ? urlAddress(`http://${text}`) : undefined;
}

/** Every address in `value`, and every address inside those, such as where an open redirect leads. */
export function findAddresses(value: string, most: number): FoundAddresses {
  const found = new Map<string, Address>();
  const scanned = new Set<string>();
  let complete = true;

  function add(address: Address | undefined, depth: number): void {
    if (!address || found.has(address.kind + address.key)) return;
    if (found.size >= most) complete = false;
    else found.set(address.kind + address.key, address);
    if (address.kind !== 'url' || !complete) return;
    const { pathname, search, hash } = address.url;
    scan(percentDecoded(pathname).replace(/^\/+/, '/'), depth + 1);
    for (const part of `${search.slice(1)}&${hash.slice(1)}`.split('&')) {
      const inner = percentDecoded(part.slice(part.indexOf('=') + 1));
      scan(inner.startsWith('aHR0c') ? fromBase64(inner) : inner, depth + 1);
      if (part.includes('=')) scan(percentDecoded(part.slice(0, part.indexOf('='))), depth + 1, false);
    }
  }

  function addSpelling(text: string, address: Address | undefined, depth: number): void {
    add(address, depth);
    // A browser ends the host at a backslash. Markdown drops it, and other clients take it for part of a user name.
    if (/^(?:[a-z]+:)?[/\\]*[^/\\?#]+\\[^\w/\\]/i.test(text.slice(0, 2048)))
      add(wholeUrl(text.replace(/(?<![:/\\]|^)\\/g, '')), depth);
  }

  function scan(text: string, depth: number, asWhole = true): void {
    if (!/[.:%&/\\\u3002\uff0e\uff61]|^\s*(localhost|0x)/i.test(text) || scanned.has(text)) return;
    if (depth > MOST_WRAPPINGS) complete = false;
    if (!complete) return;
    scanned.add(text);
    const whole = asWhole ? wholeUrl(text) : undefined;
    if (whole) addSpelling(text.trim(), whole, depth);
    if (whole && !IS_SPACE.test(text.trim())) return;

    const plain = text.replaceAll('&amp;', '&');
    for (const [, double, single, angled] of plain.matchAll(ATTRIBUTE)) {
      const link = decodeHTMLStrict(double ?? single ?? angled ?? '');
      if (/[:/\\]/.test(link)) addSpelling(link, wholeUrl(link), depth);
    }
    const rest = withoutUrls(plain, (url) => complete && addSpelling(url, wholeUrl(url) ?? nameAddress(url), depth));
    if (rest.includes('@')) for (const mail of mailsIn(rest)) add(mail, depth);
    if (/%[\da-f]{2}/i.test(rest)) scan(percentDecoded(rest), depth + 1, rest === plain && asWhole);
    if (/&#?\w+;/.test(plain)) scan(decodeHTMLStrict(plain), depth + 1, asWhole && !whole);
  }

  scan(value, 0);
  return { addresses: [...found.values()], complete };
}

/** Hands each URL in running text to `take`, and returns the text that is left. */
function withoutUrls(text: string, take: (url: string) => unknown): string {
  const starts = new RegExp(URL_START, 'gi');
  const rest: string[] = [];
  let from = 0;
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const { relative, bare } = match.groups ?? {};
    if (bare !== undefined && !looksLikeHost(trimEnd(bare))) continue;
    if (relative !== undefined && !/[.[%\u3002\uff0e\uff61]|^(0x|\d{8}|localhost)/i.test(trimEnd(relative))) continue;
    const end = endOfUrl(text, match.index);
    const url = trimEnd(text.slice(match.index, end));
    if (!/^[\w+-]+:?[/\\]*$/.test(url) || bare) take(url);
    rest.push(text.slice(from, match.index));
    from = end;
    starts.lastIndex = Math.max(end, starts.lastIndex);
  }
  return [...rest, text.slice(from)].join(' ');
}

/** A URL ends at a space or at the partner of the mark that opened it. Any other mark could hide appended data. */
function endOfUrl(text: string, start: number): number {
  const closer = CLOSERS[text.charAt(start - 1)];
  let open = 0;
  for (let at = start; at < text.length; at++) {
    const char = text.charAt(at);
    if (IS_SPACE.test(char)) return at;
    if (char === '(' && closer === ')') open++;
    // What looks like the end may be a user name, with the real host after it.
    else if (char === closer && open-- <= 0 && !/^[^\s/<>(,]*@/.test(text.slice(at + 1, at + 257))) return at;
    else if (char === '<' && !closer && /^<(\/\w+|br\/?)>(\s|<|$)/.test(text.slice(at, at + 16))) return at;
  }
  return text.length;
}

/** Without the punctuation of the sentence around it. */
function trimEnd(text: string): string {
  let end = text.length;
  const keepsBracket = text.includes('(');
  const isTrailing = (char: string): boolean =>
    /[.,;:!?'"`*>\u2019\u201d\u2026\u3002]/.test(char) || (char === ')' && !keepsBracket);
  while (end > 0 && isTrailing(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

function* mailsIn(text: string): Generator<Address> {
  for (const [, local = '', domain = ''] of text.matchAll(MAIL)) {
    const host = trimEnd(domain);
    if (looksLikeHost(host) || host.startsWith('[')) yield mailAddress(local.replace(/^['`*\u2018\u201c]+/, ''), host);
  }
}

function fromBase64(text: string): string {
  const digits = (/^[\w+/-]*/.exec(text)?.[0] ?? '').replaceAll('-', '+').replaceAll('_', '/');
  return atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

const PLAIN_MAIL = String.raw`([\p{L}\p{N}_][\p{L}\p{N}_.+'-]*)@(${HOST}+)`;
const MAILBOX = new RegExp(`^(?:[^<>@:]*<${PLAIN_MAIL}>|(?:mailto:)?${PLAIN_MAIL})$`, 'u');

/** The addresses of a value that is nothing but a list of them, with or without display names. */
export function wholeMails(value: string): Address[] | undefined {
  if (!value.includes('@')) return undefined;
  const entries = value.replace(/"[^"@\\]*"\s*</g, '<').split(/[,;\n]/);
  const mails: Address[] = [];
  for (const entry of entries.filter((each) => each.trim())) {
    const [local, domain] = MAILBOX.exec(entry.trim())?.slice(1).filter(Boolean) ?? [];
    if (!local || !domain || !looksLikeHost(domain)) return undefined;
    mails.push(mailAddress(local, domain));
  }
  return mails;
}
