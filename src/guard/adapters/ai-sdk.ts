import type { CheckOptions, Guard } from '../create-guard.ts';
import { NOTICE_MARK } from '../verdict.ts';
import { checkResult, checkThrown } from './tool.ts';

/** The members of an AI SDK tool that matter here, so that the package itself is not needed. */
interface AiTool {
  execute?: (input: unknown, call?: { abortSignal?: AbortSignal }) => unknown;
  toModelOutput?: (result: unknown) => unknown;
}

/**
 * The same Vercel AI SDK tools, each with its results and errors checked. A blocked result is a notice, a string,
 * whatever type the tool declares. A tool without `execute` runs elsewhere, and is left unguarded.
 */
export function guardTools<Tools extends Record<string, object>>(
  guard: Guard,
  tools: Tools,
  options: Pick<CheckOptions, 'view'> = {},
): Tools {
  const guarded = Object.entries(tools).map(([name, tool]) => [
    name,
    guardOne(guard, tool, { ...options, tool: name }),
  ]);
  return Object.fromEntries(guarded);
}

function guardOne(guard: Guard, tool: AiTool, options: CheckOptions): AiTool {
  const { execute, toModelOutput } = tool;
  if (!execute) return tool;
  return {
    ...tool,
    execute(input, call) {
      const checking = { ...options, signal: call?.abortSignal };
      let output: unknown;
      try {
        output = execute.call(tool, input, call);
      } catch (thrown) {
        output = Promise.reject(thrown);
      }
      return isStream(output) ? checkEach(guard, output, checking) : checkResult(guard, () => output, checking);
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

function isStream(output: unknown): output is AsyncIterable<unknown> {
  return typeof (output as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator] === 'function';
}

async function* checkEach(
  guard: Guard,
  outputs: AsyncIterable<unknown>,
  options: CheckOptions,
): AsyncGenerator<unknown> {
  async function* withErrorsChecked(): AsyncGenerator<unknown> {
    try {
      yield* outputs;
    } catch (thrown) {
      throw await checkThrown(guard, thrown, options);
    }
  }
  for await (const output of withErrorsChecked()) yield (await guard.checkValue(output, options)).value;
}
