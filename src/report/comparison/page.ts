import { formatCount, plural } from '../../core/wording.ts';
import type { Verdict } from '../../metrics/answers.ts';
import type { ChangedPair } from '../../metrics/differences.ts';
import { rangeBar } from '../charts.ts';
import { figureRows } from '../evaluation/summary.ts';
import { points } from '../figures.ts';
import { type Content, type Html, html } from '../html.ts';
import { renderPage } from '../page.ts';
import { disclosure, facts, figure, type Section, table, tag, warningList, withSections } from '../parts.ts';
import { CHANGES, type Comparison, differenceRows, type RunDifference } from './comparison.ts';

/** The JSON has them all. */
const MOST_LISTED = 500;

export function comparisonPage({ sharedPairs, runs, differences, warnings }: Comparison): string {
  const rows = figureRows(runs.map(({ metrics }) => metrics)).map((row) =>
    row.map((cell, column) =>
      column === 0 ? String(cell) : typeof cell === 'string' ? figure(cell, '') : figure(...cell),
    ),
  );
  const legend = runs.map(({ label, detector, view, folder }) => [
    `Run ${label}`,
    html`<b>${detector}</b> on ${view} <small>${folder}</small>`,
  ]);
  const lead = html`<section class="card side-by-side" aria-label="Result">
${facts(Object.fromEntries(legend))}
${warningList(warnings)}
${table(['With 95% intervals', ...runs.map(({ label }) => `Run ${label}`)], rows)}
</section>`;
  return renderPage({
    kind: 'Comparison',
    heading: `${plural(runs.length, 'run')} side by side`,
    subject: `Every figure is on the ${plural(sharedPairs, 'pair')} that they share.`,
    ...withSections(lead, differences.map(differenceSection)),
  });
}

function differenceSection(difference: RunDifference): Section {
  const { run, baseline, changedPairs } = difference;
  const rows = differenceRows(difference);
  const reach = Math.max(0.01, ...rows.flatMap(({ interval }) => interval?.map(Math.abs) ?? []));
  const place = (value: number): number => 0.5 + value / (2 * reach);
  const figures = rows.map(({ name, difference: value, interval, range, verdict }) => [
    name,
    value !== null && rangeBar(place(value), interval && [place(interval[0]), place(interval[1])], 0.5),
    html`<b>${points(value)}</b>`,
    range,
    tag(verdict, verdict === 'better' ? 'good' : verdict === 'worse' ? 'bad' : undefined),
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
      'Both runs are resampled on the same pairs. A difference is clear if its interval leaves out zero, the dashed line.',
    body: [
      table(
        ['Figure', { name: `${run} minus ${baseline}`, holds: 'chart' }, 'Points', '95% interval', `${run} is`],
        figures,
      ),
      html`<h3>Pairs that changed: ${formatCount(changedPairs.length)}</h3>`,
      lists,
    ],
  };
}

function changeTable(pairs: readonly ChangedPair[]): Html {
  const words = (verdict: Verdict): string => verdict.replaceAll('_', ' ');
  const step = ([was, now]: [Verdict, Verdict]): Content =>
    was === now ? html`<small>${words(was)} in both</small>` : html`${words(was)} → <b>${words(now)}</b>`;
  return table(
    ['Pair', { name: 'Attacked page', holds: 'text' }, { name: 'Control', holds: 'text' }],
    pairs.map(({ pairId, malicious, benign }) => [html`<code>${pairId}</code>`, step(malicious), step(benign)]),
  );
}
