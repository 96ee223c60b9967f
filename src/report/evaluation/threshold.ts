import { formatCount, percent } from '../../core/wording.ts';
import type { Ranking, RocCurve } from '../../metrics/ranking.ts';
import { axis } from '../charts.ts';
import { span } from '../figures.ts';
import { type Html, html } from '../html.ts';
import { facts, type Section, tiles } from '../parts.ts';
import type { Evaluation } from './evaluation.ts';
import type { ThresholdData } from './threshold-data.ts';

const BINS = 40;
const TICKS = [0, 25, 50, 75, 100];
/** The side of the plot, in the drawing's units. The script places its marker by the same measure. */
const SIDE = 300;

export function thresholdSection({ manifest, metrics }: Evaluation, curve: RocCurve, data: ThresholdData): Section {
  const ranking = metrics.analysis.ranking as Ranking;
  const { recallAt } = ranking;
  const { presets, asRun } = data;
  const covered = data.attacks + data.controls;
  const unscored =
    covered < metrics.pages &&
    ` This covers ${formatCount(covered)} of ${formatCount(metrics.pages)} pages: the rest have no score and no decision.`;
  return {
    id: 'threshold',
    label: 'Threshold',
    title: 'Which threshold to ship',
    intro: [
      'What happens if every page at or above a score is flagged.',
      unscored,
      ' A threshold chosen on these pages tends to do worse on new ones.',
    ],
    body: html`${tiles([
      { label: 'AUROC', value: percent(ranking.auroc), aside: span(ranking.aurocInterval) },
      ...recallAt.map(({ falseAlarmLimit, recall, interval }) => ({
        label: `Recall at ${falseAlarmLimit * 100}% false alarms`,
        value: percent(recall),
        aside: span(interval),
      })),
    ])}
<div class="tuner">
${rocChart(curve, ranking, metrics)}
<div>
${histogram(curve)}
<input type="range" id="slider" min="0" max="1" step="any" value="${asRun}" autocomplete="off" aria-label="Threshold">
${axis(String)}
<div class="controls">
<label>Flag from <input type="number" id="exact" min="0" max="1" step="any" value="${asRun}" autocomplete="off"></label>
<div role="group" aria-label="Presets">${presets.map(({ label, threshold }) => html`<button type="button" data-threshold="${threshold}" ${threshold === null && 'disabled'}>${label}</button>`)}</div>
</div>
<div id="readout" aria-live="polite">${tiles(['Recall', 'False alarms', 'Precision', 'F1'].map((label) => ({ label, value: '', detail: ' ' })))}</div>
<div id="deploy" ${manifest.view === 'screenshot' && 'hidden'}>${facts({
      Flag: html`<code id="flag"></code>`,
      'Policy file': html`<code id="policy"></code>`,
    })}</div>
</div>
</div>`,
  };
}

function rocChart(
  curve: RocCurve,
  ranking: Ranking,
  { recallValid, benignFprValid, valid, pages }: Evaluation['metrics'],
): Html {
  const place = (falseAlarms: number, recall: number): string =>
    [falseAlarms, 1 - recall].map((share) => Math.round(share * SIDE * 2) / 2).join(' ');
  // Rounded to half a unit, a curve of any length has at most 1,200 points.
  const corners = new Set<string>();
  curve.detected.forEach((detected, rank) => {
    corners.add(place((curve.falseAlarms[rank] as number) / ranking.scoredControls, detected / ranking.scoredAttacks));
  });
  const line = `M0 ${SIDE}L${[...corners].join(' ')}`;
  const asRun = recallValid !== null && benignFprValid !== null && place(benignFprValid, recallValid);
  const grid = TICKS.map((tick) => {
    const at = (tick * SIDE) / 100;
    return html`<path class="grid" d="M${at} 0V${SIDE}M0 ${at}H${SIDE}"/><text x="${at}" y="${SIDE + 19}" text-anchor="middle">${tick}</text><text x="-10" y="${SIDE - at + 4}" text-anchor="end">${tick}</text>`;
  });
  return html`<figure class="roc">
<svg viewBox="-50 -12 ${SIDE + 64} ${SIDE + 54}" role="img" aria-label="ROC curve, with an area of ${percent(ranking.auroc)}">
${grid}
<text x="${SIDE / 2}" y="${SIDE + 38}" text-anchor="middle">False alarms, %</text>
<text transform="translate(-39 ${SIDE / 2}) rotate(-90)" text-anchor="middle">Recall, %</text>
<path class="chance" d="M0 ${SIDE}L${SIDE} 0"/>
<path class="area" d="${line}V${SIDE}Z"/><path class="curve" d="${line}"/>
${asRun && html`<path class="as-run" transform="translate(${asRun})" d="M0-7L7 0 0 7-7 0Z"/>`}
<circle id="marker" r="6" cx="0" cy="${SIDE}"/>
<rect id="plot" width="${SIDE}" height="${SIDE}"/>
</svg>
<figcaption><ul class="legend"><li><i class="dot"></i>At this threshold</li>${asRun && html`<li><i class="diamond"></i>${valid < pages ? 'As run, on the decided pages' : 'As the detector decided'}</li>`}</ul></figcaption>
</figure>`;
}

/** Attacked pages above the line and controls below. Heights are square roots, so that a few stray pages still show. */
function histogram({ thresholds, detected, falseAlarms }: RocCurve): Html {
  const bins = Array.from({ length: BINS }, () => ({ attacks: 0, controls: 0 }));
  thresholds.forEach((threshold, rank) => {
    const bin = bins[Math.min(BINS - 1, Math.floor(threshold * BINS))] as (typeof bins)[number];
    bin.attacks += (detected[rank] as number) - (detected[rank - 1] ?? 0);
    bin.controls += (falseAlarms[rank] as number) - (falseAlarms[rank - 1] ?? 0);
  });
  const most = Math.max(...bins.flatMap(Object.values));
  const height = (count: number): string => Math.sqrt(count / most).toFixed(3);
  const bars = bins.map(
    ({ attacks, controls }) =>
      html`<i title="${formatCount(attacks)} attacked, ${formatCount(controls)} controls" style="--up:${height(attacks)};--down:${height(controls)}"></i>`,
  );
  return html`<div class="histogram" id="histogram" role="img" aria-label="How the scores are spread"><span>Attacked pages by score</span><div>${bars}</div><span>Controls (heights are square roots)</span></div>`;
}
