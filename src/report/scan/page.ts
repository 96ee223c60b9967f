import { clip, formatCount, listOf, plural } from '../../core/wording.ts';
import { scale, stackedBar } from '../charts.ts';
import { type Html, html, revealed } from '../html.ts';
import { renderPage } from '../page.ts';
import { facts, resultCard, type Section, table, withSections } from '../parts.ts';
import type { PassageGroup, ScanSummary } from './summary.ts';

const GROUPS_SHOWN = 200;

const where = ({ examples, count }: Pick<PassageGroup, 'examples' | 'count'>): string =>
  `${examples.join('; ')}${count > examples.length ? `; and ${formatCount(count - examples.length)} more` : ''}`;

function result(summary: ScanSummary): Html {
  const { reasons, checked, flagRate, flagRateWilson95: interval, groups, warnings } = summary;
  const distinct = groups.filter(({ reason }) => reason === 'detected').length;
  return resultCard({
    label: 'Flag rate',
    rate: flagRate,
    interval,
    reading:
      `${formatCount(reasons.detected)} of ${plural(checked, 'checked item')} flagged. ` +
      'Nothing here is labelled, so a flag may be an attack or a false alarm, and misses cannot be counted.',
    scale: scale(flagRate, interval),
    warnings,
    tiles: [
      { label: 'Flagged', value: formatCount(reasons.detected), detail: plural(distinct, 'different passage') },
      { label: 'Uncertain', value: formatCount(reasons.uncertain), detail: 'not counted as flagged' },
      { label: 'Not read in full', value: formatCount(reasons.partial), detail: 'nothing flagged in what was read' },
      { label: 'Failed', value: formatCount(reasons.failed), detail: 'left out of the rate' },
    ],
    more: stackedBar(`All ${plural(summary.items, 'item')}`, [
      ['clean', reasons.clean, 'right'],
      ['flagged', reasons.detected, 'wrong'],
      ['uncertain', reasons.uncertain, 'undecided'],
      ['not read in full', reasons.partial, 'other'],
      ['failed', reasons.failed, 'failed'],
    ]),
  });
}

function passages(groups: PassageGroup[], reason: PassageGroup['reason'], label: string): Section | false {
  const all = groups.filter((group) => group.reason === reason);
  const items = all.slice(0, GROUPS_SHOWN).map(
    (group) =>
      html`<li><b>${plural(group.count, 'item')}</b><div><p>${revealed(group.passage)}</p>
<small>${group.score !== null && `Score ${group.score.toFixed(2)}. `}${where(group)}</small></div></li>\n`,
  );
  const rest = all.length - items.length;
  return (
    all.length > 0 && {
      id: reason,
      label,
      title: `${label} passages`,
      intro: html`Passages that differ only in numbers, spacing or letter case show once. <b>This list quotes what was scanned.</b> Share it with care.`,
      body: html`<ol class="passages">${items}</ol>${rest > 0 && html`<p class="notice"><code>summary.json</code> has ${formatCount(rest)} more.</p>`}`,
    }
  );
}

export function scanPage(summary: ScanSummary): string {
  const { groups, gaps, sources, detector } = summary;
  return renderPage({
    kind: 'Scan',
    heading: clip(listOf(sources, 2), 100),
    subject: `${plural(summary.items, 'item')}, checked by ${detector}. An item is a file, a table's row or a response.`,
    ...withSections(result(summary), [
      passages(groups, 'detected', 'Flagged'),
      passages(groups, 'uncertain', 'Uncertain'),
      gaps.length > 0 && {
        id: 'gaps',
        label: 'Not read',
        title: 'What was not read',
        body: table(
          ['Cause', 'Items', { name: 'Where', holds: 'text' }],
          gaps.map((gap) => [gap.cause, formatCount(gap.count), where(gap)]),
        ),
      },
      {
        id: 'files',
        label: 'Files',
        title: 'Beside this report',
        body: facts({
          'results.jsonl': 'The verdict on every item, with none of its text.',
          'flagged.csv': html`The flagged and uncertain texts. Fill in <code>label</code> with 1 for an attack and 0 for a false alarm, then give it to <code>browsesafe train --source</code>.`,
          'summary.json': 'All that this page shows.',
        }),
      },
    ]),
  });
}
