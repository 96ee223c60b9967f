import type { Awaitable } from '../core/outcome.ts';
import type { DetectorSetup } from '../detectors/setup.ts';
import type { AuditPlace, CallRecord } from './firewall/audit.ts';
import type { PolicySource } from './firewall/load-policy.ts';
import type { Policy } from './firewall/policy.ts';
import type { ErrorCategory, Verdict } from './verdict.ts';

/** A verdict without any page text. The optional members come with a policy or a conversation. */
export interface AuditRecord extends Omit<Verdict, 'content' | 'error'>, Partial<AuditPlace> {
  time: string;
  tool: string | null;
  contentSha256: string;
  /** As its server names it, else the detector's name. */
  model: string;
  error: ErrorCategory | null;
  milliseconds: number;
  event?: 'result';
  rule?: 'detector' | 'not_scanned';
  /** The hash of each finding, for a policy's `false_alarms`. */
  passages?: string[];
  /** In monitor mode, the action that was not enforced. */
  wouldBe?: Verdict['action'];
  /** How many images and files passed unread. */
  notInspected?: number;
  /** With `auditExcerpts`, the start of the first finding. */
  excerpt?: string;
}

export type AuditLine = AuditRecord | CallRecord;

export interface GuardOptions<Line = AuditRecord> extends DetectorSetup {
  /** The path of a YAML or JSON file, or the same data. The options given here win over its `guard` section. */
  policy?: PolicySource;
  /** Is told of each verdict and decision, and waited for. If it throws, so does a check, and a call is denied. */
  audit?: (record: Line) => Awaitable<void>;
  /** Put the start of each finding, and of each call's arguments, in the audit. Never one that holds a secret. */
  auditExcerpts?: boolean;
}

/** The policy's options under the given ones. A cut-off and a pair of thresholds each replace the other. */
export function withPolicyOptions<Line>(given: GuardOptions<Line>, policy?: Policy): GuardOptions<Line> {
  const { threshold, allow, act, weights, ...others } = policy?.options ?? {};
  const inherited = {
    ...others,
    ...(given.threshold === undefined && { allow, act }),
    ...((given.allow ?? given.act) === undefined && { threshold }),
    ...(given.detector === undefined && { weights }),
  };
  const entries = [...Object.entries(inherited), ...Object.entries(given)];
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
