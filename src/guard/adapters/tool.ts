import type { Guard } from '../create-guard.ts';
import type { Conversation } from '../firewall/conversation.ts';
import { Checkpoint, type ToolOptions } from './checkpoint.ts';

/**
 * Wraps a tool function so that it returns only what the agent may read: its own text or JSON data, a copy with parts
 * removed, or a notice. What it throws is checked too, since agents are shown errors. Given a conversation, it runs
 * only if the firewall allows the call. A policy's `targets` name the keys of a lone object, or else positions from '0'.
 * @example
 * const send = guardTool(guard.conversation({ task }), sendEmail, { tool: 'send_email', ask });
 */
export function guardTool<Input extends unknown[], Output>(
  guard: Guard | Conversation,
  tool: (...input: Input) => Output,
  options: ToolOptions & { tool?: string } = {},
): (...input: Input) => Promise<Awaited<Output> | string> {
  const checkpoint = new Checkpoint(guard, options);
  const name = options.tool ?? tool.name;
  return function (this: unknown, ...input) {
    const [first] = input;
    const isNamed = input.length === 1 && typeof first === 'object' && !Array.isArray(first);
    const call = { tool: name, arguments: isNamed ? first : input };
    return checkpoint.run(call, () => tool.apply(this, input)) as Promise<Awaited<Output> | string>;
  };
}
