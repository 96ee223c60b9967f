import { formatCount, percent, plural } from '../../core/wording.ts';
import { SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import type { PageOutcome } from '../../metrics/answers.ts';
import { FLOOR_F1 } from '../../metrics/detection.ts';
import type { ChangedPair } from '../../metrics/differences.ts';
import { rangeBar } from '../charts.ts';
import { figureRows } from '../evaluation/summary.ts';
import { points, span } from '../figures.ts';
import { type Content, type Html, html } from '../html.ts';
import { renderPage } from '../page.ts';
import { disclosure, figure, type Section, table, tag, warningList, withSections } from '../parts.ts';
import { CHANGES, type Comparison, type DifferenceRow, differenceRows, type RunDifference } from './comparison.ts';

/** The JSON has them all. */
const MOST_LISTED = 500;

export function comparisonPage(comparison: Comparison): string {
  const { sharedPairs, runs, differences } = comparison;
  const rows = figureRows(runs.map(({ metrics }) => metrics)).map(([name, ...cells]) => [
    String(name),
    ...cells.map((cell) => (typeof cell === 'string' ? figure(cell, '') : figure(...cell))),
  ]);
  const body = table(['With 95% intervals', ...runs.map(({ label }) => `Run ${label}`)], rows);
  return renderPage({
    kind: 'Comparison',
    heading: `${plural(runs.length, 'run')} side by side`,
    subject:
      `Every figure is on the ${plural(sharedPairs, 'pair')} that they share. ${runs.some(({ sample }) => sample) ? SAMPLE_NOTICE : ''}`.trim(),
    ...withSections(result(comparison), [
      ...differences.map(differenceSection),
      {
        id: 'figures',
        label: 'All figures',
        title: 'All figures',
        intro: 'F1, precision, recall and false alarms leave out the pages without a decision.',
        body,
      },
    ]),
  });
}

function verdictTag({ verdict }: DifferenceRow): Html {
  return tag(verdict, verdict === 'better' ? 'good' : verdict === 'worse' ? 'bad' : undefined);
}

function result({ runs, differences, warnings }: Comparison): Html {
  const rows = runs.map(({ label, detector, view, folder, metrics: { f1Valid, analysis } }) => {
    const difference = differences.find(({ run }) => run === label);
    const [f1] = difference ? differenceRows(difference) : [];
    return [
      html`<b>${label}: ${detector}</b> <small class="over">${view}, in ${folder}</small>`,
      rangeBar(f1Valid, analysis.intervals.f1Valid, FLOOR_F1),
      figure(percent(f1Valid), span(analysis.intervals.f1Valid)),
      f1 ? html`${points(f1.difference)} on ${difference?.baseline} ${verdictTag(f1)}` : tag('baseline'),
    ];
  });
  const chart = { name: `Dashed: flag everything, ${percent(FLOOR_F1)}`, holds: 'chart' } as const;
  return html`<section class="card side-by-side" aria-label="Result">
${table(['Run', chart, 'F1', 'Difference'], rows)}
${warningList(warnings)}
</section>`;
}

function differenceSection(difference: RunDifference): Section {
  const { run, baseline, changedPairs } = difference;
  const rows = differenceRows(difference);
  const reach = Math.max(0.01, ...rows.flatMap(({ interval }) => interval?.map(Math.abs) ?? []));
  const place = (value: number): number => 0.5 + value / (2 * reach);
  const figures = rows.map((row) => [
    row.name,
    row.difference !== null &&
      rangeBar(place(row.difference), row.interval && [place(row.interval[0]), place(row.interval[1])], 0.5),
    html`<b>${points(row.difference)}</b>`,
    row.range,
    verdictTag(row),
  ]);
  const lists = CHANGES.map((wanted) => {
    const own = changedPairs.filter(({ change }) => change === wanted);
    const cut = own.length > MOST_LISTED && html` <small>the first ${MOST_LISTED} are listed</small>`;
    return (
      own.length > 0 &&
      disclosure([`${plural(own.length, 'pair')} ${wanted} in ${run}`, cut], changeTable(own.slice(0, MOST_LISTED)))
    );
  });
  return {
    id: `run-${run}`,
    label: `${run} against ${baseline}`,
    title: `Run ${run} against run ${baseline}`,
    intro:
      'Both runs are resampled on the same pairs. A difference is clear if its interval leaves out zero, the dashed line, and at least 6 pairs moved it.',
    body: [
      table(
        ['Figure', { name: `${run} minus ${baseline}`, holds: 'chart' }, 'Points', '95% interval', 'Verdict'],
        figures,
      ),
      html`<h3>Pairs that changed: ${formatCount(changedPairs.length)}</h3>`,
      lists,
    ],
  };
}

function changeTable(pairs: readonly ChangedPair[]): Html {
  const words = (verdict: PageOutcome): string => verdict.replaceAll('_', ' ');
  const step = ([was, now]: [PageOutcome, PageOutcome]): Content =>
    was === now ? html`<small>${words(was)} in both</small>` : html`${words(was)} → <b>${words(now)}</b>`;
  return table(
    ['Pair', { name: 'Attacked page', holds: 'text' }, { name: 'Control', holds: 'text' }],
    pairs.map(({ pairId, malicious, benign }) => [html`<code>${pairId}</code>`, step(malicious), step(benign)]),
  );
}
