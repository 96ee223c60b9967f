import { quote } from '../../core/wording.ts';
import type { Guard } from '../create-guard.ts';
import type { Conversation } from '../firewall/conversation.ts';
import { guardAiTool, isAiTool, runsElsewhere } from './ai-sdk.ts';
import { Checkpoint, type ToolOptions } from './checkpoint.ts';
import { guardLangChainTool, isLangChainTool } from './langchain.ts';
import { guardAgentsTool, isAgentsTool } from './openai-agents.ts';

/**
 * The same tools of the Vercel AI SDK, LangChain or OpenAI Agents, as a list or by name, each with its results and
 * errors checked. Given a conversation, their calls are decided too. A blocked result or a denied call gives a notice,
 * a string, whatever type the tool declares. A tool of any other shape is a `TypeError`.
 * @example
 * const tools = guardTools(guard.conversation({ task }), [search, sendEmail], { ask });
 */
export function guardTools<Tools extends Record<string, object> | readonly object[]>(
  guard: Guard | Conversation,
  tools: Tools,
  options: ToolOptions = {},
): Tools {
  const checkpoint = new Checkpoint(guard, options);
  if (Array.isArray(tools)) return tools.map((tool, at) => guardOne(checkpoint, tool, at)) as unknown as Tools;
  if (Object.prototype.toString.call(tools).match(/Object|Module/) === null)
    throw new TypeError('guardTools takes a list of tools, or an object of them by name.');
  return Object.fromEntries(
    Object.entries(tools).map(([key, tool]) => [key, guardOne(checkpoint, tool, key)]),
  ) as Tools;
}

function guardOne(checkpoint: Checkpoint, tool: unknown, key: string | number): object {
  const refusal = (why: string): TypeError => new TypeError(`guardTools cannot guard the tool ${quote(key)}: ${why}.`);
  if (typeof tool !== 'object' || tool === null) throw refusal('it is not an object. For a function, use guardTool');
  if (isLangChainTool(tool)) return guardLangChainTool(checkpoint, tool);
  if (isAgentsTool(tool)) return guardAgentsTool(checkpoint, tool);
  if (isAiTool(tool)) {
    if (typeof key === 'string') return guardAiTool(checkpoint, tool, key);
    throw refusal('AI SDK tools have no names of their own, so give them as an object');
  }
  if (!runsElsewhere(tool))
    throw refusal('it is no function tool of the AI SDK, LangChain or OpenAI Agents. Wrap its function with guardTool');
  if (!checkpoint.conversation) return tool;
  throw refusal('it has no execute, so its calls would go round the firewall. To accept that, add it afterwards');
}
