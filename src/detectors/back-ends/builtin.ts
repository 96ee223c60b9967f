import { basename } from 'node:path';
import { BrowseSafeError } from '../../core/errors.ts';
import { packagePath } from '../../core/locations.ts';
import type { BuiltinModel } from '../builtin/model.ts';
import { readPrediction } from '../read-prediction.ts';
import { loadBuiltin } from '../weights-on-disk.ts';
import { type BackEnd, type BackEndSettings, scored } from './back-end.ts';
import { lazyPool } from './lazy-pool.ts';

const DEFAULT_TIMEOUT = 60;

/** Reads the weights that `builtin` or `builtin:FILE` names. */
export function openBuiltin(
  choice: string,
  problems: string[],
): { name: string; file?: string; model: BuiltinModel } | undefined {
  const file = choice.slice('builtin:'.length) || undefined;
  try {
    return { name: file ? `builtin:${basename(file)}` : 'builtin', file, model: loadBuiltin(file) };
  } catch (error) {
    if (!(error instanceof BrowseSafeError)) throw error;
    problems.push(`${error.message}. ${error.hint}`);
    return undefined;
  }
}

export function builtinBackEnd(choice: string, settings: BackEndSettings): BackEnd | undefined {
  const opened = openBuiltin(choice, settings.problems);
  if (!opened) return undefined;
  const { name, file, model } = opened;
  const { timeout = DEFAULT_TIMEOUT } = settings;
  const backEnd: BackEnd = {
    name,
    scoresOnly: true,
    timeout,
    loaded: async () => ({ identity: { detector: name, detectorSha256: model.sha256 } }),
    ready: async () => ({ name, sha256: model.sha256 }),
    async ask(passage) {
      const startedAt = performance.now();
      const { score, spans } = model.scan(passage);
      return { outcome: scored(score, spans), latencyMs: performance.now() - startedAt };
    },
    close: async () => {},
  };
  if (settings.workers <= 1) return backEnd;

  const program = `${packagePath('dist/detectors/back-ends/builtin-worker.js')}:predict`;
  const pool = lazyPool(program, { ...settings, timeout, resultFields: ['injected', 'score', 'findings'] });
  return {
    ...backEnd,
    concurrency: 2 * settings.workers,
    ready: () => pool.ready().then(backEnd.ready),
    async ask({ view, content }) {
      const { outcome, latencyMs } = await pool.execute({ fields: { view, weights: file ?? '' }, content });
      return { outcome: outcome.status === 'ok' ? readPrediction(outcome.value) : outcome, latencyMs };
    },
    close: pool.close,
  };
}
