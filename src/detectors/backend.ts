import type { Text } from '../core/code-points.ts';
import type { Coverage, Prediction, Usage, View } from '../core/detector.ts';
import type { DetectorRecord } from '../core/detector-record.ts';
import type { JobOptions } from '../core/events.ts';
import type { Outcome } from '../core/outcome.ts';
import type { Prices } from '../models/completion.ts';
import type { Identity } from '../runner/run-folder.ts';

/**
 * The one interface behind which every kind of detector runs. Each file in `kinds/` makes one, and each file in
 * `wrappers/` adds a behaviour to one. Making a back end checks its settings and starts nothing.
 */
export interface Backend<Result extends Answer = Answer> {
  name: string;
  traits: Traits;
  /** What can be known without a call. It costs nothing. */
  describe(): Promise<Description>;
  /** Makes sure that it can answer, which may cost a synthetic call. */
  ready(): Promise<DetectorRecord>;
  /** Does ahead of time what it can for a page that will be asked about, while other calls are in flight. */
  prepare?(page: Input): Promise<void>;
  /** How many text pages are worth asking about at once, as one call in flight. Each is then marked `batched`. */
  batchSize?(): number;
  /** A page's own failure is in its answer. This rejects only when no page can be answered, as with a bad key. */
  ask(page: Input, call?: Call): Promise<Result>;
  close(): Promise<void>;
}

/** What wrappers need to know of a kind of detector. */
export interface Traits {
  /** Timeout per call, in seconds. The back end enforces it. */
  timeout: number;
  /** It gives only a score, which thresholds turn into a decision. Otherwise it decides for itself. */
  scoresOnly?: boolean;
  /** How many code points it reads well at once. Without this, a page is one call. */
  window?: number;
  /** How many calls it handles well at once. */
  concurrency?: number;
  /** When it reads only part of a text, nobody knows which part. */
  cutsAnywhere?: boolean;
  /** Its findings are the user's own choice of what to remove, so redaction does not widen them. */
  exactFindings?: boolean;
  /** It runs on this machine and costs nothing, so a call is not worth saving for a resume. */
  free?: boolean;
}

/** A page, or one window of it: text, or the bytes of a screenshot. */
export interface Input {
  view: View;
  content: Text;
  /** The tool that returned the page, where that is known. */
  tool?: string;
  /** Of a string, in code points, where the caller has counted them. */
  length?: number;
  /** It is one of a batch: see `batchSize`. */
  batched?: boolean;
}

/** What the caller tells the wrappers about one page. */
export interface Call {
  /** Gives up on the page: `ask` then rejects with the signal's reason, and calls that have not begun are dropped. */
  signal?: AbortSignal;
  /** Narrow a flagged window down, so that less of the page need be removed. */
  pinpoint?: boolean;
  /** Every call to the detector itself goes through this. A run keeps its budget and saves paid answers here. */
  meter?(page: Input, ask: () => Promise<Answer>): Promise<Answer>;
  /** Called when a call leaves the queue and begins. */
  onStart?(): void;
}

export interface Answer {
  /** A failure with the cause `window_overflow` asks for a shorter text. */
  outcome: Outcome<Prediction>;
  /** Given where the back end can tell it from time spent waiting for this thread. */
  latencyMs?: number;
  /** The page's length in code points, or a screenshot's height in pixels, where the back end has counted it. */
  length?: number;
  /** What was read before a failure. A prediction has its own. */
  coverage?: Coverage;
  usage?: Usage;
  /** Rate limits waited out. */
  waits?: number;
  explanation?: string;
  /** The model that answered, as its server names it. */
  model?: string;
  /** The detector was uncertain, and the decision is the `onUncertain` policy's. */
  uncertain?: true;
}

export interface Description {
  identity: Identity;
  /** What a model is sent with every page, and its prices, for estimates. */
  prompt?: string;
  prices?: Prices;
  explanations?: boolean;
}

/** What a detector is told of the guard or the run that it serves. A guard gives none of it but `onEvent`. */
export interface Context extends JobOptions {
  /** Timeout per call, in seconds, if the user chose one. */
  timeout?: number;
  /** The same, for a kind that has no default of its own. Default: 60, since an agent is waiting. */
  defaultTimeout?: number;
  concurrency?: number;
  /** Threads for `builtin`; 0 keeps it on the caller's, which suits a one-shot process. Default: `workers`, else on demand. */
  threads?: number;
  /** Worker processes, if the user chose. With 0 the detector is only identified here. */
  workers?: number;
  views?: readonly View[];
  offline?: boolean;
  /** Of a chat model. Default: `builtin`. */
  defaultPrompt?: 'published' | 'builtin';
  /** The identity of the run that is being resumed. */
  resuming?: Identity;
  /** Set by a run or a queue's worker, where no agent is waiting, so that calls may wait out a rate limit. */
  inRun?: true;
}

/** What a kind of detector is made from, besides the user's choice. */
export interface KindSettings extends Context {
  defaultTimeout: number;
  workers: number;
  weights?: Uint8Array | ArrayBuffer | string;
  /** Ask a decision model exactly as the `s1a` adapter does. */
  asS1a?: boolean;
  /** Where a kind notes what is wrong with its settings, so that all problems are reported together. */
  problems: string[];
}

/** A bare probability. Thresholds replace the abstention with a decision. */
export function scored(score: number): Outcome<Prediction> {
  return { status: 'ok', value: { injected: null, score } };
}
