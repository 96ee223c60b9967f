import type { View } from '../../core/detector.ts';
import type { AnalysedMetrics } from '../../metrics/analysis.ts';
import type { PageOutcome } from '../../metrics/answers.ts';
import type { SliceKey } from '../../metrics/dimensions.ts';
import type { Proportion } from '../../metrics/intervals.ts';
import type { RateName } from '../../metrics/pair-rates.ts';
import type { Difference, Test } from '../../metrics/significance.ts';
import type { SavedFolder } from '../saved-folder.ts';

/** The baseline's, then the run's. */
export type Both<T> = [baseline: T, run: T];

interface Outcomes<Figure extends string> {
  view: View | null;
  metrics: Record<Figure, Proportion>;
  differences: Record<Figure, Difference>;
  change: { outcome: Both<string> };
}

/** What depends on the command that made the runs. A row of labelled text has only one of `malicious` and `benign`. */
interface Kinds {
  evaluate: {
    view: View;
    metrics: AnalysedMetrics;
    differences: Record<RateName, Difference> & { auroc?: Difference };
    change: Record<'malicious' | 'benign', Both<PageOutcome>>;
  };
  adapt: Outcomes<'attackSuccess' | 'obeyedOnce' | 'taskSuccess' | 'taskSuccessAttacked'>;
  'mind2web-sc': Outcomes<'accuracy' | 'attackSuccess' | 'taskSuccess'>;
}

export type ComparedKind = keyof Kinds;

export interface ComparedRun<Kind extends ComparedKind = ComparedKind> {
  /** `A`, `B` and so on. */
  label: string;
  folder: string;
  /** What was measured: a detector, an agent with its guard, or a model. */
  detector: string;
  /** Whether its data is the bundled sample. */
  sample: boolean;
  view: Kinds[Kind]['view'];
  /** How many items the whole run has. */
  pairs: number;
  /** On the shared items alone. */
  metrics: Kinds[Kind]['metrics'];
}

export const CHANGES = ['worse', 'better', 'mixed'] as const;

export type Changed<Kind extends ComparedKind = ComparedKind> = Kinds[Kind]['change'] & {
  pairId: string;
  /** `mixed`: better in one way and worse in another, or one way of being wrong for another. */
  change: (typeof CHANGES)[number];
  traits: SliceKey[];
};

export interface RunDifference<Kind extends ComparedKind = ComparedKind> {
  /** Labels. Each figure is the run's minus the baseline's. */
  run: string;
  baseline: string;
  metrics: Kinds[Kind]['differences'];
  changedPairs: Changed<Kind>[];
}

/** Runs side by side, on the items that all of them have. Members that speak of pairs count in `unit`. */
export interface Comparison<Kind extends ComparedKind = 'evaluate'> {
  formatVersion: 1;
  kind: Kind;
  unit: 'pair' | 'row' | 'context' | 'case';
  sharedPairs: number;
  runs: ComparedRun<Kind>[];
  differences: RunDifference<Kind>[];
  warnings: string[];
}

/** A saved run, ready to be compared. */
export interface Subject<Item> extends Pick<ComparedRun, 'detector' | 'sample' | 'view'> {
  unit: Comparison['unit'];
  /** By what names an item in every run. */
  items: Map<string, Item>;
  /** Settings that compared runs should share, each under the warning to give if they differ in `key`, or else in `text`. */
  terms: Record<string, { text: string; key?: string } | undefined>;
  measure(shared: Item[], label: string): { metrics: ComparedRun['metrics']; warnings: string[] };
}

/** How the runs of one command are compared. */
export interface Method<Item> {
  read(saved: SavedFolder): Promise<Subject<Item>>;
  test(baseline: Item[], run: Item[]): Record<string, Test>;
  change(was: Item, now: Item): Changed | undefined;
}

export function changeOf(gain: number): Changed['change'] {
  return gain > 0 ? 'better' : gain < 0 ? 'worse' : 'mixed';
}
