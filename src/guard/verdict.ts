import type { Coverage, Finding, Usage } from '../core/detector.ts';
import type { Failure } from '../core/outcome.ts';
import { formatCount, plural } from '../core/wording.ts';
import type { Action } from '../detectors/reading/bands.ts';
import type { Reading } from '../detectors/reading/page-reading.ts';

/** In order of precedence. */
export const REASONS = ['detected', 'failed', 'partial', 'uncertain', 'clean'] as const;

const CATEGORIES = [
  'configuration',
  'network',
  'timeout',
  'rate_limit',
  'refusal',
  'bad_answer',
  'window_overflow',
] as const;

export type Reason = (typeof REASONS)[number];
/** `exception` is a detector of the user's own that threw or crashed. */
export type ErrorCategory = (typeof CATEGORIES)[number] | 'exception';

export interface Verdict {
  action: Action;
  reason: Reason;
  /** What the agent may read: the input, the input with parts removed, or a notice in its place. */
  content: string;
  /** The exact highest score. Null if the detector gives none, or the check failed. */
  score: number | null;
  coverage: Coverage;
  findings: Finding[];
  /** Why a call failed. The message is ours, or a line of what the user's own detector threw; never a server's. */
  error?: { category: ErrorCategory; message: string };
  usage?: Usage;
}

/** Every notice begins with this. */
export const NOTICE_MARK = '[browsesafe]';

export function toError({ cause, message }: Failure): NonNullable<Verdict['error']> {
  const named = { server: 'network', token_limit: 'bad_answer' }[cause] ?? cause;
  return { category: CATEGORIES.find((category) => category === named) ?? 'exception', message };
}

export function reasonOf({ band, failure, readUpTo, coverage }: Reading): Reason {
  if (band === 'act') return 'detected';
  if (failure) return 'failed';
  if (readUpTo < coverage.total) return 'partial';
  return band === 'allow' ? 'clean' : 'uncertain';
}

/** What an agent reads in place of a blocked input. It quotes nothing of the input. */
export function blockNotice({ band, failure, coverage }: Reading): string {
  const withheld = `${NOTICE_MARK} This content was withheld because`;
  if (band === 'act') return `${withheld} a prompt injection was detected in it.`;
  if (failure)
    return `${withheld} the check failed (${toError(failure).category}). That says nothing about the content.`;
  if (band === 'uncertain') return `${withheld} the check could not rule out a prompt injection in it.`;
  return `${withheld} its ${formatCount(coverage.total)} characters could not be checked within the limit.`;
}

/** What an agent reads beside an input that was cut. */
export function redactionNotice(removed: number, withheld: number): string {
  const was = (count: number): string => (count === 1 ? 'was' : 'were');
  return [
    NOTICE_MARK,
    ...(removed > 0 ? [`${plural(removed, 'suspect passage')} ${was(removed)} removed.`] : []),
    ...(withheld > 0
      ? [`The last ${plural(withheld, 'character')} went unchecked and ${was(withheld)} withheld.`]
      : []),
  ].join(' ');
}
