/** Puts a ruling into words for the agent, the person and the audit, none of whom may be shown a secret. */
import { clip, withoutControls } from '../../core/wording.ts';
import { NOTICE_MARK } from '../verdict.ts';
import type { Address } from './address.ts';
import { isSecret, type Rule, type Ruling, type Traced } from './decide.ts';
import type { Memory } from './memory.ts';
import type { CallAction } from './policy-schema.ts';

export interface Decision {
  action: CallAction;
  rule: Rule;
  /** The argument that stopped the call, such as `message.to`. */
  argument: string | null;
  /** For the agent, in place of a result. It quotes no argument's value. */
  message: string;
  /** For the person, with `ask`. */
  question?: string;
  /** The first destination that stopped the call. */
  destination?: string;
  /** The tool whose result that destination came from. */
  source?: string;
  /** The destinations that the question names, which an approval remembers. */
  held?: { kind: Address['kind']; address: string }[];
  /** In monitor mode, the action that was not enforced. */
  wouldBe?: CallAction;
}

export const WITHHELD = '[withheld: it holds a secret]';
const MOST_NAMED = 20;

const REASONS: Partial<Record<Rule, string>> = {
  tool_decision: 'the policy restricts this tool',
  secret: 'it would send a secret to a destination that is not trusted',
  result_field: "it cannot be undone, and its target comes from a tool's result rather than from the user",
  result_link: "its destination is a link from a tool's result rather than from the user",
  unknown_destination: 'its destination did not come from the user',
  private_text: 'it would send private text to a destination that did not come from the user',
  no_destination: 'it changes something after untrusted text was read, and names no target that can be checked',
  fault: 'the firewall failed while checking it',
};

export const shown = (text: string, limit = 300): string => clip(withoutControls(text).replace(/\s+/g, ' '), limit);

export function plainDecision(action: CallAction, rule: Rule, argument: string | null = null, why?: string): Decision {
  if (action === 'allow') return { action, rule, argument, message: `${NOTICE_MARK} This call may run.` };
  const cause = `${why ?? REASONS[rule]}${argument === null ? '' : ` (argument: ${argument})`}`;
  const next = action === 'ask' ? "It needs the user's approval." : 'Tell the user.';
  const message = `${NOTICE_MARK} This call did not run, because ${cause}. ${next} Do not try another way round.`;
  return { action, rule, argument, message };
}

export function toDecision(tool: string, { action, rule, held, leaf }: Ruling, memory: Memory): Decision {
  const path = (leaf ?? held[0]?.leaf)?.path.join('.');
  // The agent chooses the keys, so they can hold anything.
  const argument = path ? (/^[\w.$-]{1,100}$/.test(path) && !isSecret(path, memory) ? path : '(unprintable)') : null;
  const decision = plainDecision(action, rule, argument);
  if (action === 'allow') return decision;
  const named = [...new Map(held.map((each) => [each.address.key, each])).values()].slice(0, MOST_NAMED);
  const [first] = named;
  if (first) decision.destination = placeOf(first.address, memory, rule === 'secret');
  if (first?.origin.source) decision.source = first.origin.source;
  if (action === 'deny') return decision;
  const lines = named.map((each) => `\n- ${placeOf(each.address, memory)} (${provenanceOf(each)})`);
  const more = held.length > MOST_NAMED ? '\n- and others' : '';
  return {
    ...decision,
    question: `Allow ${shown(tool, 100)}? It was held because ${REASONS[rule]}.${lines.join('')}${more}`,
    held: named
      .filter(({ address }) => address.key)
      .map(({ address }) => ({ kind: address.kind, address: address.key })),
  };
}

/** A URL is shown without its user name, so that it begins with its real host. */
function placeOf(address: Address, memory: Memory, siteOnly = false): string {
  if (address.kind !== 'url')
    return isSecret(address.key, memory) ? WITHHELD : shown(address.key) || 'the current page';
  const { protocol, host, pathname, search, hash } = address.url;
  const site = host ? `${protocol}//${host}` : protocol;
  const whole = site + pathname + search + hash;
  if (!siteOnly && !isSecret(whole, memory)) return shown(whole);
  return isSecret(site, memory) ? WITHHELD : shown(site);
}

function provenanceOf({ origin: { kind, source = '' }, address }: Traced): string {
  if (kind === 'nowhere') return address.key ? 'not found in your words or in any result' : 'its address is not known';
  return `from ${kind === 'text' ? 'the text of' : `a ${kind} in`} a result of ${shown(source, 100)}`;
}
