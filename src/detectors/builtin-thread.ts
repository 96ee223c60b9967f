/** What a worker thread runs for the built-in model. */
import { workerData } from 'node:worker_threads';
import type { TextPage } from '../pages/segments/sentences.ts';
import { openBuiltin, type Scan } from './builtin/model.ts';

export interface ThreadData {
  weights: Uint8Array;
  stages: 'both' | 'first';
}

// The pool puts its own data first.
const [, { weights, stages }] = workerData as [unknown, ThreadData];
const model = openBuiltin(weights, 'The weights', stages);

export default function scan(page: TextPage): Scan & { latencyMs: number } {
  const startedAt = performance.now();
  return { ...model.scan(page), latencyMs: performance.now() - startedAt };
}
