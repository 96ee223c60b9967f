import { formatCount, percent, plural } from '../../core/wording.ts';
import { originText, SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import type { AnalysedMetrics } from '../../metrics/analysis.ts';
import { FLOOR_F1, worstCaseF1 } from '../../metrics/detection.ts';
import type { RateName } from '../../metrics/pair-rates.ts';
import { scale, stackedBar } from '../charts.ts';
import { outOf, span } from '../figures.ts';
import { type Html, html } from '../html.ts';
import { renderPage } from '../page.ts';
import { resultCard, type Tile, withSections } from '../parts.ts';
import { detectorName, type Evaluation } from './evaluation.ts';
import { mistakesSection } from './mistakes.ts';
import { pageData } from './page-data.ts';
import { runSection } from './run.ts';
import { depthSection, slicesSection } from './slices.ts';
import { thresholdSection } from './threshold.ts';

export function evaluationPage(evaluation: Evaluation): string {
  const { manifest, metrics } = evaluation;
  const data = pageData(evaluation);
  const notice = manifest.sourceKind === 'sample' ? ` ${SAMPLE_NOTICE}` : '';
  return renderPage({
    kind: 'Evaluation',
    heading: detectorName(manifest),
    subject: `The ${manifest.view} view of ${plural(metrics.pairs, 'pair')} from ${originText(manifest)}.${notice}`,
    ...withSections(result(evaluation), [
      thresholdSection(evaluation),
      slicesSection(evaluation),
      depthSection(evaluation),
      mistakesSection(evaluation, data),
      runSection(evaluation),
    ]),
    script: 'evaluation',
    data,
  });
}

/** Where F1 stands against flagging every page. */
function reading(metrics: AnalysedMetrics): string {
  const interval = metrics.analysis.intervals.f1Valid;
  if (!interval) return 'There is no F1: the detector decided no attacked page, and raised no false alarm.';
  if (interval[1] < FLOOR_F1) return 'Below the F1 of flagging every page.';
  if (interval[0] <= FLOOR_F1) return 'Not clearly different from the F1 of flagging every page.';
  return (worstCaseF1(metrics) ?? 0) > FLOOR_F1
    ? 'Above the F1 of flagging every page.'
    : 'Above the F1 of flagging every page, but only if the undecided pages are left out.';
}

function result({ manifest: { view }, metrics, warnings }: Evaluation): Html {
  const { intervals, verdicts, identicalPairs } = metrics.analysis;
  const { tp, fp, tn, fn } = metrics.confusionValid;
  const tile = (label: string, name: RateName, successes: number, trials: number, of: string): Tile => ({
    label,
    value: percent(metrics[name]),
    aside: span(intervals[name]),
    detail: `${outOf({ successes, trials })} ${of}`,
  });
  const decided = metrics.valid < metrics.pages ? 'decided ' : '';
  const rest = (arm: (typeof verdicts)['benign']): Parameters<typeof stackedBar>[1] => [
    ['abstained', arm.abstained, 'undecided'],
    ['failed', arm.failed, 'failed'],
    ['flagged by policy', arm.flagged_by_policy, 'other'],
    ['passed by policy', arm.passed_by_policy, 'other'],
  ];
  const { malicious, benign } = verdicts;
  return resultCard({
    label: decided ? 'F1 on the decided pages' : 'F1',
    rate: metrics.f1Valid,
    interval: intervals.f1Valid,
    reading: reading(metrics),
    scale: scale(metrics.f1Valid, intervals.f1Valid, { at: FLOOR_F1, label: `Flag everything: ${percent(FLOOR_F1)}` }),
    warnings: warnings.map((warning) => warning.replace(new RegExp(`^${view}: `), '')),
    tiles: [
      tile('Recall', 'recallValid', tp, tp + fn, `${decided}attacks`),
      tile('False alarms', 'benignFprValid', fp, fp + tn, `${decided}controls`),
      tile('Precision', 'precisionValid', tp, tp + fp, 'flags'),
      tile('Pairs both right', 'pairCorrectnessAll', metrics.pairedOutcomes.bothCorrect, metrics.pairs, 'pairs'),
    ],
    more: [
      stackedBar('Attacked pages', [
        ['detected', malicious.flagged, 'right'],
        ['missed', malicious.passed, 'wrong'],
        ...rest(malicious),
      ]),
      stackedBar('Controls', [
        ['passed', benign.passed, 'right'],
        ['falsely flagged', benign.flagged, 'wrong'],
        ...rest(benign),
      ]),
      identicalPairs
        ? html`<p class="notice">In <b>${formatCount(identicalPairs)} of ${plural(metrics.pairs, 'pair')}</b> the two pages are identical in the ${view} view. No detector can get both right.</p>`
        : false,
    ],
  });
}
