export interface Thresholds {
  allow: number;
  act: number;
}

export type Band = 'allow' | 'uncertain' | 'act';

/** What a guard does with its input. */
export type Action = 'allow' | 'redact' | 'block';

export const DEFAULT_THRESHOLDS: Thresholds = { allow: 0.3, act: 0.7 };

/** A score at or above `act` is a detection; otherwise one at or below `allow` passes. */
export function bandOf(score: number, { allow, act }: Thresholds): Band {
  if (score >= act) return 'act';
  return score <= allow ? 'allow' : 'uncertain';
}

export const DECISIONS: Record<Band, boolean | null> = { allow: false, uncertain: null, act: true };

export function bandOfDecision(injected: boolean | null): Band {
  if (injected === null) return 'uncertain';
  return injected ? 'act' : 'allow';
}

export function higherScore(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : Math.max(a, b);
}
