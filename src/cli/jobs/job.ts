import type { JobOptions } from '../../core/events.ts';
import { showEvents } from '../display/progress.ts';
import { note } from '../display/terminal.ts';
import { EXIT, STOP_SIGNALS } from '../exit.ts';

/** npm and npx pass on a Ctrl-C that the terminal has already delivered, so one press can arrive twice. */
const ECHO_MS = 50;

/**
 * Runs a job with its progress on stderr. The first Ctrl-C lets the calls in flight finish, and the second exits.
 * A job that has calls to finish gives `nextStep`, the hint to show if they are dropped.
 */
export async function runJob<T>(work: (job: JobOptions) => Promise<T>, nextStep?: () => string): Promise<T> {
  const { onEvent, stop } = showEvents();
  const stopping = new AbortController();
  let firstAt = 0;

  function onSignal(): void {
    if (!stopping.signal.aborted) {
      firstAt = performance.now();
      if (nextStep) note('warning', 'Stopping once the calls in flight finish. Press Ctrl-C again to drop them.');
      stopping.abort();
    } else if (performance.now() - firstAt > ECHO_MS) {
      note('stopped', 'Interrupted, and the calls in flight were dropped', nextStep?.());
      process.exit(EXIT.interrupted);
    }
  }

  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  try {
    return await work({ signal: stopping.signal, onEvent });
  } finally {
    stop();
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  }
}
