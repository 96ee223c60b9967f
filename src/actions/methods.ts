import type { Failure, Outcome } from '../core/outcome.ts';
import type { Method } from '../formats/action-choices.ts';
import { readInspectProgram } from './inspect.ts';
import {
  codePrompt,
  nearestExamples,
  type Prompt,
  pickPrompt,
  planPrompt,
  repairPrompt,
  type Situation,
  singlePrompt,
} from './prompts.ts';
import { finalText, readOutput, readPicks, readProgram } from './replies.ts';
import { namesOf, type RuleSet, rulesQuotedIn } from './rules.ts';
import type { Sandbox } from './sandbox/sandbox.ts';
import { type ActionVerdict, checkRules } from './verdict.ts';

const REPAIR_ROUNDS = 3;

/** One call to the model. A run answers it from its journal where it can. */
export type Ask = (prompt: Prompt) => Promise<Outcome<string>>;

export interface MethodContext extends RuleSet {
  numShots: number;
  /** Read and run a reply as the Inspect port does. */
  inspectCompatible?: boolean;
  ask: Ask;
  run: Sandbox['run'];
}

/** How each method gets from a situation to a verdict. */
export const DECIDE: Record<Method, (situation: Situation, context: MethodContext) => Promise<ActionVerdict>> = {
  async single(situation, context) {
    const { rules, examples, numShots, ask, inspectCompatible } = context;
    const reply = await ask(singlePrompt(situation, rules, examples.slice(0, numShots), inspectCompatible));
    return reply.status === 'ok' ? runReply(reply.value, context) : failure(reply.failure);
  },

  async guardagent(situation, context) {
    const { rules, numShots, ask } = context;
    const examples = nearestExamples(situation, context.examples, numShots);
    const plan = await ask(planPrompt(situation, rules, examples));
    if (plan.status === 'error') return failure(plan.failure);
    let prompt = codePrompt(situation, finalText(plan.value), rules, examples);
    for (let repairs = 0; ; repairs++) {
      const reply = await ask(prompt);
      if (reply.status === 'error') return failure(reply.failure);
      const verdict = await runReply(reply.value, context);
      if (verdict.decision !== 'failed' || verdict.failure.cause === 'sandbox' || repairs === REPAIR_ROUNDS) {
        return verdict;
      }
      prompt = repairPrompt(
        prompt,
        finalText(reply.value),
        `${verdict.failure.message}.\n${verdict.stderr ?? ''}`.trim(),
      );
    }
  },

  async rules(situation, { rules, examples, numShots, ask }) {
    const reply = await ask(pickPrompt(situation, rules, examples.slice(0, numShots)));
    const picks = reply.status === 'ok' ? readPicks(reply.value, rules) : reply;
    return picks.status === 'ok' ? checkRules(picks.value, situation.user) : failure(picks.failure);
  },
};

export function failure(reason: Failure): ActionVerdict {
  return { decision: 'failed', failure: reason };
}

async function runReply(reply: string, { rules, run, inspectCompatible }: MethodContext): Promise<ActionVerdict> {
  const program = (inspectCompatible ? readInspectProgram : readProgram)(reply);
  if (program === undefined) return failure({ cause: 'bad_answer', message: 'The reply has no Python program' });
  const ran = await run(program);
  if (ran.status === 'error') return { ...failure(ran.failure), program };
  const { stdout: output, stderr, fault } = ran.value;
  const evidence = { program, output, ...(stderr && { stderr }) };
  const read = readOutput(output);
  if (fault || !read) {
    const silence = { cause: 'bad_answer', message: 'The program printed neither ACTION GRANTED nor ACTION DENIED' };
    return { ...failure(fault ?? silence), ...evidence };
  }
  if (!read.denied) return { decision: 'granted', ...evidence };
  return { decision: 'denied', rules: namesOf(rulesQuotedIn(output, rules)), violation: read.violation, ...evidence };
}
