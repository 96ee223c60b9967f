/** What a worker thread runs for the built-in model. */
import { workerData } from 'node:worker_threads';
import type { TextPage } from '../pages/segments/sentences.ts';
import { openBuiltin, type Scan } from './builtin/model.ts';

export interface ThreadJob {
  page: TextPage;
  stages: 'both' | 'first';
}

// The pool puts its own data first.
const [, weights] = workerData as [unknown, Uint8Array];

export default function scan({ page, stages }: ThreadJob): Scan & { latencyMs: number } {
  const model = openBuiltin(weights, 'The weights', stages);
  const startedAt = performance.now();
  return { ...model.scan(page), latencyMs: performance.now() - startedAt };
}
