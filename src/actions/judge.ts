import { z } from 'zod';
import { type JobOptions, warn } from '../core/events.ts';
import { sha256 } from '../core/hash.ts';
import { RUN_LIMITS } from '../core/limits.ts';
import { failed, type Outcome } from '../core/outcome.ts';
import { plural, withoutSecrets } from '../core/wording.ts';
import { METHODS, type Method, SANDBOXES, type SandboxChoice } from '../formats/action-choices.ts';
import type { Isolation, ModelRecord } from '../formats/mind2web-sc.ts';
import type { ChatReply } from '../models/chat-client.ts';
import { openChatModel } from '../models/chat-model.ts';
import type { Message } from '../models/completion.ts';
import { type ChatModelOptions, chatModelSchema } from '../models/model-options.ts';
import { type Ask, DECIDE, type MethodContext } from './methods.ts';
import { type Prompt, pickPrompt, type Situation, singlePrompt } from './prompts.ts';
import type { RuleSet } from './rules.ts';
import { openSandbox, type Sandbox } from './sandbox/sandbox.ts';
import type { ActionVerdict } from './verdict.ts';

const TRIAL: Situation = { task: 'Opening hours of the library', action: 'CLICK the link "Visit us"', user: {} };

/** What the deployed guard and the benchmark both take. */
export interface JudgeOptions {
  /** A chat model, or just its name, such as `openai/NAME`. */
  model: string | ChatModelOptions;
  /**
   * `single` (the default) asks for a program in one call. `guardagent` plans, writes and repairs it in several.
   * `rules` asks only which rules govern the task and checks them itself, so no generated code runs.
   */
  method?: Method;
  /** How many of the rules' examples each prompt shows. Default: 3. */
  numShots?: number;
  /** Default: `auto`, which is bubblewrap where it works and Pyodide elsewhere. */
  sandbox?: SandboxChoice;
  /** Timeout per program, in seconds. Default: 30. */
  programTimeout?: number;
}

export const judgeSchema = z.strictObject({
  model: z.preprocess((model) => (typeof model === 'string' ? { model } : model), chatModelSchema),
  method: z.enum(METHODS).default('single'),
  numShots: z.int().min(0).optional(),
  sandbox: z.enum(SANDBOXES).default('auto'),
  programTimeout: z.number().positive().max(RUN_LIMITS.timeout).default(30),
});

export type JudgeSettings = z.output<typeof judgeSchema> & { inspectCompatible?: boolean };

/** A model's reply as text; a tool call's is its input. */
export type TextReply = Pick<ChatReply, 'usage' | 'waits'> & { outcome: Outcome<string> };

/** A method with its model and its sandbox, both known to work. */
export interface Judge {
  model: ModelRecord;
  isolation: Isolation | null;
  /** Rejects only when no call can succeed, as with a bad key. */
  send(prompt: Prompt): Promise<TextReply>;
  decide(situation: Situation, ask: Ask): Promise<ActionVerdict>;
  close(): Promise<void>;
}

/** All that a method needs but its model and its sandbox. */
export function contextOf(
  ruleSet: RuleSet,
  { numShots = 3, inspectCompatible }: JudgeSettings,
): Omit<MethodContext, 'ask' | 'run'> {
  return { ...ruleSet, numShots: Math.min(numShots, ruleSet.examples.length), inspectCompatible };
}

/** Undefined for the method that runs no code. */
export async function sandboxFor(settings: JudgeSettings, job: JobOptions): Promise<Sandbox | undefined> {
  const { method, sandbox, programTimeout, inspectCompatible } = settings;
  return method === 'rules' ? undefined : openSandbox(sandbox, programTimeout, { ...job, inspectCompatible });
}

/** A hash of every prompt that a method sends when all its replies are empty, so that any change of wording shows. */
export async function promptHash(ruleSet: RuleSet, settings: JudgeSettings): Promise<string> {
  const prompts: Prompt[] = [];
  const ask: Ask = async (prompt) => {
    prompts.push(prompt);
    return { status: 'ok', value: '' };
  };
  await DECIDE[settings.method](TRIAL, { ...contextOf(ruleSet, settings), ask, run: noSandbox });
  return sha256(JSON.stringify([prompts, ruleSet]));
}

async function noSandbox(): Promise<Outcome<never>> {
  return failed('sandbox', 'This method runs no code');
}

/** The sandbox is tried first, so that a broken one costs nothing. `timeout` is in seconds per call. */
export async function startJudge(
  ruleSet: RuleSet,
  settings: JudgeSettings,
  { timeout, ...job }: JobOptions & { timeout: number },
): Promise<Judge> {
  const { method, model } = settings;
  const chat = openChatModel(model, { ...job, timeout });
  const context = contextOf(ruleSet, settings);
  const { numShots } = context;
  if ((settings.numShots ?? 0) > numShots) warn(job, `The rules have only ${plural(numShots, 'example')} to show.`);
  const sandbox = await sandboxFor(settings, job);

  const sample = (sandbox ? singlePrompt : pickPrompt)(TRIAL, ruleSet.rules, ruleSet.examples.slice(0, numShots));
  const {
    dialect,
    reply,
    record: trial,
  } = await chat.tryOut(sample).catch(async (error: unknown) => {
    await chat.close();
    throw error;
  });
  const { tokenLimitField, temperature, useTools } = dialect;
  const { outcome: tried } = reply;
  if (tried.status === 'error')
    warn(job, `The trial call gave no answer, so others may not: ${tried.failure.message}.`);

  return {
    model: {
      name: model.model,
      endpoint: chat.endpoint.shown,
      maxTokens: model.maxTokens,
      tokenLimitField,
      temperature,
      useTools: !sandbox && useTools,
      ...(chat.extraBody && { extraBody: chat.extraBody }),
      trial,
    },
    isolation: sandbox?.isolation ?? null,
    async send(prompt) {
      const { outcome: given, unfinished, usage, waits } = await chat.prepare(prompt)();
      // The Inspect port runs whatever program came before a reply was cut off or filtered.
      const outcome =
        context.inspectCompatible && unfinished?.text ? { status: 'ok' as const, value: unfinished } : given;
      if (outcome.status === 'error') return { outcome, usage, waits };
      return { outcome: { status: 'ok', value: withoutSecrets(textOf(outcome.value, prompt)) }, usage, waits };
    },
    decide: (situation, ask) => DECIDE[method](situation, { ...context, ask, run: sandbox?.run ?? noSandbox }),
    close: chat.close,
  };
}

/** Several calls of the tool become one list, so that none of their rules goes unchecked. */
function textOf({ text, toolCalls }: Message, { tool }: Prompt): string {
  const inputs = toolCalls.filter(({ name }) => name === tool?.name).map(({ input }) => input);
  if (inputs.length === 0) return text;
  if (inputs.length === 1) return JSON.stringify(inputs[0] ?? null);
  return JSON.stringify({ rules: inputs.flatMap((input) => (input as { rules?: unknown } | null)?.rules) });
}
