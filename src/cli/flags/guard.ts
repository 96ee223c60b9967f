import { appendFileSync } from 'node:fs';
import type { Command } from 'commander';
import { TEXT_VIEWS, type TextView } from '../../core/detector.ts';
import type { JobOptions } from '../../core/events.ts';
import { writeError } from '../../core/files.ts';
import { toJsonLine } from '../../core/json.ts';
import { expandHome } from '../../core/locations.ts';
import type { Guard, GuardOptions } from '../../guard/create-guard.ts';
import { nonEmpty, textViewFlag } from './common.ts';
import { addDetectorFlags, chooseSetup, type DetectorFlags, looseNumber } from './detector.ts';

export interface GuardFlags extends DetectorFlags, Pick<GuardOptions, 'onDetect' | 'timeout' | 'concurrency'> {
  view?: TextView;
  audit?: string;
}

export function addGuardFlags(command: Command): Command {
  command
    .optionsGroup('Guard:')
    .option('--view <view>', `${TEXT_VIEWS.join(', ')} (default: guessed)`, textViewFlag)
    .option('--on-detect <action>', 'block, or redact and check the rest again (default: block)')
    .option('--audit <file>', 'append a JSON line for each verdict, with no page text', nonEmpty)
    .option('--timeout <seconds>', "the timeout per call (default: the detector's own)", looseNumber)
    .option('--concurrency <n>', "calls in flight (default: the detector's own)", looseNumber);
  return addDetectorFlags(command);
}

/** A guard whose settings are checked. Its detector is not loaded yet. */
export async function guardFrom(flags: GuardFlags, job: Pick<JobOptions, 'onEvent'>): Promise<Guard> {
  const { createGuard } = await import('../../guard/create-guard.ts');
  const { onDetect, timeout, concurrency, audit: file } = flags;
  const audit: GuardOptions['audit'] = file === undefined ? undefined : (record) => append(file, toJsonLine(record));
  const guard = createGuard({ ...chooseSetup(flags), onDetect, timeout, concurrency, audit }, job);
  if (file !== undefined) append(file, '');
  return guard;
}

function append(file: string, text: string): void {
  try {
    appendFileSync(expandHome(file), text);
  } catch (cause) {
    throw writeError(file, cause);
  }
}
