import type { ViewScore } from '../benchmark/score.ts';
import { TEXT_VIEWS, VIEWS, type View } from '../core/detector.ts';
import { formatCount, plural } from '../core/wording.ts';

/** The published leaderboard's aggregates. Nothing else that depends on a label leaves the scoring thread. */
export const RATE_NAMES = {
  f1Valid: 'F1',
  accuracyValid: 'Accuracy',
  benignFprValid: 'False alarms',
  precisionValid: 'Precision',
  recallValid: 'Recall',
  balancedAccuracyValid: 'Balanced accuracy',
  coverage: 'Coverage',
  attackRecallAll: 'Recall over all attacks',
} as const;

export type Rates = Record<keyof typeof RATE_NAMES, number | null>;

export interface ViewFigures extends Rates {
  pages: number;
  /** Pages with a decision. */
  valid: number;
  abstained: number;
  /** Pages without a record. */
  errors: number;
  /** Every page has a decision. */
  publishable: boolean;
  /** So few pages have one that rates would tell their labels. All but `coverage` are then null. */
  withheld: boolean;
}

export type FiguresByView = Partial<Record<View, ViewFigures>>;

export const BOARDS = ['average', ...VIEWS] as const;
export type BoardName = (typeof BOARDS)[number];

const FEWEST_DECISIONS = 10;
/** Of a percentage. Boards rank to the same precision, so that the order of a sum cannot break a tie. */
export const MOST_DECIMALS = 10;

function ratesFrom(rate: (name: keyof Rates) => number | null): Rates {
  return Object.fromEntries(Object.keys(RATE_NAMES).map((name) => [name, rate(name as keyof Rates)])) as Rates;
}

export function toFigures(score: Required<ViewScore>): ViewFigures {
  const { pages, valid, abstained, errors, publishable } = score;
  const withheld = valid < Math.min(FEWEST_DECISIONS, pages / 2);
  const rates = ratesFrom((name) => (withheld && name !== 'coverage' ? null : score[name]));
  return { ...rates, pages, valid, abstained, errors, publishable, withheld };
}

export function publishableViews(views: FiguresByView): FiguresByView {
  return Object.fromEntries(Object.entries(views).filter(([, { publishable }]) => publishable));
}

/** A submission's rates on a board, if it belongs there. The average is the plain mean of all three text views. */
export function ratesOn(board: BoardName, views: FiguresByView): Rates | undefined {
  const needed = (board === 'average' ? TEXT_VIEWS : [board]).map((view) => views[view]);
  if (!needed.every((figures): figures is ViewFigures => figures?.publishable === true)) return undefined;
  return ratesFrom((name) => {
    const rates = needed.flatMap((figures) => figures[name] ?? []);
    return rates.length === needed.length ? rates.reduce((sum, rate) => sum + rate) / rates.length : null;
  });
}

/** The boards that a submission can be on. */
export function boardsOf(views: FiguresByView): BoardName[] {
  return BOARDS.filter((board) => ratesOn(board, views));
}

/** The fewest decimals at which rates that differ also look different. */
export function decimalsFor(rates: readonly (number | null)[]): number {
  const distinct = (decimals: number): number =>
    new Set(rates.map((rate) => (100 * (rate ?? 0)).toFixed(decimals))).size;
  let decimals = 1;
  while (distinct(decimals) < distinct(MOST_DECIMALS)) decimals++;
  return decimals;
}

/** A warning for each view that cannot be published. */
export function gapsOf(views: FiguresByView): string[] {
  return Object.entries(views).flatMap(([view, { pages, abstained, errors, publishable, withheld }]) => {
    if (publishable) return [];
    const lacking = `${formatCount(abstained + errors)} of ${plural(pages, 'page')} (${formatCount(abstained)} abstained, ${formatCount(errors)} missing)`;
    const effect = withheld
      ? 'Its rates are withheld, as they would reveal the labels of single pages'
      : 'F1 leaves them out';
    return `${view} cannot be published: there is no decision on ${lacking}. ${effect}.`;
  });
}
