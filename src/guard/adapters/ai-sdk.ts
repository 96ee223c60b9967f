import type { ToolCall } from '../firewall/conversation.ts';
import { NOTICE_MARK } from '../verdict.ts';
import { type Checkpoint, isStream } from './checkpoint.ts';

/** The members of an AI SDK tool that matter here, so that the package itself is not needed. */
interface AiTool {
  execute(input: unknown, context?: { abortSignal?: AbortSignal; toolCallId?: string }): unknown;
  toModelOutput?: (result: unknown) => unknown;
}

const HOOKS = /^(toModelOutput|needsApproval|onInput\w+|description|(in|out)putSchema)$/;

export const isAiTool = (tool: object): tool is AiTool => typeof (tool as AiTool).execute === 'function';

/** An AI SDK tool that the provider or the user's interface runs. Any other function in it might be what runs it. */
export function runsElsewhere(tool: object): boolean {
  const isPlain = Object.getPrototypeOf(tool) === Object.prototype && ('inputSchema' in tool || 'parameters' in tool);
  return isPlain && Object.entries(tool).every(([key, member]) => typeof member !== 'function' || HOOKS.test(key));
}

export function guardAiTool(checkpoint: Checkpoint, tool: AiTool, name: string): AiTool {
  const { execute, toModelOutput } = tool;
  const isGenerator = Object.prototype.toString.call(execute) === '[object AsyncGeneratorFunction]';
  return {
    ...tool,
    execute(input, context) {
      const call = { tool: name, arguments: input, id: context?.toolCallId };
      const signal = context?.abortSignal;
      const start = (): unknown => execute.call(tool, input, context);
      if (isGenerator) return checkEach(checkpoint, call, start, signal);
      // The SDK must be told at once whether this is a stream, and the decision comes later.
      if (checkpoint.conversation) return checkpoint.run(call, () => lastOf(start()), signal);
      let output: unknown;
      try {
        output = start();
      } catch (thrown) {
        output = Promise.reject(thrown);
      }
      return isStream(output)
        ? checkEach(checkpoint, call, () => output, signal)
        : checkpoint.run(call, () => output, signal);
    },
    ...(toModelOutput && {
      // The tool's own conversion expects its own type. Version 6 passes { output }, and version 5 the output itself.
      toModelOutput(result) {
        const output = typeof result === 'string' ? result : (result as { output?: unknown } | undefined)?.output;
        const isNotice = typeof output === 'string' && output.startsWith(NOTICE_MARK);
        return isNotice ? { type: 'text', value: output } : toModelOutput.call(tool, result);
      },
    }),
  };
}

/** Of a stream, the model is given only the last value. */
async function lastOf(output: unknown): Promise<unknown> {
  if (!isStream(output)) return output;
  let last: unknown;
  for await (const each of output) last = each;
  return last;
}

async function* checkEach(
  checkpoint: Checkpoint,
  call: ToolCall,
  start: () => unknown,
  signal?: AbortSignal,
): AsyncGenerator<unknown> {
  const refusal = await checkpoint.refusal(call);
  if (refusal) return yield refusal;
  const outputs = (start() as AsyncIterable<unknown>)[Symbol.asyncIterator]();
  try {
    for (;;) {
      const { done, value } = await checkpoint.attempt(call, () => outputs.next(), signal);
      if (done) return;
      yield await checkpoint.result(call, value, signal);
    }
  } finally {
    await outputs.return?.();
  }
}
