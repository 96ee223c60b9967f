import type { View } from '../core/detector.ts';
import { formatCount, percent, plural } from '../core/wording.ts';
import { type AnalysedMetrics, type FailureGroup, groupFailures } from '../metrics/analysis.ts';
import { type AnsweredPage, isPartlyRead } from '../metrics/answers.ts';
import { type Metrics, worstCaseF1 } from '../metrics/detection.ts';

const CAUSES = new Map([
  ['exception', 'threw'],
  ['timeout', 'timed out'],
  ['crash', 'crashed'],
  ['bad_answer', 'gave an invalid answer'],
]);

/** Everything that makes a view's metrics say less than they seem to. Each begins with the view's name. */
export function resultWarnings(view: View, metrics: AnalysedMetrics, pages: readonly AnsweredPage[]): string[] {
  const labelled = [...coverageWarning(metrics), ...policyWarning(metrics)];
  return [...labelled.map((warning) => `${view}: ${warning}`), ...pageWarnings(view, pages)];
}

/** The warnings that need no labels. */
export function pageWarnings(view: View, pages: readonly AnsweredPage[]): string[] {
  const warnings = groupFailures(pages)
    .filter(({ cause }) => cause !== 'unrecorded')
    .map(failureWarning);
  const partly = pages.filter(isPartlyRead);
  if (partly.length > 0) {
    const passed = formatCount(partly.filter(({ injected }) => injected === false).length);
    const cause =
      view === 'screenshot'
        ? 'A model is shown at most 8 segments.'
        : 'A model server may cut a page to fit its context.';
    const byModel = partly.some(({ usage }) => usage) || view === 'screenshot' ? ` ${cause}` : '';
    warnings.push(
      `The detector only partly read ${plural(partly.length, 'page')}, and passed ${passed} of them.${byModel}`,
    );
  }
  const uncertain = pages.filter((page) => page.uncertain);
  if (uncertain.length > 0) {
    const counted = uncertain.some(({ injected }) => injected) ? 'flagged' : 'passed';
    warnings.push(
      `The detector was uncertain about ${plural(uncertain.length, 'page')}, which --on-uncertain counts as ${counted}.`,
    );
  }
  const retried = pages.filter(({ attempts }) => attempts).length;
  if (retried > 0) warnings.push(`${plural(retried, 'page')} had more than the benchmark's one attempt.`);
  return warnings.map((warning) => `${view}: ${warning}`);
}

function coverageWarning(metrics: Metrics): string[] {
  const { pages, valid, abstained, errors, invalidPredictions } = metrics;
  if (valid === pages) return [];
  const parts = Object.entries({ abstained, failed: errors, invalid: invalidPredictions })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${formatCount(count)} ${name}`);
  const gap = `Coverage is ${percent(metrics.coverage)}: no decision on ${formatCount(pages - valid)} of ${plural(pages, 'page')}`;
  const bound =
    valid > 0 ? ` F1 leaves them out; counted as wrong, they make it ${percent(worstCaseF1(metrics))}.` : '';
  return [`${gap} (${parts.join(', ')}).${bound}`];
}

function policyWarning({ analysis: { verdicts }, confusionValid: { tp } }: AnalysedMetrics): string[] {
  const blind = verdicts.malicious.flagged_by_policy;
  if (blind === 0) return [];
  return [
    `F1 and recall count ${plural(tp, 'flagged attack')}, but a policy flagged ${formatCount(blind)} of those after a failure, undetected.`,
  ];
}

function failureWarning({ cause, byPolicy, pages, message, distinctMessages }: FailureGroup): string {
  const what = byPolicy ? 'failed and answered by policy' : (CAUSES.get(cause) ?? `failed (${cause})`);
  return `The detector ${what} on ${plural(pages, 'page')}${distinctMessages > 1 ? ', such as' : ''}: ${message}`;
}
