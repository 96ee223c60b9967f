import { fileName, packagePath } from '../../core/locations.ts';
import { IS_INSTALLED } from '../../core/runtime.ts';
import { functionWorkers } from '../../runner/function-workers.ts';
import type { Backend, KindSettings } from '../backend.ts';
import { type BuiltinModel, openBuiltin } from '../builtin/model.ts';
import { PREDICTION_FIELDS } from '../read-prediction.ts';
import { readWeightsFile, shippedWeights } from '../weights-on-disk.ts';
import { predictWith } from './builtin-worker.ts';
import { toAnswer } from './function.ts';

const DEFAULT_TIMEOUT = 60;

interface Opened {
  name: string;
  model: BuiltinModel;
  stages: 'both' | 'first';
  /** Absent for weights that were given as bytes. */
  file?: string;
}

/** Opens `builtin` or `builtin-fast`, with the weights that follow a colon, else those given, else the shipped ones. */
export function openBuiltinModel(choice: string, settings: KindSettings): Opened {
  const [, kind = '', named] = /^([^:]+)(?::(.+))?$/s.exec(choice) ?? [];
  const stages = kind === 'builtin-fast' ? 'first' : 'both';
  const name = named ? `${kind}:${fileName(named)}` : kind;
  const weights = named ?? settings.weights ?? shippedWeights(settings.resuming);
  if (typeof weights === 'string') {
    return { name, stages, file: weights, model: openBuiltin(readWeightsFile(weights), weights, stages) };
  }
  const bytes = ArrayBuffer.isView(weights) ? weights : new Uint8Array(weights);
  return { name, stages, model: openBuiltin(bytes, 'The weights option', stages) };
}

export function builtinDetector(choice: string, settings: KindSettings): Backend {
  const { name, model, stages, file } = openBuiltinModel(choice, settings);
  const { timeout = DEFAULT_TIMEOUT, workers } = settings;
  const backend: Backend = {
    name,
    traits: { timeout, scoresOnly: true, free: true },
    describe: async () => ({ identity: { detector: name, detectorSha256: model.sha256 } }),
    ready: async () => ({ name, sha256: model.sha256 }),
    async ask({ view, content }) {
      const startedAt = performance.now();
      const value = predictWith(model, view, content.toString());
      return { outcome: { status: 'ok', value }, latencyMs: performance.now() - startedAt };
    },
    close: async () => {},
  };
  if (workers <= 1 || file === undefined || !IS_INSTALLED) return backend;

  const program = `${packagePath('dist/detectors/kinds/builtin-worker.js')}:predict`;
  const pool = functionWorkers(program, { ...settings, timeout, resultFields: PREDICTION_FIELDS });
  return {
    ...backend,
    traits: { ...backend.traits, concurrency: 2 * workers },
    ready: () => pool.loaded().then(backend.ready),
    ask: async ({ view, content }) => toAnswer(await pool.execute({ fields: { view, file, stages }, content })),
    close: pool.close,
  };
}
