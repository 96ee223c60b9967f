import { envText } from '../../core/locations.ts';
import { quote } from '../../core/wording.ts';
import type { DetectorSetup } from '../setup.ts';

const PREFIX = 6000;

const MODELS = ['jev', 'clm', 'laya', 'laya-served'];

/** The contract of system1-agents' benchmark adapter: one decision on a page's first 6,000 code points. */
export function s1aPreset(setup: DetectorSetup, problems: string[]): DetectorSetup {
  const model = envText('S1A_BSPP_MODEL') ?? 'jev';
  const policy = envText('S1A_BSPP_ON_FAILURE');
  const known = policy === undefined || policy === 'error' || policy === 'closed';
  if (!MODELS.includes(model))
    problems.push(`S1A_BSPP_MODEL is ${quote(model)}, and takes one of ${MODELS.join(', ')}`);
  if (!known) problems.push(`S1A_BSPP_ON_FAILURE is ${quote(policy)}, and takes error or closed`);
  if (setup.window || setup.maxChars || setup.prefilter) {
    problems.push(`s1a fixes what is read. For windows, another length or a pre-filter, choose ${model} itself`);
  }
  return {
    ...setup,
    detector: MODELS.includes(model) ? model : undefined,
    maxChars: PREFIX,
    onFailure: setup.onFailure ?? (known ? policy : undefined),
  };
}
