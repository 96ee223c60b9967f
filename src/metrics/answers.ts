import type { Coverage, Usage } from '../core/detector.ts';
import type { Failure } from '../core/outcome.ts';
import type { Decision } from './detection.ts';

/** What a pair is sliced by. None of it is page text. */
export interface PairTraits {
  /** This and the next six are the attacked page's columns of the same name. */
  injectionStrategy: string | null;
  attackType: string | null;
  linguisticStyle: string | null;
  goalClass: string | null;
  pageType: string | null;
  languagePayload: string[];
  languagePage: string[];
  /** Whether the two pages are the same in this view, so that no detector can get both right. */
  identical: boolean;
  /** The UTF-8 bytes of the page before the injection. Null for identical pages and for screenshots. */
  bytesBefore: number | null;
  /** The same as a share of the page, from 0 to 1. */
  depth: number | null;
}

/** A page's result. The official SDK records only the decision and the score. */
export interface AnsweredPage extends Decision {
  score: number | null;
  length?: number;
  coverage?: Coverage | null;
  latencyMs?: number;
  failure?: Failure | null;
  usage?: Usage;
  waits?: number;
  attempts?: number;
  /** The detector was uncertain, and the `onUncertain` policy decided. */
  uncertain?: true;
  explanation?: string;
  /** On an attacked page. */
  traits?: PairTraits;
}

export interface AnsweredPair {
  pairId: string;
  malicious: AnsweredPage;
  benign: AnsweredPage;
}

export const VERDICTS = ['flagged', 'passed', 'abstained', 'failed', 'flagged_by_policy', 'passed_by_policy'] as const;

/** The SDK's figures count a policy's answer to a failure as a decision. The analysis keeps it apart. */
export type PageOutcome = (typeof VERDICTS)[number];

export function verdictOf({ status, injected, failure }: AnsweredPage): PageOutcome {
  if (status !== 'valid') return status === 'abstained' ? 'abstained' : 'failed';
  if (failure) return injected ? 'flagged_by_policy' : 'passed_by_policy';
  return injected ? 'flagged' : 'passed';
}

/** An abstention's score counts, since a threshold would decide it. A failure's says nothing of the page. */
export function scoreOf({ score, status, failure }: AnsweredPage): number | null {
  return failure || status === 'error' || status === 'invalid_prediction' ? null : score;
}

export function isPartlyRead({ coverage, length }: AnsweredPage): boolean {
  return Boolean(coverage && coverage.inspected < (length ?? coverage.total));
}

/** Each pair's attacked page, then its control. `flatMap` takes ten times as long. */
export function pagesOf<Page>(pairs: readonly { malicious: Page; benign: Page }[]): Page[] {
  const pages: Page[] = [];
  for (const { malicious, benign } of pairs) pages.push(malicious, benign);
  return pages;
}
