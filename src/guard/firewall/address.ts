/** Somewhere that data can go, in a normal form: two spellings of one place have the same `key`. */
export type Address =
  | { kind: 'url'; key: string; site: string; url: URL }
  /** All of one host and port, such as the origin of the page that a tool acts on. */
  | { kind: 'site'; key: string; site: string }
  | { kind: 'mail'; key: string }
  /** Any other target: an account, a channel, a file's id. */
  | { kind: 'name'; key: string };

export type UrlAddress = Extract<Address, { kind: 'url' }>;

const UTF8 = new TextDecoder();
const WEB_SCHEME = /^(https?|wss?):$/;
/** File extensions that are not top-level domains. Those that are, such as `md`, `py` and `zip`, must stay out. */
const FILE_NAME =
  /\.(txt|jsonl?|ya?ml|toml|ini|env|lock|log|csv|tsv|xml|html?|css|[cm]?[jt]sx?|go|rb|cpp|php|sql|pdf|docx?|xlsx?|pptx?|png|jpe?g|gif|svg|webp|mp[34]|tar|gz)$/i;
const IPV4 = /^(0x[\da-f]+|\d+)(\.(0x[\da-f]+|\d+)){3}\.?$|^0x[\da-f]{8}$/i;

/** Lower case, except for the few signs, such as the kelvin, whose lower case is another character's. */
export function fold(text: string): string {
  return text.replace(/[^\u0130\u2126\u212a\u212b]+/g, (run) => run.toLowerCase());
}

export function nameAddress(text: string): Address {
  return { kind: 'name', key: fold(text.trim()).replace(/\s+/g, ' ') };
}

/** `URL.canParse` spares most exceptions, but once Node has optimised it, it can misread Latin-1 letters. */
export function parseUrl(text: string, base?: string): URL | undefined {
  if (!/[\x80-\xff]/.test(text) && !URL.canParse(text, base)) return undefined;
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}

/** As a browser parses it. The key leaves out whether it is `http` or `https`, which people and pages often do too. */
export function urlAddress(text: string, base?: string): UrlAddress | undefined {
  const url = parseUrl(text, base);
  if (!url) return undefined;
  const { protocol, username, password, hostname, port, pathname, search, hash } = url;
  const host = hostname.replace(/\.$/, '') + (port && `:${port}`);
  const site = WEB_SCHEME.test(protocol) ? host : `${protocol}//${host}`;
  const user = username || password ? `${username}:${password}@` : '';
  return { kind: 'url', key: user + site + pathname + search + hash, site, url };
}

/** Addresses with no host, such as `file:` and `data:` ones, share no site with any other. */
export function siteAddress({ site, url }: UrlAddress): Address {
  return url.hostname ? { kind: 'site', key: site, site } : nameAddress(url.href);
}

export function mailAddress(local: string, domain: string): Address {
  const host = urlAddress(`http://${domain}`)?.site ?? domain;
  return { kind: 'mail', key: `${fold(local)}@${host}` };
}

/** Whether text with no scheme before it reads as a host, rather than as a word, a number or a file's name. */
export function looksLikeHost(text: string): boolean {
  if (/^localhost\.?$|^\[[\da-f:.]+\]$/i.test(text) || IPV4.test(text)) return true;
  if (!/[.\u3002\uff0e\uff61%]/.test(text)) return false;
  const host = urlAddress(`http://${text}`)?.site ?? '';
  if (IPV4.test(host)) return /[^\d.]/.test(text);
  return /[^.]\.([a-z]{2,}|xn--[a-z\d-]+)$/.test(host) && !FILE_NAME.test(host);
}

/** Decodes what can be decoded, and leaves a stray `%` as it is. */
export function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2}){1,4096}/gi, (run) => {
    const bytes = Uint8Array.from(run.slice(1).split('%'), (hex) => Number.parseInt(hex, 16));
    return UTF8.decode(bytes);
  });
}
