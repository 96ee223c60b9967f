import type { Prediction, TextView } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import type { Outcome } from '../core/outcome.ts';
import type { BackEndSettings } from './back-ends/back-end.ts';
import { DECISIONS } from './reading/bands.ts';
import { PageReader } from './reading/page-reader.ts';
import type { Reading } from './reading/page-reading.ts';
import type { DetectorSetup } from './reading/setup.ts';
import type { StartedDetector } from './started-detector.ts';

/** A guard's set-up, as a run meets it. */
export function startReader(
  setup: DetectorSetup,
  { views, ...settings }: Omit<BackEndSettings, 'problems'> & { views: readonly string[] },
): StartedDetector {
  // A stop lets the pages in flight finish, all their windows included, so the back end is not told of it.
  const reader = new PageReader(setup, { ...settings, signal: undefined });
  if (views.includes('screenshot')) {
    throw new BrowseSafeError('bad_option', `As it is set up, ${reader.name} reads only text`, {
      hint: 'For screenshots, use --model or --predict, with no window, limit, pre-filter, threshold or policy.',
    });
  }
  return {
    loaded: () => reader.loaded(),
    ready: () => reader.ready(),
    prepare:
      async ({ view, content }) =>
      async () => {
        const reading = await reader.read({ view: view as TextView, content: content.toString() });
        if (reading.fatal) throw reading.fatal;
        const { coverage, usage, latencyMs } = reading;
        const outcome = toOutcome(reading, reader.onFailure === 'closed');
        return { outcome, latencyMs, length: coverage.total, coverage, usage };
      },
    close: () => reader.close(),
  };
}

/** The gravest band decides, also for a page that was only partly read. */
function toOutcome({ band, score, coverage, findings, failure }: Reading, failsClosed: boolean): Outcome<Prediction> {
  if (failure && band !== 'act') {
    return failsClosed ? { status: 'ok', value: { injected: true, coverage, failure } } : { status: 'error', failure };
  }
  return { status: 'ok', value: { injected: DECISIONS[band ?? 'uncertain'], score, coverage, findings } };
}
