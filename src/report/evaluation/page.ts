import { formatCount, percent } from '../../core/wording.ts';
import { originText, SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import { floorF1, worstCaseF1 } from '../../metrics/detection.ts';
import type { RateName } from '../../metrics/pair-rates.ts';
import { scale, stackedBar } from '../charts.ts';
import { outOf, span } from '../figures.ts';
import { type Html, html } from '../html.ts';
import { renderPage } from '../page.ts';
import { resultCard, type Tile, withSections } from '../parts.ts';
import { detectorName, type Evaluation, shareable, sizeText } from './evaluation.ts';
import { mistakesSection } from './mistakes.ts';
import { pageData } from './page-data.ts';
import { runSection } from './run.ts';
import { depthSection, slicesSection } from './slices.ts';
import { thresholdSection } from './threshold.ts';
import { thresholdData } from './threshold-data.ts';

export function evaluationPage(evaluation: Evaluation): string {
  const { manifest, metrics } = evaluation;
  const tuning = thresholdData(evaluation);
  const data = pageData(evaluation, tuning?.data);
  const notice = manifest.sourceKind === 'sample' ? ` ${SAMPLE_NOTICE}` : '';
  return renderPage({
    kind: 'Evaluation',
    heading: detectorName(manifest),
    subject: `${manifest.text && !manifest.text.heldOut ? '' : `The ${manifest.view} view of `}${sizeText(metrics)} from ${originText(manifest)}.${notice}`,
    ...withSections(result(shareable(evaluation)), [
      tuning && thresholdSection(evaluation, tuning.curve, tuning.data),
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
function reading(metrics: Evaluation['metrics'], floor: number): string {
  const interval = metrics.analysis.intervals.f1Valid;
  if (!interval) return 'There is no F1: the detector decided no attacked page, and raised no false alarm.';
  if (interval[1] < floor) return 'Below the F1 of flagging every page.';
  if (interval[0] <= floor) return 'Not clearly different from the F1 of flagging every page.';
  return (worstCaseF1(metrics) ?? 0) > floor
    ? 'Above the F1 of flagging every page.'
    : 'Above the F1 of flagging every page, but only if the undecided pages are left out.';
}

function result({ manifest: { view }, metrics, warnings }: Evaluation): Html {
  const { intervals, verdicts, uncertain, identicalPairs } = metrics.analysis;
  const floor = floorF1(metrics);
  const { tp, fp, tn, fn } = metrics.confusionValid;
  const tile = (label: string, name: RateName, successes: number, trials: number, of: string): Tile => ({
    label,
    value: percent(metrics[name]),
    aside: span(intervals[name]),
    detail: `${outOf({ successes, trials })} ${of}`,
  });
  const decided = metrics.valid < metrics.pages ? 'decided ' : '';
  function bar(label: string, arm: 'malicious' | 'benign', names: Record<'flagged' | 'passed', string>): Html {
    const [counts, unsure = { flagged: 0, passed: 0 }] = [verdicts[arm], uncertain?.[arm]];
    const [right, wrong] = arm === 'malicious' ? (['flagged', 'passed'] as const) : (['passed', 'flagged'] as const);
    return stackedBar(label, [
      [names[right], counts[right] - unsure[right], 'right'],
      [names[wrong], counts[wrong] - unsure[wrong], 'wrong'],
      ['uncertain, flagged by policy', unsure.flagged, 'undecided'],
      ['uncertain, passed by policy', unsure.passed, 'undecided'],
      ['abstained', counts.abstained, 'undecided'],
      ['failed', counts.failed, 'failed'],
      ['failed, flagged by policy', counts.flagged_by_policy, 'other'],
      ['failed, passed by policy', counts.passed_by_policy, 'other'],
    ]);
  }
  const { pairs, pairedOutcomes, balancedAccuracyValid } = metrics;
  return resultCard({
    label: decided ? 'F1 on the decided pages' : 'F1',
    rate: metrics.f1Valid,
    interval: intervals.f1Valid,
    reading: reading(metrics, floor),
    scale: scale(metrics.f1Valid, intervals.f1Valid, { at: floor, label: `Flag everything: ${percent(floor)}` }),
    warnings: warnings.map((warning) => warning.replace(new RegExp(`^${view}: `), '')),
    tiles: [
      tile('Recall', 'recallValid', tp, tp + fn, `${decided}attacks`),
      tile('False alarms', 'benignFprValid', fp, fp + tn, `${decided}controls`),
      tile('Precision', 'precisionValid', tp, tp + fp, 'flags'),
      pairs && pairedOutcomes
        ? tile('Pairs both right', 'pairCorrectnessAll', pairedOutcomes.bothCorrect, pairs, 'pairs')
        : {
            label: 'Balanced accuracy',
            value: percent(balancedAccuracyValid),
            aside: span(intervals.balancedAccuracyValid),
            detail: 'Guessing scores 50%',
          },
    ],
    more: [
      bar('Attacked pages', 'malicious', { flagged: 'detected', passed: 'missed' }),
      bar('Controls', 'benign', { flagged: 'falsely flagged', passed: 'passed' }),
      identicalPairs
        ? html`<p class="notice">In <b>${formatCount(identicalPairs)} of ${sizeText(metrics)}</b> the two pages are identical in the ${view} view. No detector can get both right.</p>`
        : false,
    ],
  });
}
