import { type Checkpoint, isStream, withMembers } from './checkpoint.ts';

/** The members of a LangChain tool that matter here. `_call` is what each tool implements, and all routes lead to it. */
interface LangChainTool {
  name: string;
  lc_namespace: string[];
  responseFormat?: string;
  _call(input: unknown, manager?: unknown, config?: { signal?: AbortSignal; toolCall?: { id?: string } }): unknown;
}

export function isLangChainTool(tool: object): tool is LangChainTool {
  const { name, lc_namespace: namespace, _call: call } = tool as Partial<LangChainTool>;
  return typeof name === 'string' && Array.isArray(namespace) && typeof call === 'function';
}

export function guardLangChainTool(checkpoint: Checkpoint, tool: LangChainTool): LangChainTool {
  const hasArtifact = tool.responseFormat === 'content_and_artifact';
  const guarded: Pick<LangChainTool, '_call'> = {
    async _call(input, manager, config) {
      // A tool that takes one string shows it to the model as `input`.
      const call = {
        tool: tool.name,
        arguments: typeof input === 'string' ? { input } : input,
        id: config?.toolCall?.id,
      };
      const signal = config?.signal;

      async function checkContent(content: unknown): Promise<unknown> {
        if (!isMessage(content)) return checkpoint.result(call, content, signal);
        const checked = await checkpoint.result(call, content.content, signal);
        if (checked === content.content) return content;
        return withMembers(content, { content: checked, lc_kwargs: { ...content.lc_kwargs, content: checked } });
      }

      /** The model is never shown an artifact. */
      const check = async (output: unknown): Promise<unknown> =>
        hasArtifact && Array.isArray(output)
          ? [await checkContent(output[0]), ...output.slice(1)]
          : checkContent(output);

      /** What a generator yields is progress for the application, and what it returns is the result. */
      async function* checkReturned(events: AsyncIterator<unknown>): AsyncGenerator<unknown, unknown> {
        for (;;) {
          const { done, value } = await checkpoint.attempt(call, () => events.next(), signal);
          if (done) return check(value);
          yield value;
        }
      }

      const refusal = await checkpoint.refusal(call);
      if (refusal) return hasArtifact ? [refusal, undefined] : refusal;
      const output = await checkpoint.attempt(call, () => tool._call(input, manager, config), signal);
      return isStream(output) ? checkReturned(output[Symbol.asyncIterator]()) : check(output);
    },
  };
  return withMembers(tool, guarded);
}

function isMessage(output: unknown): output is { content: unknown; lc_kwargs: object } {
  return (
    typeof output === 'object' &&
    output !== null &&
    'tool_call_id' in output &&
    'lc_serializable' in output &&
    typeof (output as { toDict?: unknown }).toDict === 'function'
  );
}
