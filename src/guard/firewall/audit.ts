import { CodePointIndex, type Span } from '../../core/code-point-index.ts';
import { withoutSecrets } from '../../core/wording.ts';
import { parseUrl } from './address.ts';
import { carriesSecret, isSecret, type Rule } from './decide.ts';
import { type Decision, shown, WITHHELD } from './decision.ts';
import type { Inspection } from './destinations.ts';
import type { Memory } from './memory.ts';
import type { CallAction } from './policy-schema.ts';

/** Where in a conversation an audit line belongs. */
export interface AuditPlace {
  conversation: string;
  /** The call's own id if it has one, else a hash of its tool and arguments. A call and its result share it. */
  call: string;
  /** Without its query, fragment and user name. */
  url: string | null;
}

/** The audit's line for a decision about a call. */
export interface CallRecord extends AuditPlace, Pick<Decision, 'argument' | 'destination' | 'source' | 'wouldBe'> {
  event: 'call';
  time: string;
  tool: string;
  action: CallAction;
  rule: Rule;
  /** With `auditExcerpts`, the start of the arguments' values. */
  excerpt?: string;
}

/** The start of `text`, unless a secret is anywhere in it. */
function excerptOf(text: string, memory: Memory): string {
  return isSecret(text, memory) ? WITHHELD : shown(withoutSecrets(text));
}

export function auditPlace(
  { tool, id, page }: { tool: string; id?: string | number; page?: string },
  { leaves, destinations }: Inspection,
  memory: Memory,
): AuditPlace {
  const address = destinations.find((each) => each.address.kind === 'url')?.address;
  const url = parseUrl(page ?? '') ?? (address?.kind === 'url' ? address.url : null);
  const site = url && (url.host ? `${url.protocol}//${url.host}` : url.protocol);
  // Part of a secret may be in the path, with the rest in another argument.
  const path = url?.host && !carriesSecret(leaves, memory) && !isSecret(url.href, memory) ? url.pathname : '';
  return {
    conversation: memory.id,
    call:
      id === undefined ? memory.hash([tool, ...leaves.map(({ text }) => text)].join('\n')).slice(0, 12) : String(id),
    url: site && excerptOf(site + path, memory),
  };
}

export function callRecord(tool: string, decision: Decision, place: AuditPlace, memory: Memory): CallRecord {
  const { action, rule, argument, destination, source, wouldBe } = decision;
  return {
    event: 'call',
    time: new Date().toISOString(),
    ...place,
    tool: excerptOf(tool, memory),
    action,
    rule,
    argument,
    ...(destination && { destination: withoutSecrets(destination.replace(/(?<=.)[?#].*/, '')) }),
    ...(source && { source }),
    ...(wouldBe && { wouldBe }),
  };
}

export function argumentsExcerpt({ leaves }: Inspection, memory: Memory): string {
  if (carriesSecret(leaves, memory)) return WITHHELD;
  return shown(withoutSecrets(leaves.flatMap(({ text, isKey }) => (isKey ? [] : [text])).join(' | ')));
}

/** A finding can begin or end inside a secret, so the text around it is searched too. */
export function passageExcerpt(text: string, { start, end }: Span, memory: Memory): string {
  const page = new CodePointIndex(text);
  const around = page.slice(Math.max(0, start - 1000), Math.min(page.length, start + 2000));
  return isSecret(around, memory) ? WITHHELD : shown(withoutSecrets(page.slice(start, end)));
}
