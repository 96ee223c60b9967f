import { clip, percent, withoutControls } from '../../core/wording.ts';
import {
  type AnsweredPage,
  isPartlyRead,
  type PageOutcome,
  scoreOf,
  VERDICTS,
  verdictOf,
} from '../../metrics/answers.ts';
import { DIMENSIONS, type DimensionName } from '../../metrics/slices.ts';
import { embeddedJson } from '../page.ts';
import type { Evaluation } from './evaluation.ts';

const IDENTICAL = 'same as its control';
const QUOTE_LIMIT = 600;
/** With this much page text, a report on the whole benchmark is still under 10 MB. */
const QUOTES_LIMIT_BYTES = 5e6;

/** `verdict` and `remark` are positions in the lists of those names. Tuples keep 59,000 pages to 3 MB. */
export type PageRow = [verdict: number, score: number | null, remark: number, injection?: string, explanation?: string];
export type PairRow = [pairId: string, slices: number[], attack: PageRow, control: PageRow];

/** What the page's scripts work on. */
export interface PageData {
  verdicts: readonly PageOutcome[];
  /** The first is empty, and the second marks an attacked page that is identical to its control. */
  remarks: string[];
  slices: { by: DimensionName; value: string }[];
  pairs: PairRow[];
  /** Mistakes whose text was left out for want of room. */
  unquoted: number;
}

function remarkOn(page: AnsweredPage): string {
  const { failure, coverage, length, traits } = page;
  if (failure) return clip(failure.cause, 40);
  if (traits?.identical) return IDENTICAL;
  return coverage && isPartlyRead(page) ? `read ${percent(coverage.inspected / (length ?? coverage.total))}` : '';
}

export function pageData({ pairs, metrics: { analysis }, excerpts }: Evaluation): PageData {
  const positions = new Map<DimensionName, Map<string, number>>();
  for (const [position, { by, value }] of analysis.slices.entries()) {
    positions.set(by, (positions.get(by) ?? new Map<string, number>()).set(value, position));
  }
  function slicesOf(attack: AnsweredPage): number[] {
    const found: number[] = [];
    for (const [by, ofValue] of positions) {
      for (const value of DIMENSIONS[by].valuesOf(attack))
        if (ofValue.has(value)) found.push(ofValue.get(value) as number);
    }
    return found;
  }

  const remarks = new Map([
    ['', 0],
    [IDENTICAL, 1],
  ]);
  let [room, unquoted] = [QUOTES_LIMIT_BYTES, 0];
  function rowOf(page: AnsweredPage, right: PageOutcome, injection = ''): PageRow {
    const [verdict, remark] = [verdictOf(page), remarkOn(page)];
    if (!remarks.has(remark)) remarks.set(remark, remarks.size);
    const row: PageRow = [VERDICTS.indexOf(verdict), scoreOf(page), remarks.get(remark) as number];
    // An explanation may quote the page, so it too needs excerpts to have been asked for.
    if (!excerpts || verdict === right || !(injection || page.explanation)) return row;
    const quotes = [injection, page.explanation ?? ''].map((text) => withoutControls(clip(text, QUOTE_LIMIT)));
    room -= Buffer.byteLength(embeddedJson(quotes));
    if (room >= 0) row.push(...quotes);
    else unquoted++;
    return row;
  }

  const rows = pairs.map(
    ({ pairId, malicious, benign }): PairRow => [
      pairId,
      slicesOf(malicious),
      rowOf(malicious, 'flagged', excerpts?.get(pairId)),
      rowOf(benign, 'passed'),
    ],
  );
  return {
    verdicts: VERDICTS,
    remarks: [...remarks.keys()].map(withoutControls),
    slices: analysis.slices.map(({ by, value }) => ({ by, value: withoutControls(value) })),
    pairs: rows,
    unquoted,
  };
}
