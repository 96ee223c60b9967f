import { describeThrown } from '../../core/wording.ts';
import type { CheckOptions, Guard } from '../create-guard.ts';

/**
 * Wraps a tool function so that it returns only what the agent may read: its own text or JSON data, a copy with parts
 * removed, or a notice. What it throws is checked too, since agents are shown errors.
 */
export function guardTool<Input extends unknown[], Output>(
  guard: Guard,
  tool: (...input: Input) => Output,
  options: Omit<CheckOptions, 'signal'> = {},
): (...input: Input) => Promise<Awaited<Output> | string> {
  const named = { tool: tool.name || undefined, ...options };
  return function (this: unknown, ...input) {
    return checkResult(guard, () => tool.apply(this, input), named);
  };
}

export async function checkResult<Output>(
  guard: Guard,
  run: () => Output,
  options: CheckOptions,
): Promise<Awaited<Output> | string> {
  let output: Awaited<Output>;
  try {
    output = await run();
  } catch (thrown) {
    throw await checkThrown(guard, thrown, options);
  }
  return (await guard.checkValue(output, options)).value;
}

/** What was thrown if it may be read, and otherwise an error that holds only what may. */
export async function checkThrown(guard: Guard, thrown: unknown, options: CheckOptions): Promise<unknown> {
  const { action, content } = await guard.check(textOf(thrown), { ...options, view: undefined });
  return action === 'allow' ? thrown : new Error(content);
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
