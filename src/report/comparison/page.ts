import { clip, formatCount, percent, plural } from '../../core/wording.ts';
import { SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import { rangeBar } from '../charts.ts';
import { dimensionLabel } from '../evaluation/evaluation.ts';
import { points, span } from '../figures.ts';
import { type Fold, foldList } from '../fold-list.ts';
import { type Content, type Html, html, revealed } from '../html.ts';
import { renderPage } from '../page.ts';
import { type Column, code, facts, figure, type Section, table, tag, warningList, withSections } from '../parts.ts';
import { type Both, CHANGES, type Changed, type RunDifference } from './comparison.ts';
import {
  type AnyComparison,
  differenceRows,
  figureTables,
  floorOf,
  headlinesOf,
  notesOf,
  pluralTitle,
  sharedText,
} from './figures.ts';

/** As many as fit in a card at its narrowest, just before a table becomes blocks. */
const RUNS_A_TABLE = 4;
const TRAITS_IN_A_LINE = 3;

export function comparisonPage(comparison: AnyComparison): string {
  const { kind, runs, differences } = comparison;
  const changes = changesSection(comparison);
  const tables = figureTables(comparison, RUNS_A_TABLE).map(({ header, rows }) =>
    table(
      ['With 95% intervals', ...header.slice(1).map((label) => `Run ${label}`)],
      rows.map(([name, ...cells]) => [
        String(name),
        ...cells.map((cell) => (typeof cell === 'string' ? figure(cell, '') : figure(...cell))),
      ]),
    ),
  );
  const leftOut =
    kind === 'evaluate'
      ? 'F1, precision, recall and false alarms leave out the pages without a decision.'
      : `Each figure leaves out the ${comparison.unit}s that have no result for it in that run.`;
  return renderPage({
    kind: 'Comparison',
    heading: `${plural(runs.length, 'run')} side by side`,
    subject:
      `Every figure is on ${sharedText(comparison)}. ${runs.some(({ sample }) => sample) ? SAMPLE_NOTICE : ''}`.trim(),
    ...withSections(result(comparison), [
      ...differences.map((difference) => differenceSection(comparison, difference)),
      changes,
      { id: 'figures', label: 'All figures', title: 'All figures', intro: leftOut, body: tables },
    ]),
    script: changes && 'fold-list',
  });
}

function toneTag(word: string, text = word): Html {
  return tag(text, word === 'better' ? 'good' : word === 'worse' ? 'bad' : undefined);
}

/** A table for each headline figure. */
function result({ kind, runs, differences, warnings }: AnyComparison): Html {
  const first = runs[0] as (typeof runs)[number];
  const floor = floorOf(first);
  const chart: Column = { name: floor === null ? '' : `Dashed: flag everything, ${percent(floor)}`, holds: 'chart' };
  const tables = headlinesOf(kind, first).map(({ key, name }, index) => {
    const rows = runs.map((run) => {
      const { label, detector, view, folder } = run;
      const { rate = null, interval = null } = headlinesOf(kind, run)[index] ?? {};
      const difference = differences.find((each) => each.run === label);
      const row = difference && differenceRows(kind, difference).find((each) => each.key === key);
      const gap = row && row.difference !== null && `${points(row.difference)} on ${difference.baseline} `;
      return [
        html`<b>${label}: ${detector}</b> <small class="over">${view && `${view}, `}in ${folder}</small>`,
        rangeBar(rate, interval, floor),
        figure(percent(rate), span(interval)),
        difference ? [gap, row && toneTag(row.verdict)] : tag('baseline'),
      ];
    });
    return table(['Run', chart, name, 'Difference'], rows);
  });
  return html`<section class="card side-by-side" aria-label="Result">
${tables}
${warningList(warnings)}
</section>`;
}

function differenceSection(comparison: AnyComparison, difference: RunDifference): Section {
  const { run, baseline } = difference;
  const rows = differenceRows(comparison.kind, difference);
  const reach = Math.max(0.01, ...rows.flatMap(({ interval }) => interval?.map(Math.abs) ?? []));
  const place = (value: number): number => 0.5 + value / (2 * reach);
  const figures = rows.map((row) => [
    row.name,
    row.difference !== null &&
      rangeBar(place(row.difference), row.interval && [place(row.interval[0]), place(row.interval[1])], 0.5),
    html`<b>${points(row.difference)}</b>`,
    row.range,
    row.p,
    toneTag(row.verdict),
  ]);
  const chart: Column = { name: `${run} minus ${baseline}`, holds: 'chart' };
  return {
    id: `run-${run}`,
    label: `${run} against ${baseline}`,
    title: `Run ${run} against run ${baseline}`,
    intro: difference === comparison.differences[0] && `The dashed line is zero. ${notesOf(comparison)[0]}`,
    body: table(['Figure', chart, 'Points', '95% interval', 'p', 'Verdict'], figures),
  };
}

function stepsOf(changed: Changed): [name: string, both: Both<string>][] {
  if ('outcome' in changed) return [['Outcome', changed.outcome]];
  return Object.entries({ Attack: changed.malicious, Control: changed.benign }).filter(([, both]) => both);
}

function step([was, now]: Both<string>): Content {
  const words = (outcome: string): string => outcome.replaceAll('_', ' ');
  return was === now ? `${words(was)} in both` : html`${words(was)} → <b>${words(now)}</b>`;
}

function toFold({ run, changed }: { run: string; changed: Changed }): Fold {
  const { pairId, change, traits } = changed;
  const steps = stepsOf(changed);
  const moves = steps.filter(([, [was, now]]) => was !== now);
  const named = traits.map(({ by, value }) => ({ name: dimensionLabel(by), value: clip(value, 80) }));
  const brief = named.slice(0, TRAITS_IN_A_LINE).map(({ value }) => value);
  const group = `${change} in ${run}`;
  return {
    group,
    traits: named.map(({ name, value }) => `${name}: ${value}`),
    summary: html`${code(pairId)} ${toneTag(change, group)} ${moves.map(([name, both]) => html`<span>${name !== 'Outcome' && `${name} `}${step(both)}</span> `)}<small>${revealed(brief.join(' · '))}</small>`,
    body: facts({
      ...Object.fromEntries(
        named.map(({ name }) => [
          name,
          revealed(named.flatMap((each) => (each.name === name ? each.value : [])).join(', ')),
        ]),
      ),
      ...Object.fromEntries(steps.map(([name, both]) => [name, step(both)])),
    }),
  };
}

/** The worse first, so that they have room however many there are. */
function changesSection({ differences, unit }: AnyComparison): Section | undefined {
  const all = CHANGES.flatMap((wanted) =>
    differences.flatMap(({ run, changedPairs }) =>
      changedPairs.filter(({ change }) => change === wanted).map((changed) => ({ run, changed })),
    ),
  );
  if (all.length === 0) return undefined;
  return {
    id: 'changes',
    label: 'Changes',
    title: `${pluralTitle(unit)} that changed: ${formatCount(all.length)}`,
    intro: 'The worse come first. Open one to see all its traits.',
    body: foldList(all, toFold, all.length, 'The JSON of compare has them all.'),
  };
}
