import { CodePointIndex } from '../core/code-point-index.ts';
import { TEXT_VIEWS, type TextView } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { sha256 } from '../core/hash.ts';
import { closedError } from '../core/lazy.ts';
import { listOf, quote } from '../core/wording.ts';
import type { Context } from '../detectors/backend.ts';
import { resolveDetector } from '../detectors/resolve.ts';
import { guessView } from '../pages/guess-view.ts';
import { passageHashes, readPastFalseAlarms } from './false-alarms.ts';
import { passageExcerpt } from './firewall/audit.ts';
import { Conversation, type ConversationOptions } from './firewall/conversation.ts';
import { loadPolicy, type PolicySource } from './firewall/load-policy.ts';
import { Memory } from './firewall/memory.ts';
import { Policy } from './firewall/policy.ts';
import type { MonitoredVerdict, Within } from './firewall/types.ts';
import { Material } from './material.ts';
import { type AuditLine, type AuditRecord, type GuardOptions, withPolicyOptions } from './options.ts';
import { applyPolicy, type Ruling } from './policy.ts';
import { inSpan } from './spans.ts';
import { REASONS, type Reason, type Verdict } from './verdict.ts';

export type { AuditLine, AuditRecord, GuardOptions };

export interface CheckOptions {
  /** Default: guessed from how the text begins. */
  view?: TextView;
  /** The tool that returned the text, for the audit and for decision models. */
  tool?: string;
  /** How many images and files were taken out of it unread. With any, the verdict is at best `partial`. */
  notInspected?: number;
  signal?: AbortSignal;
}

export interface Guard {
  check(text: string, options?: CheckOptions): Promise<Verdict>;
  /**
   * Checks all the strings of JSON data as one text, which the offsets then refer to. `value` is what the agent may
   * have: the data itself, a copy with parts removed, or a notice.
   */
  checkValue<T>(value: T, options?: CheckOptions): Promise<Verdict & { value: T | string }>;
  /** The detector's name and all else that changes verdicts, for the record. It makes no call. */
  describe(): Promise<{ name: string; [setting: string]: unknown }>;
  /** Loads the detector now rather than at the first check, and rejects if it cannot be. */
  ready(): Promise<void>;
  /** Ends the detector's processes and connections. Any later check rejects. */
  close(): Promise<void>;
  /** So far: the checks, the calls that they made to the detector, and their verdicts by reason. */
  readonly counts: { checks: number; calls: number; reasons: Record<Reason, number> };
}

/** What `createGuard` returns: a guard that also has the firewall. */
export interface FirewallGuard extends Guard {
  check(text: string, options?: CheckOptions): Promise<MonitoredVerdict>;
  checkValue<T>(value: T, options?: CheckOptions): Promise<MonitoredVerdict & { value: T | string }>;
  /** Undefined if none was given. A conversation then follows the policy `version: 1`. */
  readonly policy: Policy | undefined;
  /**
   * Starts or restores a conversation, which decides what the agent may do after what it has read.
   * @example
   * const conversation = guard.conversation({ task: 'Summarise https://example.com', secrets: [apiKey] });
   */
  conversation(options?: ConversationOptions): Conversation;
}

type Judged = Ruling & { verdict: MonitoredVerdict };
type GuardContext = Pick<Context, 'onEvent' | 'workers' | 'threads' | 'resuming'>;

/**
 * A guard for what an agent's tools return. It checks every setting now, and reports all problems together.
 * `onEvent` is told of a model's download, its warnings and what a detector's process prints.
 * @example
 * const guard = createGuard({ onDetect: 'redact' });
 * const { action, content } = await guard.check(html);
 */
export function createGuard(options?: GuardOptions & { policy?: undefined }, context?: GuardContext): FirewallGuard;
/** With a policy, `audit` also gets a line for each tool call. */
export function createGuard(
  options: GuardOptions<AuditLine> & { policy: PolicySource | undefined },
  context?: GuardContext,
): FirewallGuard;
export function createGuard(options?: GuardOptions, context?: GuardContext): FirewallGuard;
export function createGuard(
  options: GuardOptions = {},
  { onEvent, workers, threads, resuming }: GuardContext = {},
): FirewallGuard {
  if (typeof options !== 'object' || options === null) {
    throw new TypeError('createGuard takes an object of options, such as { detector }.');
  }
  const given = options.policy === undefined ? undefined : loadPolicy(options.policy);
  const policy = given ?? new Policy({ version: 1 });
  const { policy: _, auditExcerpts, ...chosen } = withPolicyOptions(options, given);
  const hasDetector = chosen.detector !== 'none';
  const { reader, setup, calls } = resolveDetector(
    { ...chosen, detector: hasDetector ? chosen.detector : () => false },
    { onEvent, workers, threads, resuming },
  );
  const name = (): string => (hasDetector ? reader.name : 'none');
  const { onDetect = 'block', onUncertain = 'allow', onFailure = 'closed' } = setup;
  const audit = options.audit as GuardOptions<AuditLine>['audit'];
  const actions = { onDetect, onUncertain, onFailure };
  let closed = false;
  const reasons = Object.fromEntries(REASONS.map((reason) => [reason, 0])) as Record<Reason, number>;

  function judge(input: Material, checking: CheckOptions, within?: Within): Promise<Judged> {
    return inSpan(
      'check',
      () => read(input, checking, within),
      ({
        verdict: {
          action,
          reason,
          score,
          coverage: { inspected, total },
          wouldBe,
          notInspected,
        },
      }) => ({
        conversation: within?.memory.id,
        tool: checking.tool,
        detector: name(),
        action,
        reason,
        score,
        inspected,
        total,
        wouldBe,
        notInspected,
      }),
    );
  }

  async function read(input: Material, checking: CheckOptions, within?: Within): Promise<Judged> {
    const { view = guessView(input.longest), tool, signal, notInspected } = checking;
    if (closed) throw closedError();
    if (!TEXT_VIEWS.includes(view))
      throw new TypeError(`The view is ${quote(view)}, and takes one of ${listOf(TEXT_VIEWS)}.`);
    const startedAt = performance.now();
    const scans = hasDetector && (tool === undefined || policy.ruleFor(tool).scan);
    const ruling: Judged = scans
      ? await applyPolicy(input, view, actions, (text, pinpoint) =>
          readPastFalseAlarms(text, policy.falseAlarms, (content) =>
            reader.ask({ view, content, tool }, { pinpoint, signal }),
          ),
        )
      : unscanned(input);
    if (notInspected) {
      const { reason } = ruling.verdict;
      ruling.verdict = {
        ...ruling.verdict,
        notInspected,
        reason: ['clean', 'uncertain'].includes(reason) ? 'partial' : reason,
      };
    }
    if (policy.mode === 'monitor' && ruling.verdict.action !== 'allow') {
      ruling.verdict = { ...ruling.verdict, action: 'allow', content: input.text, wouldBe: ruling.verdict.action };
      ruling.value = input.value;
    }
    within?.onVerdict(ruling.verdict);
    const { content: _, error, ...facts } = ruling.verdict;
    const [finding] = facts.findings;
    reasons[facts.reason]++;
    await audit?.({
      ...((given ?? within) && {
        event: 'result',
        ...within?.place(),
        rule: scans ? 'detector' : 'not_scanned',
        passages: passageHashes(input.text, facts.findings),
      }),
      time: new Date().toISOString(),
      tool: tool ?? null,
      contentSha256: sha256(input.text),
      model: ruling.model ?? name(),
      ...facts,
      error: error?.category ?? null,
      milliseconds: performance.now() - startedAt,
      ...(auditExcerpts &&
        finding && { excerpt: passageExcerpt(input.text, finding, within?.memory ?? new Memory('')) }),
    });
    if (facts.reason !== 'failed' || onFailure !== 'error' || policy.mode === 'monitor') return ruling;
    // Frameworks show this message to the agent, and what a user's detector threw may quote the page.
    const detail = error?.category === 'exception' ? '' : `: ${error?.message}`;
    throw new BrowseSafeError('check_failed', `The check failed (${error?.category})${detail}`, {
      hint: 'Nothing is known of this content. Try again, or choose a closed policy to block it and go on.',
      cause: error?.message,
    });
  }

  async function checkValue<T>(
    data: T,
    checking: CheckOptions = {},
    within?: Within,
  ): Promise<MonitoredVerdict & { value: T | string }> {
    const { verdict, value } = await judge(new Material(data), checking, within);
    return { ...verdict, value: value as T | string };
  }

  return {
    policy: given,
    conversation: (starting) => new Conversation({ policy, checkValue, audit, auditExcerpts }, starting),
    async check(text, checking = {}) {
      if (typeof text === 'string') return (await judge(new Material(text), checking)).verdict;
      throw new TypeError(
        `check takes a string, not ${text === null ? 'null' : typeof text}. For JSON data, use checkValue.`,
      );
    },
    checkValue: (data, checking) => checkValue(data, checking),
    describe: async () => ({
      name: name(),
      ...(hasDetector && (await reader.describe()).identity),
      failsClosed: setup.onFailure === 'closed',
      ...actions,
      ...(given && { policySha256: sha256(JSON.stringify(given.data)) }),
    }),
    ready: async () => void (await reader.ready()),
    close() {
      closed = true;
      return reader.close();
    },
    get counts() {
      const checks = Object.values(reasons).reduce((sum, count) => sum + count);
      return { checks, calls: calls(), reasons: { ...reasons } };
    },
  };
}

/** Nothing of it was inspected, so it is never called clean. */
function unscanned({ text, value }: Material): Ruling {
  const coverage = { inspected: 0, total: new CodePointIndex(text).length };
  return { value, verdict: { action: 'allow', reason: 'partial', content: text, score: null, coverage, findings: [] } };
}
