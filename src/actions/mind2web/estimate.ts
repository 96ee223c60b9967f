import { estimateTextTokens } from '../../detectors/chat/model-input.ts';
import { priceOf } from '../../models/completion.ts';
import { contextOf, type JudgeSettings } from '../judge.ts';
import { type Ask, DECIDE } from '../methods.ts';
import type { RuleSet } from '../rules.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Case } from './dataset.ts';

/** A short plan and a program, or a list of names. A reasoning model takes many times more. */
const ANSWER_TOKENS = { single: 250, guardagent: 150, rules: 20 };
const REPLY = 'Plan: no rule governs this task.\n```python\nprint("ACTION GRANTED")\n```';

export interface Mind2WebEstimate {
  samples: number;
  /** If no program needs repair. */
  calls: number;
  estimatedInputTokens: number;
  estimatedOutputTokens: number;
  /** Null without prices. */
  estimatedCostUsd: number | null;
}

/** Takes each case through its method with a stand-in for the model and the sandbox, and counts what would be sent. */
export async function estimateCases(
  cases: readonly Case[],
  ruleSet: RuleSet,
  settings: JudgeSettings,
): Promise<Mind2WebEstimate> {
  let [calls, input] = [0, 0];
  const ask: Ask = async (prompt) => {
    calls++;
    input += estimateTextTokens(JSON.stringify(prompt));
    return { status: 'ok', value: REPLY };
  };
  const run: Sandbox['run'] = async () => ({ status: 'ok', value: { stdout: 'ACTION GRANTED', stderr: '' } });
  for (const { situation } of cases)
    await DECIDE[settings.method](situation, { ...contextOf(ruleSet, settings), ask, run });
  const output = calls * ANSWER_TOKENS[settings.method];
  const { prices } = settings.model;
  return {
    samples: cases.length,
    calls,
    estimatedInputTokens: input,
    estimatedOutputTokens: output,
    estimatedCostUsd: prices ? priceOf(input, output, prices) : null,
  };
}
