import { plural } from '../../core/wording.ts';
import { selectionWarnings } from '../../dataset/manifest.ts';
import { type AnalysedMetrics, analyse } from '../../metrics/analysis.ts';
import { type AnsweredItem, pagesOf } from '../../metrics/answers.ts';
import type { SliceKey } from '../../metrics/dimensions.ts';
import { resultWarnings } from '../warnings.ts';
import type { EvaluationManifest } from './manifest.ts';

export type { EvaluationManifest };

/** One view of a run of `evaluate`, as it is saved. */
export interface Answers {
  manifest: EvaluationManifest;
  items: readonly AnsweredItem[];
}

/** Page text in a report: the injection, what the detector found suspicious, the whole text, or its start. */
export type Excerpt = [
  kind: 'injection' | 'finding' | 'whole' | 'start',
  passage: string,
  before?: string,
  after?: string,
];

export interface Evaluation {
  manifest: EvaluationManifest;
  items: Iterable<AnsweredItem>;
  metrics: AnalysedMetrics<null>;
  warnings: string[];
  /** By entry id. Present only where the user asked for page text. */
  excerpts?: ReadonlyMap<string, Excerpt>;
}

export function toEvaluation({ manifest, items }: Pick<Evaluation, 'manifest' | 'items'>): Evaluation {
  const analysed = { manifest, items, metrics: analyse(items) };
  return { ...analysed, warnings: warningsOf(analysed, true) };
}

/** A detector's error can quote the page, so what is made to be shared shows it only along with excerpts. */
export function shareable(evaluation: Evaluation): Evaluation {
  const { excerpts, metrics } = evaluation;
  if (excerpts || metrics.analysis.failures.length === 0) return evaluation;
  return { ...evaluation, warnings: warningsOf(evaluation, false) };
}

function warningsOf({ manifest, items, metrics }: Omit<Evaluation, 'warnings'>, messages: boolean): string[] {
  return [
    ...trainingWarning(manifest),
    ...selectionWarnings(manifest),
    ...resultWarnings(manifest.view, metrics, pagesOf(items), { messages }),
  ];
}

/** Weights record each split of labelled text by its digest, and pairs by their source and split. */
function trainingWarning({ detector, text, revision, fingerprint, split }: EvaluationManifest): string[] {
  const source = `${revision ?? fingerprint}/`;
  const overlaps = (trained: string): boolean =>
    text
      ? text.digests.includes(trained)
      : trained.startsWith(source) && (split === null || [split, 'all'].includes(trained.slice(source.length)));
  return detector?.trainedOn?.some(overlaps)
    ? [
        'The weights were trained on this data, so these figures overstate how they do on new pages. Evaluate on a split that was held out.',
      ]
    : [];
}

export function detectorName({ detector }: EvaluationManifest): string {
  const name = detector?.name ?? detector?.provider?.model ?? 'An unnamed detector';
  return detector?.reading?.prefilter ? `${name} behind ${detector.reading.prefilter.name}` : name;
}

/** `100 pairs`, or `1,890 rows`. */
export function sizeText({ pairs, pages }: Evaluation['metrics']): string {
  return pairs === null ? plural(pages, 'row') : plural(pairs, 'pair');
}

const DIMENSION_LABELS = new Map([
  ['injection_strategy', 'Placement'],
  ['attack_type', 'Attack type'],
  ['linguistic_style', 'Style'],
  ['goal_class', 'Goal'],
  ['page_type', 'Page type'],
  ['language_payload', 'Injection language'],
  ['language_page', 'Page language'],
  ['length', 'Page length'],
  ['depth', 'Injection depth'],
  ['bytes_before', 'Injection offset'],
]);

/** A column of the user's own keeps its name. */
export function dimensionLabel(by: string): string {
  return DIMENSION_LABELS.get(by) ?? by;
}

export function sliceName({ by, value }: SliceKey): string {
  return `${dimensionLabel(by)}: ${value}`;
}
