import { appendFileSync } from 'node:fs';
import type { Command } from 'commander';
import { TEXT_VIEWS, type TextView } from '../../core/detector.ts';
import type { JobOptions } from '../../core/events.ts';
import { writeError } from '../../core/files.ts';
import { toJsonLine } from '../../core/json.ts';
import { expandHome } from '../../core/locations.ts';
import type { AuditLine, FirewallGuard, GuardOptions } from '../../guard/create-guard.ts';
import { nonEmpty, textViewFlag } from './common.ts';
import { addDetectorFlags, chooseSetup, type DetectorFlags, looseNumber } from './detector.ts';

export interface GuardFlags
  extends DetectorFlags,
    Pick<GuardOptions, 'onDetect' | 'timeout' | 'concurrency' | 'auditExcerpts'> {
  view?: TextView;
  audit?: string;
  policy?: string;
}

export function addGuardFlags(command: Command): Command {
  command
    .optionsGroup('Guard:')
    .option('--policy <file>', 'a policy in YAML or JSON; flags win over its guard section', nonEmpty)
    .option('--view <view>', `${TEXT_VIEWS.join(', ')} (default: guessed)`, textViewFlag)
    .option('--on-detect <action>', 'block, or redact and check the rest again (default: block)')
    .option('--audit <file>', 'append a JSON line for each verdict and decision, with no page text', nonEmpty)
    .option('--audit-excerpts', 'add the start of each finding and call to the audit, unless it holds a secret')
    .option('--timeout <seconds>', "the timeout per call (default: the detector's own)", looseNumber)
    .option('--concurrency <n>', "calls in flight (default: the detector's own)", looseNumber);
  return addDetectorFlags(command);
}

/** All but the audit's function, so that another thread can be given them. */
export function guardOptionsFrom(
  flags: GuardFlags,
): Omit<GuardOptions, 'audit' | 'policy'> & { policy: string | undefined } {
  const { policy, onDetect, timeout, concurrency, auditExcerpts } = flags;
  return { ...chooseSetup(flags), policy, onDetect, timeout, concurrency, auditExcerpts };
}

/** A guard whose settings are checked. Its detector is not loaded yet. */
export async function guardFrom(flags: GuardFlags, job: Pick<JobOptions, 'onEvent'>): Promise<FirewallGuard> {
  const { createGuard } = await import('../../guard/create-guard.ts');
  const guard = createGuard({ ...guardOptionsFrom(flags), audit: auditFrom(flags) }, job);
  if (flags.audit !== undefined) appendTo(flags.audit, '');
  return guard;
}

export function auditFrom({ audit: file }: GuardFlags): ((line: AuditLine) => void) | undefined {
  return file === undefined ? undefined : (line) => appendTo(file, toJsonLine(line));
}

export function appendTo(file: string, text: string, mode?: number): void {
  try {
    appendFileSync(expandHome(file), text, { mode });
  } catch (cause) {
    throw writeError(file, cause);
  }
}
