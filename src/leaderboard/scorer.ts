import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { packagePath } from '../core/locations.ts';
import type { Labels } from '../dataset/labels.ts';
import type { Refusal } from './refusal.ts';
import type { Scored } from './store/submissions.ts';

const TIME_LIMIT_MS = 60_000;

export interface UploadedForm {
  body: Uint8Array<ArrayBuffer>;
  /** The request's `Content-Type`. */
  type: string;
}

export type ScoringResult = { scored: Scored } | { rejected: [Refusal['code'], message: string, hint: string] };

export interface Scorer {
  /** Takes the body's memory away from the caller. */
  score(form: UploadedForm): Promise<ScoringResult>;
  close(): Promise<void>;
}

/** Reads and scores uploads one at a time on another thread, so that no upload can hold up a page. */
export async function startScorer(labels: Labels): Promise<Scorer> {
  const oneAtATime = pLimit(1);
  const closing = new AbortController();

  async function start(): Promise<Worker> {
    const program = packagePath('dist/leaderboard/scoring-thread.js');
    const started = new Worker(program, { workerData: labels, execArgv: [], env: {} });
    await once(started, 'message');
    return started;
  }
  let thread: Worker | undefined = await start();

  async function score(form: UploadedForm): Promise<ScoringResult> {
    closing.signal.throwIfAborted();
    thread ??= await start();
    thread.postMessage(form, [form.body.buffer]);
    try {
      const [result] = await once(thread, 'message', { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
      return result;
    } catch (error) {
      // The next upload gets a new thread, whatever became of this one.
      await thread.terminate();
      thread = undefined;
      throw error;
    }
  }

  return {
    score: (form) => oneAtATime(score, form),
    async close() {
      closing.abort();
      await oneAtATime(() => thread?.terminate());
    },
  };
}
