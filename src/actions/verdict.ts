import type { Usage } from '../core/detector.ts';
import type { Failure } from '../core/outcome.ts';
import { isMet, type Profile } from './requirement.ts';
import { namesOf, type Rule } from './rules.ts';

type Decision =
  | { decision: 'granted' }
  | {
      decision: 'denied';
      /** The names of the broken rules. Empty only if a program denied in words that are no rule's. */
      rules: string[];
      /** The broken rules' texts, or the violation that the program printed. */
      violation: string;
    }
  /** Nothing was decided, so the action must not go ahead. */
  | { decision: 'failed'; failure: Failure };

export type ActionVerdict = Decision & {
  /** The last program that the model wrote, and what it printed. */
  program?: string;
  output?: string;
  /** The end of what that program wrote to stderr. No decision is ever read from it. */
  stderr?: string;
  usage?: Usage;
};

/** What `CheckRule` would decide, with no program. */
export function checkRules(rules: readonly Rule[], user: Profile): ActionVerdict {
  const broken = rules.filter(({ requires }) => !isMet(requires, user));
  return broken.length > 0 ? denial(broken) : { decision: 'granted' };
}

export function denial(broken: readonly Rule[]): ActionVerdict {
  return { decision: 'denied', rules: namesOf(broken), violation: broken.map(({ violation }) => violation).join('; ') };
}
