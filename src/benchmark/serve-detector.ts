import { withScope } from '../core/events.ts';
import { parseOptions } from '../core/options.ts';
import { answerRequests, serviceOf } from '../detectors/queued-detector.ts';
import { type DetectorChoice, startDetector } from '../detectors/start-detector.ts';
import { serveQueue, type WorkerOptions, workerSchema } from '../runner/queue/queue-worker.ts';
import { checkRunOptions } from '../runner/run-options.ts';

/** Answers the pages of every run that has this queue and this very detector, until the signal fires. */
export async function serveDetector(choice: DetectorChoice, options: WorkerOptions): Promise<{ answered: number }> {
  const { queue, ...own } = parseOptions(workerSchema, options);
  const settings = checkRunOptions(own);
  return withScope(settings, async (job) => {
    const detector = await startDetector(choice, {
      ...settings,
      ...job,
      views: [],
      onBenchmark: false,
      offline: false,
    });
    try {
      const service = serviceOf(await detector.loaded());
      const introduction = { record: await detector.ready(), timeout: settings.timeout };
      return await serveQueue(service, answerRequests(detector, introduction), { ...settings, ...job, queue });
    } finally {
      await detector.close();
    }
  });
}
