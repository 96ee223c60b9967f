import { type AnsweredItem, type AnsweredPage, entryIdIn, scoreOf, verdictOf } from '../../metrics/answers.ts';
import type { Evaluation } from './evaluation.ts';

/** The whole benchmark fits. With more, a report would be slow to open. */
const MOST_LISTED = 60_000;

export interface ListedPage {
  entryId: string;
  item: AnsweredItem;
  page: AnsweredPage;
  attacked: boolean;
  /** Whether the detector itself gave the right answer. */
  right: boolean;
}

/** How far its score is on the wrong side, from 0 to 1. An identical pair teaches nothing, so it goes last. */
function wrongness({ page, attacked }: Omit<ListedPage, 'entryId'>): number {
  const score = scoreOf(page);
  if (page.traits?.identical) return -0.2;
  return score === null ? -0.1 : attacked ? 1 - score : score;
}

function* allPages(items: Evaluation['items']): Generator<Omit<ListedPage, 'entryId'>> {
  for (const item of items) {
    for (const attacked of [true, false]) {
      const page = attacked ? item.malicious : item.benign;
      if (page) yield { item, page, attacked, right: verdictOf(page) === (attacked ? 'flagged' : 'passed') };
    }
  }
}

/** The pages that a report can show, the most confident mistakes first. Where room is short, right answers go. */
export function listedPages({ items, metrics }: Evaluation): ListedPage[] {
  const priority = (each: Omit<ListedPage, 'entryId'>): number => wrongness(each) + (each.right ? 0 : 2);
  const priorities = new Float64Array(metrics.pages);
  let counted = 0;
  for (const each of allPages(items)) priorities[counted++] = priority(each);
  const best = priorities.sort().subarray(-MOST_LISTED);
  const least = best[0] as number;
  let tiesLeft = best.lastIndexOf(least) + 1;
  const listed: ListedPage[] = [];
  for (const each of allPages(items)) {
    if (priority(each) < least || (priority(each) === least && tiesLeft-- <= 0)) continue;
    listed.push({ ...each, entryId: entryIdIn(each.item, each.attacked ? 'malicious' : 'benign') });
  }
  return listed.sort((a, b) => wrongness(b) - wrongness(a));
}
