import { parseOptions } from '../core/options.ts';
import { resolveForRun } from '../detectors/for-run.ts';
import type { DetectorChoice } from '../detectors/resolve.ts';
import { answerRequests, serviceOf } from '../detectors/wrappers/queue.ts';
import { serveQueue, type WorkerOptions, workerSchema } from '../runner/queue/queue-worker.ts';
import { withRun } from '../runner/run.ts';
import { checkRunOptions } from '../runner/run-options.ts';

/**
 * Answers the calls of every run that has this queue and this very detector, until the signal fires. Windows,
 * thresholds and policies are applied by the run.
 * @example
 * await serveDetector('detector.py:predict', { queue: 'redis://127.0.0.1:6379', signal });
 */
export async function serveDetector(choice: DetectorChoice, options: WorkerOptions): Promise<{ answered: number }> {
  const { queue, ...own } = parseOptions(workerSchema, options);
  const settings = checkRunOptions(own);
  return withRun(settings, async ({ job, keep }) => {
    const { bare, concurrency } = await resolveForRun(choice, { ...settings, ...job });
    const service = serviceOf(await keep(bare).describe());
    const inFlight = Math.min(concurrency, settings.concurrency);
    return serveQueue(service, await answerRequests(bare), { ...job, queue, concurrency: inFlight });
  });
}
