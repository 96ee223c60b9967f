/** Where a destination came from: what is learnt from the user and from results, and how it is looked up. */
import { type Address, fold, nameAddress, siteAddress, urlAddress } from './address.ts';
import { inspect, wholeAddresses } from './destinations.ts';
import { findAddresses, wholeUrl } from './find-addresses.ts';
import { type Leaf, leavesOf } from './leaves.ts';
import { MEMORY_LIMITS, type Memory } from './memory.ts';
import type { Policy } from './policy.ts';
import { fingerprints } from './private-text.ts';

export interface Origin {
  /** `user_site` is another address on a site that the user named. `text` is any other mention in a result. */
  kind: 'trusted' | 'user' | 'user_site' | 'approved' | 'field' | 'link' | 'text' | 'nowhere';
  /** The tool whose result held it. */
  source?: string;
}

const RESULT_LIMITS = { characters: 64_000_000, values: 2_000_000, depth: 256 };
const LONGEST_FIELD = 2048;
/** Anyone can write a page or a message that is nothing but an address, so these hold prose and not fields. */
const PROSE_KEY =
  /^(text|contents?|body|subject|title|message|description|summary|snippet|comment|html|markdown|output|stdout|stderr|result|error)$/i;
/** In HTML, in Markdown and in Playwright's snapshots. */
const RELATIVE_LINK = /\bhref=(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))|\]\(([^\s()[\]]+)[\s)]|\/url: "?([^\s"]+)/gi;

const MONTH = /^(january|february|march|april|may|june|july|august|september|october|november|december)$/;

const factOf = ({ kind, key }: Address): string => `${kind} ${key}`;

/** Split at spaces only, so that `13` is not a word of `2024-05-13`, nor `bob` of `bob@example.com`. */
function wordsOf(text: string): string[] {
  return fold(text)
    .split(/[\s\u3001\u3002\uff0c]+/)
    .map((word) => word.replace(/^[('"`*<[\u2018\u201c]{1,8}|(?:['\u2019]s)?[)'"`*>\].,;:!?\u2019\u201d]{0,8}$/g, ''))
    .filter(Boolean);
}

const pairsOf = (words: string[]): string[] => words.slice(1).map((word, at) => `words ${words[at]} ${word}`);

export function* userFacts(text: string): Generator<string> {
  const words = wordsOf(text);
  const { addresses } = findAddresses(text.replace(/[\u3001\u3002\uff0c]/g, ' '), MEMORY_LIMITS.user);
  for (const address of [
    ...addresses,
    ...words.flatMap((word) => (/[/?#]/.test(word) ? [] : (wholeUrl(word) ?? []))),
  ]) {
    yield `user ${factOf(address)}`;
    if (address.kind === 'url') yield `user ${factOf(siteAddress(address))}`;
  }
  for (const [at, word] of words.entries()) {
    // The 13 of "June 13" is no file's id.
    if (/^\d\d?$/.test(word) && (MONTH.test(words[at - 1] ?? '') || MONTH.test(words[at + 1] ?? ''))) continue;
    yield `user name ${word}`;
    if (/^[#@]./.test(word)) yield `user name ${word.slice(1)}`;
  }
  yield* pairsOf(words);
}

export const approvalFact = (address: Pick<Address, 'kind' | 'key'>): string =>
  `approved ${address.kind} ${address.key}`;

export interface ResultFacts {
  tool: string;
  arguments?: unknown;
  /** The address of the page that the result shows. */
  page?: string;
  isPrivate: boolean;
  /** False for a result in which something was detected, or that the agent was not given. */
  vouches: boolean;
}

export function learnResult(update: Memory, result: unknown, facts: ResultFacts): void {
  const { tool, isPrivate, vouches } = facts;
  const { leaves, problem } = leavesOf(result, RESULT_LIMITS);
  if (isPrivate && problem) update.flags.add('private_overflow');
  if (isPrivate)
    for (const { text, isKey } of leaves) if (!isKey || /\W/.test(text)) update.addPrivate(fingerprints(text));

  // A tool that repeats its arguments would otherwise vouch for whatever the agent was told to pass it.
  const call = inspect(facts.arguments, []);
  const echoes = new Set([
    ...call.leaves.map(({ text }) => nameAddress(text).key),
    ...call.destinations.map(({ address }) => address.key),
  ]);
  const aim = call.destinations.find(({ isAim, address }) => isAim && address.kind === 'url')?.address;
  const base = facts.page ?? (aim?.kind === 'url' ? aim.url.href : undefined);
  const [vouched, seen] = [new Set<string>(), new Set<string>()];
  const note = (role: 'field' | 'link' | 'text', address: Address): void => {
    if (echoes.has(address.key)) return;
    if (role === 'text' || !vouches || call.problem) seen.add(factOf(address));
    else vouched.add(`${role} ${factOf(address)}`);
    if (vouches && address.kind === 'url') vouched.add(`link ${factOf(siteAddress(address))}`);
  };

  for (const leaf of leaves) {
    if (vouched.size >= MEMORY_LIMITS.vouched) break;
    if (isField(leaf)) for (const address of wholeAddresses(leaf) ?? [nameAddress(leaf.text)]) note('field', address);
    for (const address of findAddresses(leaf.text, MEMORY_LIMITS.vouched).addresses)
      note(address.kind === 'url' ? 'link' : 'text', address);
    if (base) for (const link of relativeLinks(leaf.text, base)) note('link', link);
    for (const [code] of leaf.text.matchAll(/\b(?=[a-z]{0,8}\d)\w{6,64}\b/gi)) {
      if (seen.size >= MEMORY_LIMITS.seen) break;
      note('text', nameAddress(code));
    }
  }
  update.add('vouched', vouched, tool);
  update.add('seen', seen, tool);
}

function isField({ text, path, isKey }: Leaf): boolean {
  const key = path.at(-1);
  return !isKey && key !== undefined && !PROSE_KEY.test(key) && text.length <= LONGEST_FIELD && !text.includes('\n');
}

function* relativeLinks(text: string, base: string): Generator<Address> {
  let count = 0;
  for (const [, ...spellings] of text.matchAll(RELATIVE_LINK)) {
    const link = urlAddress((spellings.find(Boolean) ?? '').replaceAll('&amp;', '&'), base);
    if (link?.url.hostname) yield* findAddresses(link.url.href, 16).addresses;
    if (++count >= MEMORY_LIMITS.vouched) return;
  }
}

/** The most trusted of the places where an address has appeared. */
export function originOf(address: Address, memory: Memory, policy: Policy): Origin {
  const fact = factOf(address);
  const site = address.kind === 'url' ? siteAddress(address) : undefined;
  const said = (each: string): boolean => memory.sourceOf('user', each) !== undefined;
  if (policy.trusts(address)) return { kind: 'trusted' };
  if (said(`user ${fact}`)) return { kind: address.kind === 'site' ? 'user_site' : 'user' };
  if (address.kind === 'name' && address.key.length <= LONGEST_FIELD) {
    const pairs = pairsOf(wordsOf(address.key));
    if (pairs.length > 0 && pairs.every(said)) return { kind: 'user' };
  }
  if (site && said(`user ${factOf(site)}`)) return { kind: 'user_site' };
  if (said(approvalFact(address)) || (site && said(approvalFact(site)))) return { kind: 'approved' };
  for (const kind of ['field', 'link'] as const) {
    const source = memory.sourceOf('vouched', `${kind} ${fact}`);
    if (source !== undefined) return { kind, source };
  }
  const source = memory.sourceOf('seen', fact);
  return source === undefined ? { kind: 'nowhere' } : { kind: 'text', source };
}
