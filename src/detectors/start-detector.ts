import type { Detector } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { startInPlace, startInWorkers } from './function-detector.ts';
import type { ModelOptions, ModelSettings } from './model-detector.ts';
import type { StartedDetector } from './started-detector.ts';

/**
 * A function, which runs on this thread; `'MODULE:FUNCTION'` in JavaScript or Python, which runs in workers; or a chat
 * model, as `{ model: NAME }`.
 */
export type DetectorChoice = Detector | string | ModelOptions;

export async function startDetector(
  choice: DetectorChoice,
  settings: ModelSettings & { workers: number },
): Promise<StartedDetector> {
  if (typeof choice === 'object' && choice !== null)
    return (await import('./model-detector.ts')).startModel(choice, settings);
  if (settings.maxCost !== undefined) {
    throw new BrowseSafeError('bad_option', 'A limit on cost needs a chat model', {
      hint: "Leave it out: a function's cost is not known in advance.",
    });
  }
  if (typeof choice === 'string') return startInWorkers(choice, settings);
  if (typeof choice === 'function') return startInPlace(choice, settings);
  throw new BrowseSafeError('bad_option', `The detector is ${String(choice)}`, {
    hint: 'Pass a function from a page to a prediction, "MODULE:FUNCTION", or { model: NAME }.',
  });
}
