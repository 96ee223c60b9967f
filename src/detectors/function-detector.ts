import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Detector } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { interruption, type JobOptions } from '../core/events.ts';
import { writeError } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { jpegSize } from '../core/jpeg.ts';
import { type Attempt, type Executor, inPlace } from '../runner/executor.ts';
import { findUserFunction } from '../runner/user-function.ts';
import { WorkerPool } from '../runner/worker-pool.ts';
import { PREDICTION_FIELDS, readPrediction } from './read-prediction.ts';
import type { DetectorRecord, StartedDetector } from './started-detector.ts';

interface Settings extends JobOptions {
  workers: number;
  timeout: number;
}

export function startInPlace(detector: Detector, { workers, timeout }: Settings): StartedDetector {
  if (workers > 1) {
    throw new BrowseSafeError('bad_option', 'A function cannot be handed to workers', {
      hint: 'Export it from a module, and pass "MODULE:FUNCTION".',
    });
  }
  const record = { name: detector.name || 'anonymous', sha256: sha256(String(detector)) };
  return overExecutor(inPlace(detector, timeout), async () => record);
}

/** The workers load the module while the caller goes on with its other checks. */
export async function startInWorkers(
  spec: string,
  { workers, timeout, signal, onEvent }: Settings,
): Promise<StartedDetector> {
  const target = await findUserFunction(spec);
  const pool = new WorkerPool(target, { workers, timeout, resultFields: PREDICTION_FIELDS, onEvent });
  const ready = (): Promise<DetectorRecord> =>
    new Promise((resolve, reject) => {
      if (signal?.aborted) reject(interruption());
      signal?.addEventListener('abort', () => reject(interruption()), { once: true });
      pool.loaded().then((hash) => resolve({ name: target.label, sha256: hash }), reject);
    });
  return overExecutor(pool, ready);
}

function overExecutor(executor: Executor, ready: () => Promise<DetectorRecord>): StartedDetector {
  return {
    loaded: () => ready().then((record) => ({ identity: { detector: record.name, detectorSha256: record.sha256 } })),
    ready,
    prepare:
      async ({ view, content }) =>
      async () => {
        const { outcome, ...measures } = await (view === 'screenshot'
          ? executeOnFile(executor, content as Buffer)
          : executor.execute({ fields: { view }, content }));
        const answer = outcome.status === 'ok' ? readPrediction(outcome.value) : outcome;
        return { outcome: answer, ...measures, usage: answer.status === 'ok' ? answer.value.usage : undefined };
      },
    close: () => executor.close(),
  };
}

/** A source's own file names give the label away, so the function gets a copy with a random name, for one call. */
async function executeOnFile(executor: Executor, jpeg: Buffer): Promise<Attempt> {
  const path = join(tmpdir(), `browsesafe-${randomUUID()}.jpg`);
  try {
    await writeFile(path, jpeg, { flag: 'wx', mode: 0o600 }).catch((cause) => Promise.reject(writeError(path, cause)));
    const attempt = await executor.execute({ fields: { view: 'screenshot' }, content: path });
    return { ...attempt, length: jpegSize(jpeg)?.height ?? 0 };
  } finally {
    await rm(path, { force: true });
  }
}
