/** What a worker process loads when `builtin` runs with `--workers`. */
import type { Prediction, TextView } from '../../core/detector.ts';
import type { BuiltinModel } from '../builtin/model.ts';
import { loadBuiltin } from '../weights-on-disk.ts';

let model: BuiltinModel | undefined;

export function predict({ weights, ...page }: { view: TextView; content: string; weights: string }): Prediction {
  model ??= loadBuiltin(weights || undefined);
  const { score, spans } = model.scan(page);
  return { injected: null, score, findings: spans };
}
