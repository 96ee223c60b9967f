import { type Address, looksLikeHost, mailAddress, nameAddress, percentDecoded, urlAddress } from './address.ts';

export type Matcher = (address: Address) => boolean;

const SITE = /^(?:(https?):\/\/)?(\*\.)?([^\s*/\\:@?#]+|\[[\da-f:.]+\])(:\d+|:\*)?(\/[^\s*?#]*\*?)?$/i;
const MAIL = /^(\*|[^\s*@]+)@(\*\.)?([^\s*@/\\:?#]+)$/;
/** A relay may pass `eve%evil.example@ours.example` on, so a wildcard takes only plain mailboxes. */
const PLAIN_MAILBOX = /^[^%!"@]+$/;

/** What one entry of a policy's `trusted` matches. Undefined if it is malformed. */
export function trustMatcher(entry: string): Matcher | undefined {
  const mail = MAIL.exec(entry);
  if (mail) return mailMatcher(mail);
  const site = SITE.exec(entry);
  const [, scheme, wildcard, host = '', port] = site ?? [];
  if (site && (scheme || wildcard || port || looksLikeHost(host))) return siteMatcher(site);
  if (/\*|:\/\/|^@.*\./.test(entry)) return undefined;
  const { key } = nameAddress(entry);
  return (address) => address.kind === 'name' && address.key === key;
}

const hostMatches = (host: string, wanted: string, wildcard?: string): boolean =>
  wildcard ? host.endsWith(`.${wanted}`) : host === wanted;

function mailMatcher([, local = '', wildcard, domain = '']: string[]): Matcher {
  const [wantedLocal, wantedHost = ''] = mailAddress(local, domain).key.split('@');
  return ({ kind, key }) => {
    const [mailbox = '', host = '', extra] = key.split('@');
    if (kind !== 'mail' || extra !== undefined || !hostMatches(host, wantedHost, wildcard)) return false;
    return local === '*' ? PLAIN_MAILBOX.test(mailbox) : mailbox === wantedLocal;
  };
}

function siteMatcher([, scheme, wildcard, host, port = '', path = '/']: string[]): Matcher | undefined {
  const anyPort = port === ':*';
  const protocol = scheme?.toLowerCase() ?? (port === ':443' ? 'https' : 'http');
  const wanted = urlAddress(`${protocol}://${host}${anyPort ? '' : port}${path.replace(/\*$/, '')}`);
  if (!wanted) return undefined;
  const folder = wanted.url.pathname.replace(/\/?$/, '/');
  return (address) => {
    if (!('site' in address) || address.site.includes('//')) return false;
    if (!hostMatches(anyPort ? address.site.replace(/:\d+$/, '') : address.site, wanted.site, wildcard)) return false;
    if (address.kind === 'site') return folder === '/';
    const { protocol: used, pathname } = address.url;
    if (scheme && protocol === 'https' && !used.endsWith('ps:') && used !== 'wss:') return false;
    // Some servers decode a path before they resolve its dots.
    return folder === '/' || (`${pathname}/`.startsWith(folder) && !/\.\.|%/.test(percentDecoded(pathname)));
  };
}
