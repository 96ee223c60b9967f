import type { View } from '../../core/detector.ts';
import type { AnalysedMetrics } from '../../metrics/analysis.ts';
import type { ChangedPair, Difference, pairedDifferences } from '../../metrics/differences.ts';
import { points } from '../figures.ts';

export interface ComparedRun {
  /** `A`, `B` and so on. */
  label: string;
  folder: string;
  detector: string;
  /** Whether its data is the bundled sample. */
  sample: boolean;
  view: View;
  /** How many pairs the whole run has. */
  pairs: number;
  /** On the shared pairs alone. */
  metrics: AnalysedMetrics;
}

export interface RunDifference {
  /** Labels. Each figure is the run's minus the baseline's. */
  run: string;
  baseline: string;
  metrics: ReturnType<typeof pairedDifferences>;
  changedPairs: ChangedPair[];
}

/** Runs side by side, on the pairs that all of them have. */
export interface Comparison {
  formatVersion: 1;
  sharedPairs: number;
  runs: ComparedRun[];
  differences: RunDifference[];
  warnings: string[];
}

const FIGURES = {
  F1: 'f1Valid',
  Precision: 'precisionValid',
  Recall: 'recallValid',
  'False alarms': 'benignFprValid',
  AUROC: 'auroc',
  'Pairs both right': 'pairCorrectnessAll',
  'Pages decided': 'coverage',
} as const;

export interface DifferenceRow extends Difference {
  name: string;
  /** The interval in words. */
  range: string;
  verdict: 'better' | 'worse' | 'not clear' | 'too few changes';
}

export function differenceRows({ metrics }: RunDifference): DifferenceRow[] {
  return Object.entries(FIGURES).flatMap(([name, key]): DifferenceRow[] => {
    const figure = metrics[key];
    if (!figure || (key === 'coverage' && figure.difference === 0)) return [];
    const better = (figure.difference ?? 0) > 0 !== (key === 'benignFprValid');
    const [low, high] = figure.interval ?? [0, 0];
    const doubt = low > 0 || high < 0 ? 'too few changes' : 'not clear';
    const verdict = !figure.clear ? doubt : better ? 'better' : 'worse';
    return [{ name, ...figure, range: figure.interval?.map(points).join(' to ') ?? '', verdict }];
  });
}

export const CHANGES = ['worse', 'better', 'mixed'] as const;
