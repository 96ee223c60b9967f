import vard from '@andersmyrmel/vard';
// @ts-expect-error It has no declarations.
import { checkInjection } from 'llm_guardrail';
import { LLMGuard } from 'llm-guard';

export type Scorer = (content: string) => number | Promise<number>;

/** The detectors on npm, each with its injection checks alone and no cap on length. They score 0 or 1. */
export function peers(): Record<string, Scorer> {
  const uncapped = vard().maxLength(Number.MAX_SAFE_INTEGER);
  const others = { pii: false, profanity: false, relevance: false, toxicity: false };
  const guard = new LLMGuard({ ...others, promptInjection: true, jailbreak: true });
  return {
    vard: (content) => Number(!uncapped.safeParse(content).safe),
    'llm-guard': async (content) => Number(!(await guard.validate(content)).isValid),
    llm_guardrail: async (content) => Number((await checkInjection(content)).detected),
  };
}
