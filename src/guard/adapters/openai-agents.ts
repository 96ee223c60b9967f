import { tryParseJson } from '../../core/json.ts';
import { type Checkpoint, withMembers } from './checkpoint.ts';

/** The members of an OpenAI Agents function tool that matter here, so that the package itself is not needed. */
interface AgentsTool {
  type: 'function';
  name: string;
  invoke(context: unknown, input: string, details?: { signal?: AbortSignal; toolCall?: { callId?: string } }): unknown;
}

export function isAgentsTool(tool: object): tool is AgentsTool {
  const { type, name, invoke } = tool as Partial<AgentsTool>;
  return type === 'function' && typeof name === 'string' && typeof invoke === 'function';
}

export function guardAgentsTool(checkpoint: Checkpoint, tool: AgentsTool): AgentsTool {
  const invoke: AgentsTool['invoke'] = (context, input, details) => {
    const call = { tool: tool.name, arguments: tryParseJson(input) ?? input, id: details?.toolCall?.callId };
    return checkpoint.run(call, () => tool.invoke(context, input, details), details?.signal);
  };
  // A notice would not fit a declared output schema. The tool's own `invoke` still checks its results against that.
  return withMembers(tool, { invoke, ...('outputSchema' in tool && { outputSchema: undefined }) });
}
