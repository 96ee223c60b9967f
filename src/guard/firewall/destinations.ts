import { type Address, nameAddress, siteAddress, urlAddress } from './address.ts';
import { findAddresses, wholeMails, wholeUrl } from './find-addresses.ts';
import { type Leaf, leavesOf } from './leaves.ts';

/** The most that one call's arguments may hold. Any more is denied. */
export const ARGUMENT_LIMITS = { characters: 2_000_000, values: 100_000, depth: 64, destinations: 5000 };

/** A value under such a key is an address however it is spelt, as `intranet` and `2130706433` are. */
const URL_KEY = /(^|[_-])(url|uri|href|host|hostname)s?$|[a-z](Url|URL|Uri)s?$/;

export interface Destination {
  address: Address;
  /** Null for the page that a tool acts on. */
  leaf: Leaf | null;
  /** Whether the call is aimed at it, rather than mentioning it in some text. */
  isAim: boolean;
}

export interface Inspection {
  leaves: Leaf[];
  destinations: Destination[];
  /** Why the arguments could not all be read. It completes "The arguments …". */
  problem?: string;
}

/** Where a call can send data: its targets, and every address anywhere in its arguments. */
export function inspect(input: unknown, targets: readonly string[]): Inspection {
  const { leaves, problem } = leavesOf(input, ARGUMENT_LIMITS, true);
  if (problem) return { leaves: [], destinations: [], problem };
  const wanted = targets.map((target) => `.${target.toLowerCase()}.`);
  const destinations: Destination[] = [];
  for (const leaf of leaves) {
    const path = wanted.length > 0 ? `.${leaf.path.join('.').toLowerCase()}.` : '';
    // Under a target, a key such as `email` is part of the shape, and one such as an account's number is not.
    const isTarget = wanted.some((target) => path.includes(target)) && !(leaf.isKey && isFieldName(leaf.text));
    const whole = wholeAddresses(leaf) ?? (isTarget ? [nameAddress(leaf.text)] : []);
    const { addresses, complete } = findAddresses(leaf.text, ARGUMENT_LIMITS.destinations);
    for (const address of whole) destinations.push({ address, leaf, isAim: isTarget || wanted.length === 0 });
    const keys = new Set(whole.map(({ key }) => key));
    for (const address of addresses) if (!keys.has(address.key)) destinations.push({ address, leaf, isAim: false });
    if (!complete || destinations.length > ARGUMENT_LIMITS.destinations)
      return { leaves, destinations: [], problem: 'hold too many addresses, or one that is wrapped too many times' };
  }
  return { leaves, destinations };
}

export const isFieldName = (key: string): boolean => /^[a-z_-]{1,32}$/i.test(key);

/** The addresses that a value consists of, if it is nothing else. */
export function wholeAddresses({ text, path, isKey }: Leaf): Address[] | undefined {
  const url = wholeUrl(text);
  if (url) return [url];
  if (isKey || !URL_KEY.test(path.at(-1) ?? '')) return wholeMails(text);
  if (/^(about:blank$|data:image\/(?!svg))/.test(text)) return undefined;
  return [(/^\s*[/.?#]/.test(text) ? undefined : urlAddress(`http://${text.trim()}`)) ?? nameAddress(text)];
}

/** A page whose address is not known is a destination that nothing vouches for. */
export function pageDestination(page: string | undefined): Destination {
  const url = page === undefined ? undefined : urlAddress(page);
  return { address: url ? siteAddress(url) : { kind: 'site', key: '', site: '' }, leaf: null, isAim: true };
}
