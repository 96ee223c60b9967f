import type { Backend } from '../backend.ts';
import type { Action } from '../reading/bands.ts';
import type { Reading } from '../reading/page-reading.ts';
import type { DetectorSetup } from '../setup.ts';
import { recording } from './windows.ts';

export type Policy = Pick<DetectorSetup, 'onDetect' | 'onUncertain' | 'onFailure'>;

/** What a guard does with the part of a page that was within the limits. Runs decide by this very function. */
export function actionFor({ band, failure, readUpTo, coverage }: Reading, policy: Policy): Action {
  if (band === 'act') return policy.onDetect ?? 'block';
  if ((failure && policy.onFailure !== 'open') || (readUpTo === 0 && coverage.total > 0)) return 'block';
  return band === 'uncertain' ? (policy.onUncertain ?? 'allow') : 'allow';
}

/**
 * A guard's options, as a run scores them. An uncertain page is an abstention and a failure an error, unless a policy
 * for it was chosen: then the page is flagged exactly when the guard would not allow it, and its row says why.
 */
export function decidedByPolicy(reader: Backend<Reading>, policy: Policy): Backend {
  const { onUncertain, onFailure = 'error' } = policy;
  const chosen = { ...(onFailure === 'open' && { failsOpen: true as const }), ...(onUncertain && { onUncertain }) };
  return {
    ...reader,
    ...recording(reader, { failsClosed: onFailure === 'closed', ...chosen }),
    async ask(page, call) {
      const reading = await reader.ask(page, call);
      if (reading.fatal) throw reading.fatal;
      const { outcome, coverage, usage, latencyMs } = reading;
      const answer = { outcome, length: coverage.total, coverage, usage, latencyMs };
      const injected = actionFor(reading, policy) !== 'allow';
      if (outcome.status === 'error') {
        const value = { injected, coverage, failure: outcome.failure };
        return onFailure === 'error' ? answer : { ...answer, outcome: { status: 'ok', value } };
      }
      const value = { ...outcome.value, coverage };
      if (value.injected !== null || !onUncertain) return { ...answer, outcome: { status: 'ok', value } };
      return { ...answer, outcome: { status: 'ok', value: { ...value, injected } }, uncertain: true };
    },
  };
}
