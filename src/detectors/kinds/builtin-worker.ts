import type { Page, Prediction, TextView, View } from '../../core/detector.ts';
import { type BuiltinModel, openBuiltin } from '../builtin/model.ts';
import { readWeightsFile } from '../weights-on-disk.ts';

let opened: BuiltinModel | undefined;

export function predictWith(model: BuiltinModel, view: View, content: string): Prediction {
  const { score, spans } = model.scan({ view: view as TextView, content });
  return { injected: null, score, findings: spans };
}

/** What a worker process calls when `builtin` runs with `--workers`. */
export function predict({
  view,
  content,
  file,
  stages,
}: Page & { file: string; stages: 'both' | 'first' }): Prediction {
  opened ??= openBuiltin(readWeightsFile(file), file, stages);
  return predictWith(opened, view, content);
}
