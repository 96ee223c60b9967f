import type { Detector } from '../../core/detector.ts';
import { sha256 } from '../../core/hash.ts';
import { importInstalled } from '../../core/runtime.ts';
import { type Attempt, type Executor, inPlace } from '../../runner/executor.ts';
import { type FunctionWorkers, functionWorkers } from '../../runner/function-workers.ts';
import type { Answer, Backend, KindSettings } from '../backend.ts';
import { PREDICTION_FIELDS, readPrediction } from '../read-prediction.ts';

/** The user's function, called on this thread. */
export function functionDetector(detector: Detector, settings: KindSettings): Backend {
  const { timeout = settings.defaultTimeout, workers, problems } = settings;
  if (workers > 1) {
    problems.push('A function cannot be handed to workers. Export it from a module, and pass "MODULE:FUNCTION"');
  }
  const about = { name: detector.name || 'anonymous', sha256: sha256(String(detector)) };
  return overExecutor(about.name, timeout, { ...inPlace(detector, timeout), loaded: async () => about });
}

/** The user's `MODULE:FUNCTION`, in JavaScript or Python, called in worker processes. */
export function moduleDetector(spec: string, settings: KindSettings): Backend {
  const { timeout = settings.defaultTimeout } = settings;
  return overExecutor(spec, timeout, functionWorkers(spec, { ...settings, timeout, resultFields: PREDICTION_FIELDS }));
}

function overExecutor(name: string, timeout: number, executor: FunctionWorkers): Backend {
  return {
    name,
    traits: { timeout, exactFindings: true },
    describe: () =>
      executor.loaded().then((about) => ({ identity: { detector: about.name, detectorSha256: about.sha256 } })),
    ready: executor.loaded,
    batchSize: executor.batchSize,
    ask: async ({ view, content, length, batched }) =>
      toAnswer(
        await (view === 'screenshot'
          ? executeOnFile(executor, content as Buffer)
          : executor.execute({ fields: { view }, content, length, batched })),
      ),
    close: executor.close,
  };
}

async function executeOnFile(executor: Executor, jpeg: Buffer): Promise<Attempt> {
  const files = await importInstalled<typeof import('../screenshot-file.ts')>(
    'detectors/screenshot-file',
    'A screenshot',
  );
  return files.executeOnFile(executor, jpeg);
}

function toAnswer({ outcome: returned, latencyMs, length }: Attempt): Answer {
  const outcome = returned.status === 'ok' ? readPrediction(returned.value) : returned;
  return { outcome, latencyMs, length, usage: outcome.status === 'ok' ? outcome.value.usage : undefined };
}
