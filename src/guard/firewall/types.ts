import type { TextView } from '../../core/detector.ts';
import type { Awaitable } from '../../core/outcome.ts';
import type { Verdict } from '../verdict.ts';
import type { AuditPlace, CallRecord } from './audit.ts';
import type { Decision } from './decision.ts';
import type { Memory } from './memory.ts';
import type { Policy } from './policy.ts';

export interface ToolCall {
  tool: string;
  arguments?: unknown;
  /** For the audit. */
  id?: string | number;
  /** For a call, the URL of the page that it acts on. For a result, that of the page it shows. */
  page?: string;
}

/** Shows the person `decision.question`. Only `true` approves. */
export type Ask = (decision: Decision, call: ToolCall) => Awaitable<boolean>;

export interface MonitoredVerdict extends Verdict {
  /** In monitor mode, the action that was not enforced. */
  wouldBe?: Verdict['action'];
  /** How many images and files passed unread. */
  notInspected?: number;
}

export interface ResultOptions {
  view?: TextView;
  notInspected?: number;
  signal?: AbortSignal;
}

/** The conversation in which a result is checked. */
export interface Within {
  memory: Memory;
  place(): AuditPlace;
  /** Called before anything that could throw. */
  onVerdict(verdict: MonitoredVerdict): void;
}

/** What a conversation needs of its guard. */
export interface Host {
  policy: Policy;
  checkValue<T>(
    value: T,
    options: ResultOptions & { tool: string },
    within: Within,
  ): Promise<MonitoredVerdict & { value: T | string }>;
  audit?: (record: CallRecord) => Awaitable<void>;
  auditExcerpts?: boolean;
}
