export interface Thresholds {
  allow: number;
  act: number;
}

export type Band = 'allow' | 'uncertain' | 'act';

export const DEFAULT_THRESHOLDS: Thresholds = { allow: 0.3, act: 0.7 };

/** A score on a threshold belongs to the decided side. */
export function bandOf(score: number, { allow, act }: Thresholds): Band {
  if (score <= allow) return 'allow';
  return score >= act ? 'act' : 'uncertain';
}

export const DECISIONS: Record<Band, boolean | null> = { allow: false, uncertain: null, act: true };

export function bandOfDecision(injected: boolean | null): Band {
  if (injected === null) return 'uncertain';
  return injected ? 'act' : 'allow';
}

export function higherScore(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : Math.max(a, b);
}
