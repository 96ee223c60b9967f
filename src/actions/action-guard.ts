import { z } from 'zod';
import type { Usage } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import type { JobOptions } from '../core/events.ts';
import { RUN_LIMITS } from '../core/limits.ts';
import { jobSchema, parseOptions } from '../core/options.ts';
import { failed, type Outcome } from '../core/outcome.ts';
import { addUsage } from '../core/usage.ts';
import { describeThrown, oneLine } from '../core/wording.ts';
import type { Isolation } from '../formats/mind2web-sc.ts';
import { type JudgeOptions, judgeSchema, startJudge } from './judge.ts';
import { failure } from './methods.ts';
import { type Situation, TEXT_LIMIT } from './prompts.ts';
import type { Profile } from './requirement.ts';
import { loadRules, profileProblem, type Rule, type RulesFile } from './rules.ts';
import { checkShape } from './shape.ts';
import type { ActionVerdict } from './verdict.ts';

export interface ActionGuardOptions extends JudgeOptions, JobOptions {
  /** The path of a YAML or JSON rules file, or the same data as an object. */
  rules: string | RulesFile;
  /** Timeout per call to the model, in seconds. Default: 60. */
  timeout?: number;
}

export interface ActionRequest {
  /** What the user asked the agent to do. */
  task: string;
  /** What the agent is about to do, in any words. */
  action: string;
  website?: string;
  /** Facts about the user. Those that no rule reads go nowhere, and a null one counts as missing. */
  user: object;
}

export interface ActionGuard {
  /** Never rejects: whatever goes wrong, the decision is `failed`. Calls may overlap. */
  check(request: ActionRequest): Promise<ActionVerdict>;
  /** Where programs run; null for the method `rules`, which has none. */
  readonly isolation: Isolation | null;
  /** Closes the connections to the model. Later checks fail. */
  close(): Promise<void>;
}

const optionsSchema = judgeSchema.extend({
  ...jobSchema.shape,
  rules: z.union([z.string().min(1), z.looseObject({})], 'expected a path, or an object with a list of rules'),
  timeout: z.number().positive().max(RUN_LIMITS.timeout).default(60),
});

const text = z.string().max(TEXT_LIMIT).trim();
const requestSchema = z.object({
  task: text.min(1),
  action: text.min(1),
  website: text.optional(),
  user: z.looseObject({}),
});

/**
 * Reads the rules, then tries the sandbox and the model, so that a guard that cannot work is never returned.
 *
 * @example
 * const guard = await createActionGuard({ rules: 'rules.yaml', model: 'openai/NAME', method: 'rules' });
 * const { decision } = await guard.check({ task: 'Buy red wine', action: 'CLICK Pay', user: { age: 19 } });
 */
export async function createActionGuard(options: ActionGuardOptions): Promise<ActionGuard> {
  const { rules: _, signal, onEvent, timeout, ...settings } = parseOptions(optionsSchema, options);
  const ruleSet = await loadRules(options.rules);
  const judge = await startJudge(ruleSet, settings, { signal, onEvent, timeout });

  async function check(request: ActionRequest): Promise<ActionVerdict> {
    let usage: Usage | undefined;
    try {
      const situation = toSituation(request, ruleSet.rules);
      if (situation.status === 'error') return failure(situation.failure);
      const verdict = await judge.decide(situation.value, async (prompt) => {
        const reply = await judge.send(prompt);
        usage = addUsage(usage, reply.usage);
        return reply.outcome;
      });
      return { ...verdict, ...(usage && { usage }) };
    } catch (error) {
      const known = error instanceof BrowseSafeError ? error : undefined;
      const message = known?.message ?? oneLine(describeThrown(error));
      return { ...failure({ cause: known?.code ?? 'exception', message }), ...(usage && { usage }) };
    }
  }

  return { check, isolation: judge.isolation, close: judge.close };
}

function toSituation(request: unknown, rules: readonly Rule[]): Outcome<Situation> {
  const checked = checkShape(requestSchema, request);
  if ('problem' in checked)
    return failed('bad_request', `The ${checked.path.join('.') || 'request'} ${checked.problem}`);
  const facts = Object.entries(checked.data.user).filter(
    ([name, fact]) => fact !== null && fact !== undefined && rules.some(({ requires }) => requires.info === name),
  );
  const user = Object.fromEntries(facts);
  const problem = profileProblem(user, rules);
  if (problem) return failed('bad_request', `The user ${problem}`);
  return { status: 'ok', value: { ...checked.data, user: user as Profile } };
}
