import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { BrowseSafeError } from '../../core/errors.ts';
import { clip } from '../../core/wording.ts';
import { inSpan } from '../spans.ts';
import { nameAddress, siteAddress, urlAddress } from './address.ts';
import { type AuditPlace, auditPlace } from './audit.ts';
import { decide, isSecret } from './decide.ts';
import { type Decision, plainDecision, toDecision } from './decision.ts';
import { inspect, pageDestination, wholeAddresses } from './destinations.ts';
import { checkSaved, Memory, type SavedConversation } from './memory.ts';
import { NetworkCall } from './network-call.ts';
import { approvalFact, learnResult, userFacts } from './origins.ts';
import type { Policy } from './policy.ts';
import { Recorder } from './recorder.ts';
import { markSecrets } from './secrets.ts';
import type { Ask, Host, MonitoredVerdict, ResultOptions, ToolCall } from './types.ts';

export interface ConversationOptions {
  /** For the audit. Copies of a conversation can be merged only if they share it. Default: random, or as saved. */
  id?: string;
  /** What the user asked, in their own words. Every destination in it is trusted, so paste no page or mail here. */
  task?: string;
  /** Values that must not leave. */
  secrets?: readonly string[];
  /** What `save` or `takeChanges` returned, in any order. */
  saved?: SavedConversation | readonly SavedConversation[];
}

export type { Ask, MonitoredVerdict, ToolCall };

const OPTIONS = ['id', 'task', 'secrets', 'saved'];

/** One user's exchange with an agent: what they asked, what the agent has read, and so what it may do. */
export class Conversation {
  readonly id: string;
  readonly policy: Policy;

  private readonly host: Host;
  private readonly memory: Memory;
  private readonly recorder: Recorder;
  private changes?: Memory;

  constructor(host: Host, options: ConversationOptions = {}) {
    const stray = Object.keys(options).find((key) => !OPTIONS.includes(key));
    if (stray !== undefined) throw new TypeError(`A conversation takes { ${OPTIONS.join(', ')} }, not "${stray}".`);
    const pieces = options.saved === undefined ? [] : [options.saved].flat();
    this.id = options.id ?? pieces[0]?.id ?? bytesToHex(randomBytes(16));
    if (typeof this.id !== 'string') throw new TypeError("A conversation's id is a string.");
    this.host = host;
    this.policy = host.policy;
    this.memory = new Memory(this.id);
    this.recorder = new Recorder(host, this.memory);
    for (const piece of pieces) this.merge(piece);
    if (options.secrets !== undefined) this.addSecrets(options.secrets);
    if (options.task !== undefined) this.addUserMessage(options.task);
  }

  get hasRead(): boolean {
    return this.memory.flags.has('read');
  }

  /** Whether an injection was detected in any result. */
  get detected(): boolean {
    return this.memory.flags.has('detected');
  }

  /**
   * Decides whether a call may run. It never rejects: a fault is a denial.
   * @example
   * const { action, message } = await conversation.checkCall({ tool: 'fetch', arguments: { url } });
   */
  checkCall(call: ToolCall): Promise<Decision> {
    return inSpan(
      'check_call',
      () => this.decide(call).catch(() => this.recorder.fault(call)),
      ({ action, rule, argument, wouldBe }) => ({
        conversation: this.id,
        tool: call?.tool,
        action,
        rule,
        argument,
        wouldBe,
      }),
    );
  }

  /**
   * As `checkCall`, but it puts any question to `ask`, so the answer is `allow` or `deny`.
   * @example
   * const { action } = await conversation.authorize(call, ({ question }) => confirm(question));
   */
  async authorize(call: ToolCall, ask?: Ask): Promise<Decision> {
    const decision = await this.checkCall(call);
    if (decision.action !== 'ask') return decision;
    try {
      if (!ask) return await this.recorder.record(call, { ...decision, action: 'deny', rule: 'nobody_to_ask' });
      if ((await ask(decision, call)) !== true) {
        const refusal = plainDecision('deny', 'refused', decision.argument, 'the user refused it');
        return await this.recorder.record(call, { ...decision, ...refusal });
      }
      this.approve(decision);
      return await this.recorder.record(call, {
        ...decision,
        ...plainDecision('allow', 'approved', decision.argument),
      });
    } catch {
      return this.recorder.fault(call);
    }
  }

  /**
   * Checks a result as `checkValue` does, and remembers what it vouches for. Give the agent the verdict's `value`.
   * @example
   * const { value } = await conversation.checkResult({ tool: 'fetch', arguments: { url } }, html);
   */
  async checkResult<T>(
    call: ToolCall,
    result: T,
    options: ResultOptions = {},
  ): Promise<MonitoredVerdict & { value: T | string }> {
    const { memory } = this;
    const place = (): AuditPlace => auditPlace(call, inspect(call.arguments, []), memory);
    // A check that throws has still ended a call, and its result vouches for nothing.
    let found: Pick<MonitoredVerdict, 'action' | 'reason'> = { action: 'block', reason: 'failed' };
    this.learn((update) => update.flags.add('read'));
    try {
      const onVerdict = (verdict: MonitoredVerdict): void => {
        found = verdict;
      };
      return await this.host.checkValue(result, { ...options, tool: call.tool }, { memory, place, onVerdict });
    } finally {
      this.noteResult(call, result, found);
    }
  }

  /** Remembers a result that was scanned elsewhere, or not at all. */
  noteResult(call: ToolCall, result: unknown, verdict?: Pick<MonitoredVerdict, 'action' | 'reason' | 'wouldBe'>): void {
    const detected = verdict?.reason === 'detected';
    const vouches = !detected && (verdict?.wouldBe ?? verdict?.action ?? 'allow') === 'allow';
    this.learn((update) => {
      update.flags.add('read');
      if (detected) update.flags.add('detected');
      learnResult(update, result, {
        ...call,
        tool: clip(call.tool, 128),
        vouches,
        isPrivate: this.policy.ruleFor(call.tool).private,
      });
    });
    if (call.page !== undefined) this.setPage(call.page);
  }

  /** More of the user's own words. */
  addUserMessage(text: string): void {
    if (typeof text !== 'string') throw new TypeError("The task and the user's messages are strings.");
    this.learn((update) => update.add('user', userFacts(text)));
  }

  addSecrets(secrets: readonly string[]): void {
    const marks = markSecrets(secrets, this.memory.hash);
    this.learn((update) => {
      for (const mark of marks) update.secrets.set(mark[2], mark);
    });
  }

  /** Trusts the destinations that a decision asked about, or one that is named. A URL with no path is its whole site. */
  approve(what: Pick<Decision, 'held'> | string): void {
    const addresses =
      typeof what === 'string'
        ? (wholeAddresses({ text: what, path: [], isKey: false }) ?? [nameAddress(what)]).map((address) =>
            address.kind === 'url' && address.key === `${address.site}/` ? siteAddress(address) : address,
          )
        : (what.held ?? []).map(({ kind, address }) => ({ kind, key: address }));
    this.learn((update) => update.add('user', addresses.map(approvalFact)));
  }

  /** The page that tools marked `on_page` act on from now on. Undefined if it is not known. */
  setPage(url: string | undefined): void {
    const origin = url === undefined ? 'null' : (urlAddress(url)?.url.origin ?? 'null');
    const time = Math.max(Date.now(), (this.memory.page?.[0] ?? 0) + 1);
    this.learn((update) => {
      update.page = [time, origin === 'null' || isSecret(origin, this.memory) ? null : origin];
    });
  }

  /**
   * All that the conversation knows, as JSON data that holds hashes rather than text.
   * @example
   * const again = guard.conversation({ saved: conversation.save() });
   */
  save(): SavedConversation {
    return this.memory.save();
  }

  /** What this copy has learnt since the last call, to append to a shared log. Undefined if there is nothing. */
  takeChanges(): SavedConversation | undefined {
    const saved = this.changes?.save();
    this.changes = undefined;
    return saved;
  }

  /** Adds what another copy of this conversation knows. */
  merge(saved: SavedConversation): void {
    const checked = checkSaved(saved);
    if (checked.id !== this.id) {
      throw new BrowseSafeError('bad_conversation', 'What was saved belongs to another conversation', {
        hint: 'Give every copy of a conversation the same id.',
      });
    }
    this.memory.absorb(Memory.from(checked));
  }

  private learn(change: (update: Memory) => unknown): void {
    const update = new Memory(this.id);
    try {
      change(update);
    } finally {
      this.memory.absorb(update);
      this.changes ??= new Memory(this.id);
      this.changes.absorb(update);
    }
  }

  private async decide(call: ToolCall): Promise<Decision> {
    if (typeof call.tool !== 'string') throw new TypeError('A call names its tool.');
    const rule = call instanceof NetworkCall ? call.rule : this.policy.ruleFor(call.tool);
    const inspection = call instanceof NetworkCall ? call.inspect() : inspect(call.arguments, rule.targets);
    if (rule.onPage || call.page !== undefined)
      inspection.destinations.push(pageDestination(call.page ?? this.memory.page?.[1] ?? undefined));
    const ruling = decide(inspection, rule, this.memory, this.policy);
    const decision =
      ruling.rule === 'uninspectable'
        ? plainDecision('deny', ruling.rule, null, `its arguments ${inspection.problem}, so they cannot be checked`)
        : toDecision(call.tool, ruling, this.memory);
    return this.recorder.record(call, decision, inspection);
  }
}
