import { describeThrown } from '../../core/wording.ts';
import type { CheckOptions, FirewallGuard, Guard } from '../create-guard.ts';
import { type Ask, Conversation, type ToolCall } from '../firewall/conversation.ts';
import type { Verdict } from '../verdict.ts';
import { withoutMedia } from './media.ts';

export interface ToolOptions extends Pick<CheckOptions, 'view'> {
  /** Asks the person about a call that the firewall holds. Without it, such a call is denied. */
  ask?: Ask;
}

/** A guard with a policy must not leave calls unchecked, so its tools share a conversation with no task. */
const SHARED_CONVERSATIONS = new WeakMap<Guard, Conversation>();

export function conversationOf(guard: Guard | Conversation): Conversation | undefined {
  if (guard instanceof Conversation) return guard;
  const { policy, conversation } = guard as Partial<FirewallGuard>;
  if (policy && conversation && !SHARED_CONVERSATIONS.has(guard)) SHARED_CONVERSATIONS.set(guard, conversation());
  return SHARED_CONVERSATIONS.get(guard);
}

/** What every adapter does around a tool: it decides the call, then checks the result or the error. */
export class Checkpoint {
  readonly conversation?: Conversation;

  private readonly guard: Guard | Conversation;
  private readonly options: ToolOptions;

  constructor(guard: Guard | Conversation, options: ToolOptions) {
    this.guard = guard;
    this.options = options;
    this.conversation = conversationOf(guard);
    if (['conversation', 'task', 'secrets'].some((key) => key in options) || (options.ask && !this.conversation))
      throw new TypeError('For the firewall, pass guard.conversation({ task, secrets }) in place of the guard.');
  }

  /** What to tell the agent if the call may not run. */
  async refusal(call: ToolCall): Promise<string | undefined> {
    const decision = await this.conversation?.authorize(call, this.options.ask);
    return decision && decision.action !== 'allow' ? decision.message : undefined;
  }

  /** Runs the tool if it may run, and gives what the agent may read. */
  async run(call: ToolCall, execute: () => unknown, signal?: AbortSignal): Promise<unknown> {
    const refusal = this.conversation && (await this.refusal(call));
    return refusal ?? this.result(call, await this.attempt(call, execute, signal), signal);
  }

  /** Checks what `execute` throws. An error that does not pass is replaced by one with the redacted text or a notice. */
  async attempt<T>(call: ToolCall, execute: () => T, signal?: AbortSignal): Promise<Awaited<T>> {
    try {
      return await execute();
    } catch (thrown) {
      const { action, content } = await this.check(call, textOf(thrown), { signal });
      if (action === 'allow') throw thrown;
      throw new Error(action === 'block' ? `${content} The tool did run, and this was its error.` : content);
    }
  }

  async result(call: ToolCall, output: unknown, signal?: AbortSignal): Promise<unknown> {
    const { rest, count, putBack } = withoutMedia(output);
    const checking = { view: this.options.view, signal, ...(count > 0 && { notInspected: count }) };
    const { action, content, value } = await this.check(call, rest, checking);
    if (action === 'block') return `${content} The tool did run, so do not repeat the call.`;
    return count > 0 ? putBack(value) : value;
  }

  private check(call: ToolCall, value: unknown, options: CheckOptions): Promise<Verdict & { value: unknown }> {
    if (this.conversation) return this.conversation.checkResult(call, value, options);
    return (this.guard as Guard).checkValue(value, { ...options, tool: call.tool || undefined });
  }
}

/** Frameworks show an error's message, and the JSON of anything else. */
function textOf(thrown: unknown): string {
  if (thrown instanceof Error || typeof thrown !== 'object') return describeThrown(thrown);
  try {
    return JSON.stringify(thrown);
  } catch {
    return describeThrown(thrown);
  }
}

export function isStream(output: unknown): output is AsyncIterable<unknown> {
  return typeof (output as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator] === 'function';
}

/** A copy of the same class, with these members replaced. */
export function withMembers<T extends object>(original: T, members: object): T {
  const descriptors = { ...Object.getOwnPropertyDescriptors(original), ...Object.getOwnPropertyDescriptors(members) };
  return Object.create(Object.getPrototypeOf(original), descriptors);
}
