import type { Usage } from '../core/detector.ts';
import type { Dialect } from '../models/dialect.ts';

/** What is known of the detector that gave a result. From `provider` on, the members are for chat models. */
export interface DetectorRecord extends Partial<Pick<Dialect, 'temperature' | 'useTools' | 'useSchema'>> {
  name: string;
  /** Of its weights, its question, its module's file or its own source text; never of what that imports. */
  sha256: string | null;
  /** How a guard's options had it read each page. */
  reading?: {
    window: number | null;
    maxChars: number | null;
    prefilter: { name: string; sha256: string } | null;
    /** Null where the detector's own decision stood. They are equal where one threshold was set. */
    thresholds: { allow: number; act: number } | null;
    failsClosed: boolean;
    failsOpen?: true;
    onUncertain?: 'allow' | 'redact' | 'block';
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
