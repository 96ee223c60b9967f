import { clip, percent, withoutControls } from '../../core/wording.ts';
import {
  type AnsweredItem,
  type AnsweredPage,
  isPartlyRead,
  type PageOutcome,
  scoreOf,
  verdictOf,
} from '../../metrics/answers.ts';
import { PAGE_DIMENSIONS, type SliceKey, slicesOf } from '../../metrics/dimensions.ts';
import { embeddedJson } from '../page.ts';
import type { Evaluation, Excerpt } from './evaluation.ts';
import { listedPages } from './listed-pages.ts';
import type { ThresholdData } from './threshold-data.ts';

const EXPLANATION_LIMIT = 600;
/** With this much page text, a report on the whole benchmark is still under 10 MB. */
const QUOTES_LIMIT_BYTES = 5e6;

/** What is true of a page besides its verdict. Pages share these, which keeps 59,000 of them to 3 MB. */
export interface Status {
  attacked: boolean;
  verdict: PageOutcome;
  remark: string;
  identical?: true;
  uncertain?: true;
  partlyRead?: true;
}

/** `status` and `slices` are positions in `statuses` and `sliceSets`. */
export type PageRow = [
  id: string,
  status: number,
  score: number | null,
  slices: number,
  excerpt?: Excerpt | null,
  explanation?: string,
];

/** What the page's script works on. */
export interface PageData {
  statuses: Status[];
  /** `ofAttack` marks what a pair's control does not share with its attacked page. */
  slices: (SliceKey & { ofAttack: boolean })[];
  sliceSets: number[][];
  /** The most confident mistakes first. */
  pages: PageRow[];
  /** Pages, and texts of pages, that were left out for want of room. */
  unlisted: number;
  unquoted: number;
  threshold?: ThresholdData;
}

function statusOf(page: AnsweredPage, attacked: boolean): Status {
  const { failure, coverage, length, traits, uncertain } = page;
  const [identical, partlyRead] = [traits?.identical || undefined, isPartlyRead(page) || undefined];
  const remarks = [
    failure && clip(failure.cause, 40),
    identical && 'same as its control',
    uncertain && 'uncertain',
    partlyRead && coverage && `read ${percent(coverage.inspected / (length ?? coverage.total))}`,
  ];
  const remark = withoutControls(remarks.filter(Boolean).join(', '));
  return { attacked, verdict: verdictOf(page), remark, identical, uncertain, partlyRead };
}

/** Keeps one copy of each value, and gives its position. */
function catalogue<Value>(): { values: Value[]; positionOf(value: Value): number } {
  const [values, positions] = [[] as Value[], new Map<string, number>()];
  function positionOf(value: Value): number {
    const key = JSON.stringify(value);
    if (!positions.has(key)) positions.set(key, values.push(value) - 1);
    return positions.get(key) as number;
  }
  return { values, positionOf };
}

export function pageData(evaluation: Evaluation, threshold?: ThresholdData): PageData {
  const { metrics, excerpts } = evaluation;
  const { slices } = metrics.analysis;
  const positions = new Map(slices.map(({ by }) => [by, new Map<string, number>()]));
  for (const [position, { by, value }] of slices.entries()) positions.get(by)?.set(value, position);
  const [statuses, sliceSets] = [catalogue<Status>(), catalogue<number[]>()];
  let [room, unquoted] = [QUOTES_LIMIT_BYTES, 0];
  /** The two pages of a pair share a set. */
  const setsByItem = new Map<AnsweredItem, number>();

  function sliceSetOf(item: AnsweredItem): number {
    if (!setsByItem.has(item)) {
      const own = slicesOf(item).map(({ by, value }) => positions.get(by)?.get(value));
      setsByItem.set(item, sliceSets.positionOf(own.filter((position) => position !== undefined)));
    }
    return setsByItem.get(item) as number;
  }

  const pages = listedPages(evaluation).map(({ entryId, item, page, attacked, right }): PageRow => {
    const row: PageRow = [entryId, statuses.positionOf(statusOf(page, attacked)), scoreOf(page), sliceSetOf(item)];
    // An explanation may quote the page, so it too needs excerpts to have been asked for.
    const [excerpt = null, explanation = ''] = [excerpts?.get(entryId), excerpts && !right ? page.explanation : ''];
    if (!excerpt && !explanation) return row;
    const quotes = [excerpt, clip(explanation, EXPLANATION_LIMIT)] as const;
    room -= Buffer.byteLength(embeddedJson(quotes));
    if (room >= 0) row.push(...quotes);
    else unquoted++;
    return row;
  });
  return {
    statuses: statuses.values,
    slices: slices.map(({ by, value }) => ({
      by,
      value: withoutControls(value),
      ofAttack: metrics.pairs !== null && !PAGE_DIMENSIONS.includes(by),
    })),
    sliceSets: sliceSets.values,
    pages,
    unlisted: metrics.pages - pages.length,
    unquoted,
    threshold,
  };
}
