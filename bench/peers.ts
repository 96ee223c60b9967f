import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import vard from '@andersmyrmel/vard';
// @ts-expect-error It has no declarations.
import { checkInjection } from 'llm_guardrail';
import { LLMGuard } from 'llm-guard';
import type { TextView } from '../src/core/detector.ts';
import type { BuiltinModel } from '../src/detectors/builtin/model.ts';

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

/** The built module, since jiti's translation of the source is several times slower. It remembers no passage yet. */
export async function openShipped(stages: 'both' | 'first'): Promise<BuiltinModel> {
  const url = pathToFileURL('dist/detectors/builtin/model.js').href;
  const { openBuiltin }: typeof import('../src/detectors/builtin/model.ts') = await import(url);
  return openBuiltin(readFileSync('assets/builtin.weights'), 'The shipped weights', stages);
}

export async function builtinScorer(stages: 'both' | 'first', view: TextView): Promise<Scorer> {
  const model = await openShipped(stages);
  return (content) => model.scan({ view, content }).score;
}
