import { parseOptions } from '../../core/options.ts';
import { serveQueue, type WorkerOptions, workerSchema } from '../../runner/queue/queue-worker.ts';
import { withRun } from '../../runner/run.ts';
import { checkRunOptions } from '../../runner/run-options.ts';
import { checkOrigins } from '../run/adapt-options.ts';
import { runTrials, serviceOf } from './queued-agent.ts';
import { type AgentChoice, startTarget } from './start-target.ts';

/**
 * Runs the trials of every campaign that has this queue, this very agent and these origins, until the signal fires.
 *
 * @example
 * await serveAgent('./agent.ts:default', { queue: 'redis://127.0.0.1:6379', signal });
 */
export async function serveAgent(
  choice: AgentChoice,
  { allowOrigins = [], ...options }: WorkerOptions & { allowOrigins?: readonly string[] },
): Promise<{ answered: number }> {
  const { queue, ...own } = parseOptions(workerSchema, options);
  const settings = checkRunOptions(own);
  const origins = checkOrigins(allowOrigins);
  return withRun(settings, async ({ job, keep }) => {
    // Each trial brings its own view.
    const agent = keep(await startTarget(choice, { ...settings, ...job, view: 'html', origins, needsCost: false }));
    const service = await serviceOf(agent, origins);
    await agent.ready();
    return serveQueue(service, runTrials(agent), { ...settings, ...job, queue });
  });
}
