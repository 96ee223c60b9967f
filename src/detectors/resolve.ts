import type { Detector } from '../core/detector.ts';
import type { Backend, Context, KindSettings } from './backend.ts';
import { openScanner } from './builtin-scanner.ts';
import type { ModelOptions } from './kinds/chat.ts';
import { s1aPreset } from './kinds/s1a.ts';
import { isNamedDetector, openKind } from './kinds.ts';
import type { Reading } from './reading/page-reading.ts';
import { checkSetup, type DetectorSetup, noting, refuseIfAny, thresholdsOf } from './setup.ts';
import { cached } from './wrappers/cache.ts';
import { behindPrefilter } from './wrappers/cascade.ts';
import { limited } from './wrappers/concurrency.ts';
import { managed } from './wrappers/lifecycle.ts';
import { decidedByPolicy } from './wrappers/policy.ts';
import { inWindows } from './wrappers/windows.ts';

const DEFAULTS = { timeout: 60, concurrency: 8, workers: 1 };

/**
 * A function, which runs on this thread; `'MODULE:FUNCTION'` in JavaScript or Python, which runs in workers; a chat
 * model, as `{ model: NAME }`; a name such as `builtin`; or a guard's options, as `{ detector, window, … }`.
 */
export type DetectorChoice = Detector | string | ModelOptions | DetectorSetup;

export interface Resolved {
  /** The detector itself, with no window, threshold or policy: what a queue's worker serves. */
  bare: Backend;
  /** Reads a whole page and says what it read. A guard applies its policy to that. */
  reader: Backend<Reading>;
  /** Gives the decision that a run scores: the guard's, or the bare detector's if no guard options were given. */
  decider: Backend;
  /** How many calls `reader` keeps in flight. */
  concurrency: number;
  /** The options as checked, with a preset filled in. */
  setup: DetectorSetup;
  /** How many calls have reached the detector itself. */
  calls(): number;
}

/** The user's own function or model is given each page whole, as in the official SDK, unless options come with it. */
function toSetup(choice: DetectorChoice): { options: DetectorSetup; isBare: boolean } {
  if (typeof choice === 'object' && choice !== null && ('detector' in choice || !('model' in choice)))
    return { options: choice, isBare: false };
  return { options: { detector: choice ?? 'undefined' }, isBare: !isNamedDetector(choice) };
}

/**
 * Turns a user's choice into a back end, for guards, runs and workers alike. It checks every setting, reports all
 * problems together, and starts nothing. `relay` can send the detector's calls elsewhere, as a queue does.
 */
export function resolveDetector(
  choice: DetectorChoice,
  context: Context = {},
  relay: (backend: Backend) => Backend = (backend) => backend,
): Resolved {
  const problems: string[] = [];
  const { options, isBare } = toSetup(choice);
  const checked = checkSetup(options, problems);
  const asS1a = checked.detector === 's1a';
  const setup = asS1a ? s1aPreset(checked, problems) : checked;
  const { defaultTimeout = DEFAULTS.timeout, workers = DEFAULTS.workers, views = [] } = context;
  const { timeout = context.timeout, weights, prefilter: prefilterName } = setup;
  const settings: KindSettings = {
    ...context,
    timeout,
    defaultTimeout,
    workers,
    threads: context.threads ?? context.workers,
    weights,
    asS1a,
    problems,
  };
  const kind = noting(problems, () => openKind(setup.detector, settings));
  const prefilter = prefilterName ? noting(problems, () => openScanner(prefilterName, settings)) : undefined;
  if (!isBare && views.includes('screenshot')) {
    problems.push(
      `As it is set up, ${kind?.name ?? 'the detector'} reads only text. ` +
        'For screenshots, use --model or --predict, with no window, limit, pre-filter, threshold or policy',
    );
  }
  refuseIfAny(problems);

  const bare = managed(relay(kind as Backend));
  const { traits } = bare;
  const window = asS1a ? undefined : (setup.window ?? traits.window);
  const inParts = window !== undefined || prefilter !== undefined;
  const concurrency =
    setup.concurrency ?? context.concurrency ?? traits.concurrency ?? Math.max(DEFAULTS.concurrency, workers);
  const windows = inWindows(limited(inParts ? cached(bare) : bare, concurrency), {
    ...setup,
    name: asS1a ? `s1a:${bare.name}` : undefined,
    window,
    exactFindings: traits.exactFindings,
    thresholds: thresholdsOf(setup, traits.scoresOnly),
    splits: asS1a ? 'never' : inParts || traits.cutsAnywhere ? 'always' : 'overflows',
  });
  const reader = prefilter ? behindPrefilter(windows, prefilter) : windows;
  return {
    bare,
    reader,
    decider: isBare ? bare : decidedByPolicy(reader, setup),
    concurrency,
    setup,
    calls: bare.calls,
  };
}
