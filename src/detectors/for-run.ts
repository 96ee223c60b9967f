import { BrowseSafeError } from '../core/errors.ts';
import { savedIdentity } from '../runner/run-folder.ts';
import type { RunSettings } from '../runner/run-options.ts';
import type { Backend, Context } from './backend.ts';
import { type DetectorChoice, type Resolved, resolveDetector } from './resolve.ts';

/** What a run's data settles about its detector. */
export type DataContext = Pick<Context, 'views' | 'offline' | 'defaultPrompt'>;

export type DetectorRun = Pick<
  RunSettings,
  'signal' | 'onEvent' | 'timeout' | 'concurrency' | 'chosen' | 'queue' | 'output' | 'resume' | 'maxCost'
>;

/** A detector with a run's defaults. With a queue it is only identified here, and the queue's workers answer. */
export async function resolveForRun(choice: DetectorChoice, run: DetectorRun, data?: DataContext): Promise<Resolved> {
  const { signal, onEvent, chosen, queue, output, concurrency } = run;
  const context: Context = {
    inRun: true,
    ...data,
    ...chosen,
    signal,
    onEvent,
    defaultTimeout: run.timeout,
    workers: queue === undefined ? chosen.workers : 0,
    resuming: output && run.resume ? savedIdentity(output) : undefined,
  };
  if (queue === undefined) return requirePriced(resolveDetector(choice, context, data && withoutPageLimit), run);
  const { overQueue } = await import('./wrappers/queue.ts');
  const settings = { signal, onEvent, queue, output, concurrency, timeout: chosen.timeout };
  return requirePriced(
    resolveDetector(choice, context, (local) => overQueue(local, settings)),
    run,
  );
}

/** Each call keeps its own timeout, but a page may wait out any number of rate limits, since no agent waits for it. */
function withoutPageLimit(backend: Backend): Backend {
  return backend.traits.free
    ? backend
    : { ...backend, traits: { ...backend.traits, timeout: Number.POSITIVE_INFINITY } };
}

/** Whether any other detector reports its cost is known only from a call. */
function requirePriced(resolved: Resolved, { maxCost }: DetectorRun): Resolved {
  if (maxCost === undefined || !resolved.bare.traits.free) return resolved;
  throw new BrowseSafeError('bad_option', 'A limit on cost needs a chat model, or a detector that reports its cost', {
    hint: `Leave it out: ${resolved.bare.name} runs on this machine, and costs nothing.`,
  });
}
