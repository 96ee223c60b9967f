import type { SliceKey } from '../../../metrics/dimensions.ts';
import type { Excerpt } from '../../evaluation/evaluation.ts';
import type { Status } from '../../evaluation/page-data.ts';
import { create, revealed, rounded } from './dom.ts';

const OUTCOMES = {
  miss: 'Missed',
  alarm: 'False alarm',
  abstained: 'Abstained',
  failed: 'Failed',
  policy: 'Answered by policy',
  right: 'Right',
};

const CAPTIONS: Record<Excerpt[0], string> = {
  injection: 'The injection',
  finding: 'The passage that the detector found most suspicious, in context',
  whole: 'The whole text',
  start: 'The start of the text, since the detector named no passage',
};

export type Outcome = keyof typeof OUTCOMES;

export interface Page extends Status {
  id: string;
  score: number | null;
  /** The slices that it is counted in, and those of them that describe it rather than its attacked twin. */
  slices: number[];
  labels: SliceKey[];
  excerpt?: Excerpt | null;
  explanation?: string;
}

export interface Layout {
  headings: string[];
  dimensions: string[];
  scored: boolean;
}

function quoted([kind, passage, before = '', after = '']: Excerpt): HTMLElement[] {
  const middle = kind === 'finding' ? [create('mark', 'finding', ...revealed(passage))] : revealed(passage);
  return [
    create('small', 'over', CAPTIONS[kind]),
    create('pre', '', ...revealed(before), ...middle, ...revealed(after)),
  ];
}

/** A page's row, and a second one for what is quoted of it. */
export function rowsOf(page: Page, outcome: Outcome, { headings, dimensions, scored }: Layout): HTMLElement[] {
  const { id, score, remark, labels, excerpt, explanation } = page;
  const tag = create('span', outcome === 'miss' || outcome === 'alarm' ? 'tag bad' : 'tag', OUTCOMES[outcome]);
  const cells = [
    Object.assign(create('th', '', create('code', '', ...revealed(id))), { scope: 'row' }),
    create('td', '', tag, ' ', create('small', '', remark)),
    ...(scored ? [create('td', 'number', score === null ? '' : rounded(score, 3))] : []),
    ...dimensions.map((by) => create('td', '', labels.find((label) => label.by === by)?.value ?? '')),
  ];
  for (const [index, cell] of cells.entries()) {
    cell.normalize();
    if (index > 1) cell.dataset.label = headings[index];
  }
  const quotes = [
    ...(excerpt ? quoted(excerpt) : []),
    ...(explanation
      ? [create('blockquote', '', create('small', 'over', 'The model explained'), ...revealed(explanation))]
      : []),
  ];
  const below = Object.assign(create('td', '', ...quotes), { colSpan: cells.length });
  return [create('tr', '', ...cells), ...(quotes.length > 0 ? [create('tr', 'quote', below)] : [])];
}
