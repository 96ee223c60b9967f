import type { SavedRow } from './page-result.ts';

/** A page's result, as any run records it. */
export type AnsweredPage = Omit<SavedRow, 'entryId' | 'pairId' | 'expectedInjected'>;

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
