import type { Prediction, TextView, Usage } from '../../core/detector.ts';
import type { JobOptions } from '../../core/events.ts';
import type { Outcome } from '../../core/outcome.ts';
import type { StartedDetector } from '../started-detector.ts';

/** One call's worth of a page. */
export interface Passage {
  view: TextView;
  content: string;
  /** The tool that returned the page, where that is known. */
  tool?: string;
}

export interface Reply {
  /** A failure with the cause `window_overflow` asks for a shorter passage. */
  outcome: Outcome<Prediction>;
  usage?: Usage;
  /** Given where the back end can tell it from time spent waiting for this thread. */
  latencyMs?: number;
  /** The model that answered, as its server names it. */
  model?: string;
}

/** Every kind of detector, as the reader of whole pages meets it. Making one checks its settings and starts nothing. */
export interface BackEnd extends Pick<StartedDetector, 'loaded' | 'ready' | 'close'> {
  name: string;
  /** Whether it only scores, and leaves the decision to thresholds. */
  scoresOnly: boolean;
  /** The code points that it reads well at once. Without it, a page is one call. */
  window?: number;
  /** Calls that it takes well at once. */
  concurrency?: number;
  /** Seconds a call, which it keeps to itself. */
  timeout: number;
  /** Called once `ready` has resolved. It rejects only when no call can succeed, as with a bad key. */
  ask(passage: Passage): Promise<Reply>;
}

export interface BackEndSettings extends JobOptions {
  /** Seconds a call, if the user chose. */
  timeout?: number;
  workers: number;
  offline: boolean;
  onBenchmark: boolean;
  maxCost?: number;
  /** Where a back end notes what is wrong with its settings, so that all problems are reported together. */
  problems: string[];
}

/** A bare probability. The reader replaces the abstention with the band that the score falls in. */
export function scored(score: number, findings?: Prediction['findings']): Outcome<Prediction> {
  return { status: 'ok', value: { injected: null, score, findings } };
}
