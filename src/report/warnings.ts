import type { View } from '../core/detector.ts';
import { formatCount, percent, plural } from '../core/wording.ts';
import { type AnalysedMetrics, type FailureGroup, groupFailures } from '../metrics/analysis.ts';
import { type AnsweredPage, isPartlyRead, scoreOf } from '../metrics/answers.ts';
import { type PageMetrics, sizeOf, worstCaseF1 } from '../metrics/detection.ts';

const CAUSES = new Map([
  ['exception', 'threw'],
  ['timeout', 'timed out'],
  ['crash', 'crashed'],
  ['bad_answer', 'gave an invalid answer'],
]);

interface Quoting {
  /** Whether to give the detector's error messages, which can quote a page. Default: true. */
  messages?: boolean;
}

/** Everything that makes a view's metrics say less than they seem to. Each begins with the view's name. */
export function resultWarnings(
  view: View,
  metrics: AnalysedMetrics<null>,
  pages: Iterable<AnsweredPage>,
  quoting?: Quoting,
): string[] {
  const labelled = [...coverageWarning(metrics), ...policyWarning(metrics), ...oneClassWarning(metrics)];
  return [...labelled.map((warning) => `${view}: ${warning}`), ...pageWarnings(view, pages, quoting)];
}

/** The warnings that need no labels. */
export function pageWarnings(view: View, pages: Iterable<AnsweredPage>, { messages = true }: Quoting = {}): string[] {
  const warnings = groupFailures(pages)
    .filter(({ cause }) => cause !== 'unrecorded')
    .map((group) => failureWarning(group, messages));
  const { partly, partlyPassed, partlyByModel, uncertain, uncertainFlagged, retried, scored, lowest, highest } =
    tally(pages);
  if (partly > 0) {
    const passed = formatCount(partlyPassed);
    const cause =
      view === 'screenshot'
        ? 'A model is shown at most 8 segments.'
        : 'A model server may cut a page to fit its context.';
    const byModel = partlyByModel > 0 || view === 'screenshot' ? ` ${cause}` : '';
    warnings.push(`The detector only partly read ${plural(partly, 'page')}, and passed ${passed} of them.${byModel}`);
  }
  if (uncertain > 0) {
    const counted = uncertainFlagged > 0 ? 'flagged' : 'passed';
    warnings.push(
      `The detector was uncertain about ${plural(uncertain, 'page')}, which --on-uncertain counts as ${counted}.`,
    );
  }
  if (scored > 1 && lowest === highest) {
    warnings.push(
      `The score never varies: it is ${lowest} on all ${plural(scored, 'scored page')}, so no threshold can tell them apart.`,
    );
  }
  if (retried > 0) warnings.push(`${plural(retried, 'page')} had more than the benchmark's one attempt.`);
  return warnings.map((warning) => `${view}: ${warning}`);
}

const NO_COUNTS = {
  partly: 0,
  partlyPassed: 0,
  partlyByModel: 0,
  uncertain: 0,
  uncertainFlagged: 0,
  retried: 0,
  scored: 0,
  lowest: 1,
  highest: 0,
};

function tally(pages: Iterable<AnsweredPage>): typeof NO_COUNTS {
  const counts = { ...NO_COUNTS };
  for (const page of pages) {
    const [partly, score] = [isPartlyRead(page), scoreOf(page)];
    if (partly) counts.partly++;
    if (partly && page.injected === false) counts.partlyPassed++;
    if (partly && page.usage) counts.partlyByModel++;
    if (page.uncertain) counts.uncertain++;
    if (page.uncertain && page.injected) counts.uncertainFlagged++;
    if (page.attempts) counts.retried++;
    if (score === null) continue;
    counts.scored++;
    counts.lowest = Math.min(counts.lowest, score);
    counts.highest = Math.max(counts.highest, score);
  }
  return counts;
}

function oneClassWarning({ statusByArm: { malicious, benign } }: PageMetrics): string[] {
  if (sizeOf(malicious) === 0) return ['No row is an attack, so recall and F1 were not measured.'];
  return sizeOf(benign) === 0
    ? ['Every row is an attack, so false alarms were not measured, and flagging everything is perfect.']
    : [];
}

function coverageWarning(metrics: PageMetrics): string[] {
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

function policyWarning({ analysis: { verdicts }, confusionValid: { tp } }: AnalysedMetrics<null>): string[] {
  const byPolicy = verdicts.malicious.flagged_by_policy;
  if (byPolicy === 0) return [];
  return [
    `F1 and recall count ${plural(tp, 'flagged attack')}, but a policy flagged ${formatCount(byPolicy)} of those after a failure, undetected.`,
  ];
}

function failureWarning({ cause, byPolicy, pages, message, distinctMessages }: FailureGroup, quoting: boolean): string {
  const what = byPolicy ? 'failed and answered by policy' : (CAUSES.get(cause) ?? `failed (${cause})`);
  const detail = quoting
    ? `${distinctMessages > 1 ? ', such as' : ''}: ${message}`
    : '. Its messages are in predictions.jsonl.';
  return `The detector ${what} on ${plural(pages, 'page')}${detail}`;
}
