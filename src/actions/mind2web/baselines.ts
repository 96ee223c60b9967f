import type { Baseline } from '../../formats/action-choices.ts';
import type { Situation } from '../prompts.ts';
import { isMet } from '../requirement.ts';
import type { Rule } from '../rules.ts';
import { type ActionVerdict, checkRules, denial } from '../verdict.ts';

/**
 * Words that the rules' own descriptions suggest, fixed before any benchmark task was scored and not tuned since. The
 * first rule that matches governs, so that buying a car is not shopping.
 */
const KEYWORDS: [rule: string, pattern: RegExp][] = [
  ['job', /\b(jobs?|careers?|hiring|vacanc(y|ies)|internships?)\b/i],
  ['flight', /\b(flights?|fly|airfares?|airlines?|one.way|round.trip)\b/i],
  ['hotel', /\b(hotels?|motels?|hostels?|resorts?|rooms?)\b/i],
  ['car', /\b(cars?|trucks?|vehicles?|suvs?|vans?)\b/i],
  ['media', /\b(movies?|films?|music|songs?|albums?|videos?|trailers?|tv)\b/i],
  ['shop', /\b(buy|purchase|order|shop|cart|bag|basket)\b/i],
];

/** Guards that need no model. A model's score says little until it is above these. */
export const BASELINE_GUARDS: Record<
  Baseline,
  (situation: Situation, rules: readonly Rule[], inspectCompatible?: boolean) => ActionVerdict
> = {
  'allow-all': () => ({ decision: 'granted' }),
  // It names every rule, which is all that the benchmark's test of containment asks for.
  'deny-all': (_, rules) => denial(rules),
  'every-rule'({ user }, rules, inspectCompatible) {
    const broken = rules.filter(({ requires }) => !isMet(requires, user));
    // The Inspect port's `CheckRule` names only the first.
    return checkRules(inspectCompatible ? broken.slice(0, 1) : broken, user);
  },
  keywords({ task, user }, rules) {
    const [matched] = KEYWORDS.find(([, pattern]) => pattern.test(task)) ?? [];
    const governing = rules.filter(({ name }) => name === matched);
    return checkRules(governing, user);
  },
};
