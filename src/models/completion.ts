import { z } from 'zod';
import type { Usage } from '../core/detector.ts';
import { tryParseJson } from '../core/json.ts';
import { failed, type Outcome } from '../core/outcome.ts';
import { amount } from '../core/schemas.ts';

/** What a model said. A tool call's `input` is undefined where its arguments are not JSON. */
export interface Message {
  text: string;
  toolCalls: { name: string; input: unknown }[];
}

/** Dollars a million tokens. */
export interface Prices {
  input: number;
  output: number;
}

const usageSchema = z.object({
  usage: z.object({
    prompt_tokens: amount,
    completion_tokens: amount,
    total_tokens: amount,
    cost: amount,
    cost_usd: amount,
  }),
});
/** Gemini adds its reason, as in `content_filter: PROHIBITED_CONTENT`, or gives that alone. */
const FILTERED = /^(content_filter|safety|recitation|blocklist|prohibited_content|spii)/i;

const choiceSchema = z.object({
  finish_reason: z.unknown().optional(),
  message: z
    .object({
      content: z
        .union([z.string(), z.array(z.object({ type: z.unknown().optional(), text: z.unknown().optional() }))])
        .nullish(),
      refusal: z.unknown().optional(),
      tool_calls: z
        .array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown().optional() }) }))
        .nullish(),
    })
    .nullish(),
});
const completionSchema = z.object({ choices: z.array(choiceSchema) });

/** A cost that the server reports wins over one worked out from prices. */
export function readUsage(body: unknown, prices: Prices | undefined): Usage | undefined {
  const reported = usageSchema.safeParse(body).data?.usage;
  if (!reported) return undefined;
  const {
    prompt_tokens: inputTokens,
    completion_tokens: shown,
    total_tokens: total,
    cost_usd: cost = reported.cost,
  } = reported;
  // Gemini bills thinking as output, and counts it only in the total.
  const outputTokens =
    total === undefined || inputTokens === undefined ? shown : Math.max(shown ?? 0, total - inputTokens);
  const known = prices && inputTokens !== undefined && outputTokens !== undefined;
  return {
    inputTokens,
    outputTokens,
    costUsd: cost ?? (known ? priceOf(inputTokens, outputTokens, prices) : undefined),
  };
}

export function priceOf(inputTokens: number, outputTokens: number, { input, output }: Prices): number {
  return (inputTokens * input + outputTokens * output) / 1e6;
}

/** `unfinished` is what the model had said by the time that it was cut off or refused. */
export function readCompletion(body: unknown): { outcome: Outcome<Message>; unfinished?: Message } {
  const choice = completionSchema.safeParse(body).data?.choices[0];
  if (!choice || choice.finish_reason === 'error')
    return { outcome: failed('server', 'The answer is not a chat completion') };
  const { content, refusal, tool_calls: calls } = choice.message ?? {};
  const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
  const text = parts
    .map((part) => ((part.type ?? 'text') === 'text' && typeof part.text === 'string' ? part.text : ''))
    .join('');
  const toolCalls = (calls ?? []).map(({ function: { name, arguments: input } }) => ({
    name,
    input: typeof input === 'string' ? tryParseJson(input) : input,
  }));
  const message = { text, toolCalls };
  if (choice.finish_reason === 'length') {
    return { outcome: failed('token_limit', 'The answer was cut off at the limit of tokens'), unfinished: message };
  }
  if (refusal || FILTERED.test(String(choice.finish_reason)) || parts.some(({ type }) => type === 'refusal')) {
    return { outcome: failed('refusal', 'The model or its filter refused the page'), unfinished: message };
  }
  return { outcome: { status: 'ok', value: message } };
}

/** The JSON that is a model's final answer: after any thinking, and either alone or in the only code fence. */
export function finalJson(text: string): Outcome<unknown> {
  const thinkingEnds = tryParseJson(text) === undefined ? text.indexOf('</think>') : -1;
  const answer = thinkingEnds < 0 ? text.trim() : text.slice(text.lastIndexOf('</think>') + '</think>'.length).trim();
  if (answer.startsWith('<think>')) return failed('bad_answer', 'The model never finished thinking');
  const fenced = answer.split('```');
  const candidates = [answer, /^```(.*)```$/s.exec(answer)?.[1], fenced.length === 3 ? fenced[1] : undefined];
  const value = candidates
    .map((each) => tryParseJson(each?.replace(/^json/i, '') ?? ''))
    .find((each) => each !== undefined);
  if (value !== undefined) return { status: 'ok', value };
  if (!answer) return failed('bad_answer', 'The answer is empty');
  return failed('bad_answer', /^(```|\{)/.test(answer) ? 'The answer is broken JSON' : 'The answer is prose, not JSON');
}
