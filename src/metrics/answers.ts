import type { SavedRow } from './page-result.ts';

/** A page's result, as any run records it. */
export type AnsweredPage = Omit<SavedRow, 'entryId' | 'pairId' | 'expectedInjected'>;

/** What varies independently of the rest: a pair, with both pages, or a row of labelled text, with one. */
export interface Item<Page = AnsweredPage> {
  malicious?: Page;
  benign?: Page;
}

export interface AnsweredItem extends Item {
  /** The pair's id, or the row's. */
  id: string;
}

/** It is read many times over, and need not be an array: a million rows are kept by column, and made on demand. */
export type Items<Page = AnsweredPage> = Iterable<Item<Page>>;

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

/** Each item's attacked page and then its control, or those of one arm. Like the items, it can be read again. */
export function pagesOf<Page>(items: Items<Page>, arm?: keyof Item): Iterable<Page> {
  return {
    *[Symbol.iterator]() {
      for (const { malicious, benign } of items) {
        if (malicious && arm !== 'benign') yield malicious;
        if (benign && arm !== 'malicious') yield benign;
      }
    },
  };
}

/** A page's name in `predictions.jsonl`. */
export function entryIdIn({ id, malicious, benign }: AnsweredItem, arm: keyof Item): string {
  return malicious && benign ? `${id}_${arm}` : id;
}
