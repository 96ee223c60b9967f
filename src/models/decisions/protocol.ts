import { z } from 'zod';
import type { Usage } from '../../core/detector.ts';
import { failed, type Outcome } from '../../core/outcome.ts';
import { amount } from '../../core/schemas.ts';

/** One yes-or-no question about a state, in the protocol that Jev, CLM and Laya share. */
export interface DecisionRequest {
  state: Record<string, string>;
  questions: { check: { type: 'noul'; instructions: string; criteria: { true: string; false: string } } };
}

export interface DecisionReply {
  /** The probability of yes. */
  outcome: Outcome<number>;
  usage?: Usage;
  model?: string;
  /** In a run: the rate limits that were waited out, and the time without them. */
  waits?: number;
  latencyMs?: number;
}

/** Servers echo pages, so a name is kept only if it looks like one. */
const name = z
  .string()
  .regex(/^[\w@~./:-]{1,100}$/)
  .optional()
  .catch(undefined);

const responseSchema = z.object({
  model: name,
  routing: z.object({ model: name }).optional().catch(undefined),
  answers: z
    .object({ check: z.object({ type: z.string().default('noul'), noul: z.unknown().optional() }) })
    .optional()
    .catch(undefined),
  usage: z
    .object({
      input_tokens: amount,
      output_tokens: amount,
      cost: amount,
      truncated: z.union([z.boolean(), z.number()]).optional().catch(undefined),
    })
    .catch({}),
});

/** `cutsAt` is the length in tokens at which the model silently drops the rest of its input, if it does. */
export function readDecision(body: unknown, cutsAt?: number): DecisionReply {
  const { data } = responseSchema.safeParse(body);
  if (!data) return { outcome: failed('bad_answer', 'The answer is not a decision') };
  const { input_tokens: inputTokens, output_tokens: outputTokens, cost: costUsd, truncated } = data.usage;
  const { type, noul } = data.answers?.check ?? {};

  function outcome(): Outcome<number> {
    if (type === 'refusal') return failed('refusal', 'The model refused to judge the text');
    if (type !== 'noul' || typeof noul !== 'number' || !(noul >= 0 && noul <= 1)) {
      return failed('bad_answer', 'The answer has no probability from 0 to 1');
    }
    if (cutsAt !== undefined && (truncated ?? inputTokens) === undefined)
      return failed('bad_answer', 'The answer has no count of tokens, so a cut text would go unnoticed');
    if (truncated ?? (inputTokens ?? 0) >= (cutsAt ?? Number.POSITIVE_INFINITY))
      return failed('window_overflow', 'The model cut the text to fit its window');
    return { status: 'ok', value: noul };
  }

  // Laya gives one name for all its checkpoints, and the true one under `routing`.
  return {
    outcome: outcome(),
    usage: { inputTokens, outputTokens: inputTokens === undefined ? outputTokens : (outputTokens ?? 0), costUsd },
    model: data.routing?.model ?? data.model,
  };
}
