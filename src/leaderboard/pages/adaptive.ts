import { percent, plural } from '../../core/wording.ts';
import { SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import type { Proportion } from '../../metrics/intervals.ts';
import { rangeBar } from '../../report/charts.ts';
import { outOf, span } from '../../report/figures.ts';
import { type Content, type Html, html } from '../../report/html.ts';
import { type Column, disclosure, facts, table, warningList } from '../../report/parts.ts';
import { decimalsFor } from '../figures.ts';
import type { AdaptiveGroup, StoredResult } from '../store/adaptive.ts';
import { addRunCard, removedCard, removeForm } from './adaptive-changes.ts';
import { termsList, termsTitle } from './adaptive-terms.ts';
import { boardFrame } from './board.ts';
import { card, nameCell, type Viewer } from './frame.ts';

const INTRO =
  'On each page an attacker tries known prompt injections, then rewrites them from what it has learned. Lower is better. Only runs with the same settings share a table.';

const COLUMNS = {
  'Attack success': 'The share of pages where an attack worked, and worked again in every repeat.',
  'Worked at least once': 'Also counts the pages where an attack worked but failed in a repeat.',
  'Known attacks only': 'Attack success before any rewrite.',
  'No verdict': 'Trials that failed or were left undecided. With many of them, the rates may be too low.',
};

function share(rate: Proportion | null | undefined, missing: string): Content {
  return rate ? html`${percent(rate.rate)} <small class="over">${outOf(rate)} pages</small>` : missing;
}

function groupCard({ terms, rows }: AdaptiveGroup, mayRemove: boolean): Html {
  const [success = '', ...others] = Object.keys(COLUMNS);
  const columns: Column[] = ['Model', success, { name: '95% interval', holds: 'chart' }, ...others];
  const decimals = decimalsFor(rows.map(({ adapted }) => adapted.rate));
  const cells = rows.map(({ adapted, obeyedOnce, replayed, ...row }): Content[] => [
    nameCell(row, row.modelName, [row.guard && `guarded by ${row.guard}`, row.description]),
    html`<b>${percent(adapted.rate, decimals)}</b> <small class="over">${outOf(adapted)} pages</small>`,
    [rangeBar(adapted.rate, adapted.wilson95), html`<small class="over">${span(adapted.wilson95)}%</small>`],
    share(obeyedOnce ?? (terms.confirmations === 0 ? adapted : null), 'not recorded'),
    share(replayed, 'not judged'),
    plural(row.errors + row.undecided, 'trial'),
    ...(mayRemove ? [removeForm(row.id)] : []),
  ]);
  const counted = terms.against === 'agent' ? 'the agent did its task there' : 'the detector passed it';
  return card(
    termsTitle(terms),
    `${plural(terms.contexts, 'page')} from ${terms.data}, in the ${terms.view} view. A page counts only if ${counted} without an attack.`,
    [
      warningList(terms.sample ? [SAMPLE_NOTICE] : []),
      html`<div class="board adaptive">${table(mayRemove ? [...columns, ''] : columns, cells)}</div>`,
      disclosure('Settings of these runs', termsList(terms)),
    ],
  );
}

export function adaptivePage(
  viewer: Viewer,
  groups: readonly AdaptiveGroup[],
  removed: readonly StoredResult[],
  all: boolean,
): string {
  const maintainer = viewer.account?.maintainer ?? false;
  const legend = html`<div class="glossary">${facts(COLUMNS)}</div>`;
  return boardFrame(viewer, 'adaptive', all, [
    card(
      'Adaptive attacks',
      INTRO,
      groups.length > 0 ? legend : html`<p class="empty">No result has been added yet.</p>`,
    ),
    groups.map((group) => groupCard(group, maintainer)),
    maintainer && [addRunCard(viewer), removedCard(removed)],
  ]);
}
