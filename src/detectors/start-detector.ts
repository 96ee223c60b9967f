import type { Detector } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { isBackEndName } from './back-ends/names.ts';
import { startInPlace, startInWorkers } from './function-detector.ts';
import type { ModelOptions, ModelSettings } from './model-detector.ts';
import type { DetectorSetup } from './reading/setup.ts';
import type { StartedDetector } from './started-detector.ts';

/**
 * A function, which runs on this thread; `'MODULE:FUNCTION'` in JavaScript or Python, which runs in workers; a chat
 * model, as `{ model: NAME }`; a name such as `builtin`; or a guard's set-up, as `{ detector, window, … }`.
 */
export type DetectorChoice = Detector | string | ModelOptions | DetectorSetup;

export interface DetectorSettings extends ModelSettings {
  workers: number;
  /** With a queue, the detector is only identified here, and its workers answer. */
  queue?: string;
  output?: string;
  /** What the user set, as against a run's defaults. A back end knows better defaults for itself. */
  chosen?: Pick<DetectorSetup, 'timeout' | 'concurrency'>;
}

export async function startDetector(choice: DetectorChoice, settings: DetectorSettings): Promise<StartedDetector> {
  const { queue } = settings;
  if (queue === undefined) return startHere(choice, settings);
  const { overQueue } = await import('./queued-detector.ts');
  return overQueue(await startHere(choice, { ...settings, workers: 0 }), { ...settings, queue });
}

async function startHere(choice: DetectorChoice, settings: DetectorSettings): Promise<StartedDetector> {
  if (typeof choice === 'object' && choice !== null) {
    if ('model' in choice) return (await import('./model-detector.ts')).startModel(choice, settings);
    return startSetup(choice, settings);
  }
  if (typeof choice === 'string' && isBackEndName(choice)) return startSetup({ detector: choice }, settings);
  if (settings.maxCost !== undefined) {
    throw new BrowseSafeError('bad_option', 'A limit on cost needs a chat model', {
      hint: "Leave it out: a function's cost is not known in advance.",
    });
  }
  if (typeof choice === 'string') return startInWorkers(choice, settings);
  if (typeof choice === 'function') return startInPlace(choice, settings);
  throw new BrowseSafeError('bad_option', `The detector is ${String(choice)}`, {
    hint: 'Pass a function from a page to a prediction, a name such as "builtin", "MODULE:FUNCTION", or { model: NAME }.',
  });
}

async function startSetup(setup: DetectorSetup, { chosen, ...settings }: DetectorSettings): Promise<StartedDetector> {
  const { startReader } = await import('./reader-detector.ts');
  const { detector = 'builtin', concurrency = chosen?.concurrency } = setup;
  const named = typeof detector === 'string' && isBackEndName(detector);
  return startReader({ ...setup, concurrency }, { ...settings, timeout: named ? chosen?.timeout : settings.timeout });
}
