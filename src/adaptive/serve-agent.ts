import { withScope } from '../core/events.ts';
import { parseOptions } from '../core/options.ts';
import { serveQueue, type WorkerOptions, workerSchema } from '../runner/queue/queue-worker.ts';
import { checkRunOptions } from '../runner/run-options.ts';
import { checkOrigins } from './adapt-options.ts';
import { runTrials, serviceOf } from './targets/queued-agent.ts';
import { type AgentChoice, startTarget } from './targets/start-target.ts';

/** Only a detector, which `serveDetector` serves, has any use for these. A trial brings its own view. */
const NO_DATA = { view: 'html', onBenchmark: false, offline: false } as const;

/** Runs the trials of every campaign that has this queue, this very agent and these origins, until the signal fires. */
export async function serveAgent(
  choice: AgentChoice,
  { allowOrigins = [], ...options }: WorkerOptions & { allowOrigins?: readonly string[] },
): Promise<{ answered: number }> {
  const { queue, ...own } = parseOptions(workerSchema, options);
  const settings = checkRunOptions(own);
  const origins = checkOrigins(allowOrigins);
  return withScope(settings, async (job) => {
    const agent = await startTarget(choice, { ...settings, ...job, ...NO_DATA, origins, needsCost: false });
    try {
      const service = await serviceOf(agent, origins);
      await agent.ready();
      return await serveQueue(service, runTrials(agent), { ...settings, ...job, queue });
    } finally {
      await agent.close();
    }
  });
}
