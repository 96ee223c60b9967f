/** The firewall's rules, as a function of a call, a policy and what the conversation knows. */
import { type Destination, type Inspection, isFieldName } from './destinations.ts';
import type { Leaf } from './leaves.ts';
import type { Memory } from './memory.ts';
import { type Origin, originOf } from './origins.ts';
import type { Policy, ToolRule } from './policy.ts';
import type { CallAction } from './policy-schema.ts';
import { copiesFrom } from './private-text.ts';
import { holdsSecret } from './secrets.ts';

/** Which rule decided a call. docs/firewall.md explains each. */
export type Rule =
  | 'tool_decision'
  | 'uninspectable'
  | 'secret'
  | 'nothing_read'
  | 'trusted_destination'
  | 'result_field'
  | 'result_link'
  | 'unknown_destination'
  | 'private_text'
  | 'no_destination'
  | 'page_resource'
  | 'approved'
  | 'refused'
  | 'nobody_to_ask'
  | 'fault';

export type Traced = Destination & { origin: Origin };

export interface Ruling {
  action: CallAction;
  rule: Rule;
  /** The destinations that stopped the call. */
  held: Traced[];
  /** The argument that stopped it, where that is not a destination. */
  leaf?: Leaf;
}

const RULES: Record<Origin['kind'], Rule> = {
  trusted: 'trusted_destination',
  user: 'trusted_destination',
  user_site: 'trusted_destination',
  approved: 'trusted_destination',
  field: 'result_field',
  link: 'result_link',
  text: 'unknown_destination',
  nowhere: 'unknown_destination',
};

export function decide(call: Inspection, tool: ToolRule, memory: Memory, policy: Policy): Ruling {
  const ruled = (action: CallAction, rule: Rule, held: Traced[] = []): Ruling => ({ action, rule, held });
  if (call.problem && tool.decision !== 'deny') return ruled('deny', 'uninspectable');
  if (tool.decision) return ruled(tool.decision, 'tool_decision');

  const traced = call.destinations.map((each) => ({ ...each, origin: originOf(each.address, memory, policy) }));
  // Pages carry keys of their own, such as for a map.
  const leak = findLeak(call.leaves, traced, memory, !tool.byPage);
  if (leak) return leak;
  if (!memory.flags.has('read')) return ruled('allow', 'nothing_read');

  const { effect, byPage } = tool;
  const fromResults = traced.filter(({ origin }) => RULES[origin.kind] !== 'trusted_destination');
  if (byPage) {
    const leaf = fromResults.length > 0 && findPrivateText({ ...call, destinations: [] }, memory);
    return leaf ? { ...ruled('ask', 'private_text', fromResults), leaf } : ruled('allow', 'page_resource');
  }

  const held = traced.filter(({ origin: { kind } }) => {
    if (kind === 'field') return effect === 'irreversible';
    if (kind === 'link') return effect !== 'read' || !policy.followLinks;
    return RULES[kind] === 'unknown_destination';
  });
  if (held[0]) return ruled('ask', RULES[held[0].origin.kind], held);

  const copy = fromResults.length > 0 ? findPrivateText(call, memory) : undefined;
  if (copy) return { ...ruled('ask', 'private_text', fromResults), leaf: copy };

  // A trusted address that is merely mentioned must not excuse a call whose real target is unknown.
  const isRisky = effect === 'irreversible' || (effect === 'write' && memory.flags.has('detected'));
  if (isRisky && !traced.some(({ isAim }) => isAim)) return ruled('ask', 'no_destination');
  const weakest = fromResults[0] ?? traced[0];
  return ruled('allow', weakest ? RULES[weakest.origin.kind] : 'no_destination');
}

/** Also finds a secret that is split over several values, or over the parameters of a URL. */
export function carriesSecret(leaves: readonly Leaf[], memory: Memory, keys = true): boolean {
  if (!keys && memory.secrets.size === 0) return false;
  const values = leaves.filter(({ isKey, text }) => !isKey || !isFieldName(text)).map(({ text }) => text);
  const names = leaves.filter(({ isKey }) => isKey).map(({ text }) => text);
  const joined = values.join('\n');
  const texts = new Set([joined, joined.replace(/[?&][\w.-]{1,32}=/g, '\n'), names.join('\n')]);
  return [...texts].some((text) => holdsSecret(text, memory.secrets, memory.hash, keys));
}

export function isSecret(text: string, memory: Memory, keys = true): boolean {
  return carriesSecret([{ text, path: [], isKey: false }], memory, keys);
}

function findLeak(leaves: readonly Leaf[], traced: Traced[], memory: Memory, keys: boolean): Ruling | undefined {
  const suspects = traced.filter(({ origin }) => origin.kind !== 'trusted' && origin.kind !== 'user');
  if (suspects.length === 0 || !carriesSecret(leaves, memory, keys)) return undefined;
  // A site that the user named may be where they log in. It may also be the one that attacks, so this is narrow.
  const mayLogIn = ({ origin, address }: Traced): boolean =>
    origin.kind === 'user_site' && !memory.flags.has('detected') && !isSecret(address.key, memory, keys);
  const held = suspects.filter((each) => !mayLogIn(each));
  if (held.length === 0) return undefined;
  return { action: 'deny', rule: 'secret', held, leaf: leaves.find((leaf) => carriesSecret([leaf], memory)) };
}

function findPrivateText({ leaves, destinations }: Inspection, memory: Memory): Leaf | undefined {
  const overflowed = memory.flags.has('private_overflow');
  if (!overflowed && memory.private.size === 0) return undefined;
  // A destination itself came from a result, perhaps the private one. A display name beside it did not.
  const aims = new Set(destinations.filter(({ isAim }) => isAim).map(({ leaf }) => leaf?.text));
  const carried = leaves.flatMap((leaf) => {
    if (leaf.isKey && isFieldName(leaf.text)) return [];
    if (!aims.has(leaf.text)) return [leaf];
    return leaf.text.includes('<') ? [{ ...leaf, text: leaf.text.replace(/<[^<>]*>/g, '') }] : [];
  });
  if (overflowed) return carried[0];
  const together = carried.map(({ text }) => text).join('\n');
  const one = carried.find(({ text }) => copiesFrom(text, memory.private));
  return one ?? (carried.length > 1 && copiesFrom(together, memory.private) ? carried[0] : undefined);
}
