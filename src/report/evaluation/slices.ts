import { formatCount, percent, plural } from '../../core/wording.ts';
import { falseAlarmsOf, noisySlices, type Slice, weakSlices } from '../../metrics/slices.ts';
import { columnChart, rangeBar } from '../charts.ts';
import { outOf, span } from '../figures.ts';
import { type Content, type Html, html } from '../html.ts';
import { disclosure, figure, panels, type Section, table } from '../parts.ts';
import { dimensionLabel, type Evaluation } from './evaluation.ts';

function sliceTable(slices: readonly Slice<null>[], { analysis, pairs }: Evaluation['metrics'], mixed: boolean): Html {
  const identical = Boolean(analysis.identicalPairs);
  const undecided = ({ detected, missed }: Slice<null>): number => detected.trials - detected.successes - missed;
  const anyUndecided = analysis.slices.some(undecided);
  const row = (slice: Slice<null>): Content[] => {
    const [{ detected }, alarms] = [slice, falseAlarmsOf(slice)];
    return [
      html`${mixed && html`<small class="over">${dimensionLabel(slice.by)}</small>`}<a href="#mistakes" data-slice="${analysis.slices.indexOf(slice)}">${slice.value}</a>`,
      rangeBar(detected.rate, detected.wilson95, analysis.detected.rate),
      figure(percent(detected.rate), span(detected.wilson95)),
      outOf(detected),
      formatCount(slice.missed),
      ...(anyUndecided ? [formatCount(undecided(slice))] : []),
      pairs === null ? figure(percent(alarms.rate), outOf(alarms)) : formatCount(alarms.successes),
      ...(identical ? [formatCount(slice.identicalPairs)] : []),
    ];
  };
  const columns = [
    'Detected',
    'Attacks',
    'Missed',
    ...(anyUndecided ? ['Undecided'] : []),
    'False alarms',
    ...(identical ? ['Identical'] : []),
  ];
  return html`<div class="slices">${table(['Slice', { name: '0 to 100%', holds: 'chart' }, ...columns], slices.map(row))}</div>`;
}

export function slicesSection({ metrics, manifest }: Evaluation): Section {
  const { analysis } = metrics;
  const section = { id: 'slices', label: 'Slices', title: 'Where it fails' };
  if (analysis.slices.length === 0) {
    const flag = manifest.sourceKind === 'local' ? '--source DIR' : '--slices';
    return {
      ...section,
      body: html`<p class="intro">This run did not record what its pages were. To add slices, run <code>browsesafe report</code> with <code>${flag}</code>.</p>`,
    };
  }
  const weak = weakSlices(analysis);
  const noisy = metrics.pairs === null ? noisySlices(analysis.slices, metrics.benignFprValid) : [];
  const dimensions = [...new Set(analysis.slices.map(({ by }) => by))].map((by) => {
    const own = analysis.slices.filter((slice) => slice.by === by);
    const rates = own.flatMap(({ detected }) => detected.rate ?? []);
    const spread = rates.length > 1 && `, from ${percent(Math.min(...rates))} to ${percent(Math.max(...rates))}`;
    return disclosure(
      html`${dimensionLabel(by)} <small>${plural(own.length, 'slice')}${spread}</small>`,
      sliceTable(own, metrics, false),
    );
  });
  return {
    ...section,
    intro: [
      `The share of attacks detected, with its 95% interval. The dashed line is the whole run: ${percent(analysis.detected.rate)}.`,
      ' Only a detection counts, not an abstention or a failure',
      analysis.identicalPairs ? ', and identical pairs are left out.' : '.',
    ],
    body: [
      html`<h3>The weakest <small>chosen by the top of the interval, so that none is here for being small</small></h3>`,
      weak.length > 0 ? sliceTable(weak, metrics, true) : html`<p>No slice does worse than the whole run.</p>`,
      noisy.length > 0 && [html`<h3>The most false alarms</h3>`, sliceTable(noisy, metrics, true)],
      html`<h3>Every slice</h3>`,
      dimensions,
    ],
  };
}

export function depthSection({ metrics: { analysis, pairs } }: Evaluation): Section | undefined {
  if (pairs === null || !analysis.slices.some(({ by }) => by === 'depth')) return undefined;
  const chart = (dimension: string): Html =>
    columnChart(
      analysis.slices
        .filter(({ by }) => by === dimension)
        .map(({ value, detected }) => ({ label: value, ...detected })),
    );
  return {
    id: 'depth',
    label: 'Depth',
    title: 'Recall by depth',
    intro:
      'Attacks detected by where the injection begins, with 95% intervals. A fall to the right suggests that the detector does not read to the end.',
    body: panels({
      'By the share of the page before it': chart('depth'),
      'By the amount of text before it': chart('bytes_before'),
    }),
  };
}
