import { TEXT_VIEWS, type TextView } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { sha256 } from '../core/hash.ts';
import { closedError } from '../core/lazy.ts';
import type { Awaitable } from '../core/outcome.ts';
import { listOf, quote } from '../core/wording.ts';
import type { Context } from '../detectors/backend.ts';
import { resolveDetector } from '../detectors/resolve.ts';
import type { DetectorSetup } from '../detectors/setup.ts';
import { guessView } from '../pages/guess-view.ts';
import { Material } from './material.ts';
import { applyPolicy, type Ruling } from './policy.ts';
import { type ErrorCategory, REASONS, type Reason, type Verdict } from './verdict.ts';

export interface GuardOptions extends DetectorSetup {
  /** Is told of each verdict, and waited for. If it throws, so does the check. */
  audit?: (record: AuditRecord) => Awaitable<void>;
}

export interface CheckOptions {
  /** Default: guessed from how the text begins. */
  view?: TextView;
  /** The tool that returned the text, for the audit and for decision models. */
  tool?: string;
  signal?: AbortSignal;
}

/** A verdict without any page text. */
export interface AuditRecord extends Omit<Verdict, 'content' | 'error'> {
  time: string;
  tool: string | null;
  contentSha256: string;
  /** As its server names it, else the detector's name. */
  model: string;
  error: ErrorCategory | null;
  milliseconds: number;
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

/**
 * A guard for what an agent's tools return. It checks every setting now, and reports all problems together.
 * `onEvent` is told of a model's download, its warnings and what a detector's process prints.
 * @example
 * const guard = createGuard({ onDetect: 'redact' });
 * const { action, content } = await guard.check(html);
 */
export function createGuard(
  options: GuardOptions = {},
  { onEvent, workers, resuming }: Pick<Context, 'onEvent' | 'workers' | 'resuming'> = {},
): Guard {
  if (typeof options !== 'object' || options === null) {
    throw new TypeError('createGuard takes an object of options, such as { detector }.');
  }
  const { reader, setup, calls } = resolveDetector({ detector: undefined, ...options }, { onEvent, workers, resuming });
  const { onDetect = 'block', onUncertain = 'allow', onFailure = 'closed' } = setup;
  const { audit } = options;
  const policy = { onDetect, onUncertain, onFailure };
  let closed = false;
  const reasons = Object.fromEntries(REASONS.map((reason) => [reason, 0])) as Record<Reason, number>;

  async function judge(
    input: Material,
    { view = guessView(input.longest), tool, signal }: CheckOptions,
  ): Promise<Ruling> {
    if (closed) throw closedError();
    if (!TEXT_VIEWS.includes(view))
      throw new TypeError(`The view is ${quote(view)}, and takes one of ${listOf(TEXT_VIEWS)}.`);
    const startedAt = performance.now();
    const ruling = await applyPolicy(input, view, policy, (content, pinpoint) =>
      reader.ask({ view, content, tool }, { pinpoint, signal }),
    );
    const { content: _, error, ...facts } = ruling.verdict;
    reasons[facts.reason]++;
    await audit?.({
      time: new Date().toISOString(),
      tool: tool ?? null,
      contentSha256: sha256(input.text),
      model: ruling.model ?? reader.name,
      ...facts,
      error: error?.category ?? null,
      milliseconds: performance.now() - startedAt,
    });
    if (facts.reason !== 'failed' || policy.onFailure !== 'error') return ruling;
    // Frameworks show this message to the agent, and what a user's detector threw may quote the page.
    const detail = error?.category === 'exception' ? '' : `: ${error?.message}`;
    throw new BrowseSafeError('check_failed', `The check failed (${error?.category})${detail}`, {
      hint: 'Nothing is known of this content. Try again, or choose a closed policy to block it and go on.',
      cause: error?.message,
    });
  }

  return {
    async check(text, checking = {}) {
      if (typeof text === 'string') return (await judge(new Material(text), checking)).verdict;
      throw new TypeError(
        `check takes a string, not ${text === null ? 'null' : typeof text}. For JSON data, use checkValue.`,
      );
    },
    async checkValue<T>(data: T, checking = {}) {
      const { verdict, value } = await judge(new Material(data), checking);
      return { ...verdict, value: value as T | string };
    },
    describe: async () => ({
      name: reader.name,
      ...(await reader.describe()).identity,
      failsClosed: setup.onFailure === 'closed',
      ...policy,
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
