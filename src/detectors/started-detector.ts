import type { Text } from '../core/code-points.ts';
import type { Coverage, Prediction, Usage, View } from '../core/detector.ts';
import type { Outcome } from '../core/outcome.ts';
import type { Prices } from '../models/completion.ts';
import type { Dialect } from '../models/dialect.ts';
import type { Identity } from '../runner/run-folder.ts';

/** A page as it is stored: text, or the bytes of a screenshot. */
export interface StoredContent {
  view: View;
  content: Text;
}

export interface Answer {
  outcome: Outcome<Prediction>;
  latencyMs: number;
  /** The page's length in code points, or a screenshot's height in pixels. */
  length: number;
  /** What was read before a failure. An answer has its own. */
  coverage?: Coverage;
  usage?: Usage;
  /** Rate limits waited out. */
  waits?: number;
  explanation?: string;
}

/** Makes a call. A page's own failure is in its answer; this rejects only when no page can be answered. */
export type Ask = () => Promise<Answer>;

/** What is known of the detector that gave a result. From `provider` on, the members are for chat models. */
export interface DetectorRecord extends Partial<Pick<Dialect, 'temperature' | 'useTools' | 'useSchema'>> {
  name: string;
  /** Of its weights, its question, its module's file or its own source text; never of what that imports. */
  sha256: string | null;
  /** How a guard's set-up read each page. */
  reading?: {
    window: number | null;
    maxChars: number | null;
    prefilter: { name: string; sha256: string } | null;
    /** Null where the detector's own decision stood. */
    thresholds: { allow: number; act: number } | null;
    failsClosed: boolean;
  };
  /** A decision model or a classifier, with what its server said of itself. */
  served?: { model: string; [fact: string]: unknown };
  provider?: Pick<Dialect, 'tokenLimitField'> & { model: string; endpoint: string; pricesPerMillion: number[] | null };
  /** `leaderboard` says whether it is, to the byte, the prompt of the leaderboard's prompted rows. */
  prompt?: { name: string; sha256: string; leaderboard: boolean };
  maxTokens?: number;
  /** The synthetic calls that settled the members above. */
  trial?: { calls: number; usage?: Usage };
}

/** What can be known of a detector without calling it. */
export interface Loaded {
  identity: Identity;
  /** What a model is sent with every page, and its prices, for estimates. */
  prompt?: string;
  prices?: Prices;
  explanations?: boolean;
}

/** Every kind of detector, as a run meets it. The steps go from free to paid, so that a run can check first. */
export interface StartedDetector {
  loaded(): Promise<Loaded>;
  /** Makes sure that it can answer, which may cost a synthetic call. */
  ready(): Promise<DetectorRecord>;
  /** Does all that can be done before the call, so that a run can do it while other calls are in flight. */
  prepare(page: StoredContent): Promise<Ask>;
  close(): Promise<void>;
}
