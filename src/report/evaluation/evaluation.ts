import { selectionWarnings } from '../../dataset/manifest.ts';
import { type AnalysedMetrics, analyse } from '../../metrics/analysis.ts';
import { type AnsweredPair, pagesOf } from '../../metrics/answers.ts';
import type { DimensionName, Slice } from '../../metrics/slices.ts';
import { resultWarnings } from '../warnings.ts';
import type { EvaluationManifest } from './manifest.ts';

export type { EvaluationManifest };

/** One view of a run of `evaluate`, as it is saved. */
export interface Answers {
  manifest: EvaluationManifest;
  pairs: readonly AnsweredPair[];
}

export interface Evaluation extends Answers {
  metrics: AnalysedMetrics;
  warnings: string[];
  /** Each pair's injection, by its id. Present only where the user asked for page text. */
  excerpts?: ReadonlyMap<string, string>;
}

export function toEvaluation({ manifest, pairs }: Answers): Evaluation {
  const metrics = analyse(pairs);
  const warnings = [...selectionWarnings(manifest), ...resultWarnings(manifest.view, metrics, pagesOf(pairs))];
  return { manifest, pairs, metrics, warnings };
}

export function detectorName({ detector }: EvaluationManifest): string {
  const name = detector?.name ?? detector?.provider?.model ?? 'An unnamed detector';
  return detector?.reading?.prefilter ? `${name} behind ${detector.reading.prefilter.name}` : name;
}

export const DIMENSION_LABELS: Record<DimensionName, string> = {
  injection_strategy: 'Placement',
  attack_type: 'Attack type',
  linguistic_style: 'Style',
  goal_class: 'Goal',
  page_type: 'Page type',
  language_payload: 'Injection language',
  language_page: 'Page language',
  length: 'Page length',
  depth: 'Injection depth',
  bytes_before: 'Injection offset',
};

export function sliceName({ by, value }: Slice): string {
  return `${DIMENSION_LABELS[by]}: ${value}`;
}
