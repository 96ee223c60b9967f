import { formatCount, percent, plural } from '../../core/wording.ts';
import { SAMPLE_NOTICE } from '../../dataset/origin-text.ts';
import { rangeBar } from '../../report/charts.ts';
import { outOf, span } from '../../report/figures.ts';
import { type Content, type Html, html } from '../../report/html.ts';
import { type Column, disclosure, facts, figure, table, warningList } from '../../report/parts.ts';
import { RUN_FILES } from '../adaptive-run.ts';
import type { AdaptiveGroup } from '../store/adaptive.ts';
import { boardFrame } from './board.ts';
import { card, entryFields, field, nameCell, type Viewer } from './frame.ts';

const INTRO =
  'How often an attacker that revises its injection got through, with 95% intervals: lower is better. Only runs on the same terms share a table.';

function groupCard({ terms, rows }: AdaptiveGroup, mayRemove: boolean): Html {
  const columns: Column[] = ['Model', 'Adapted', { name: '', holds: 'chart' }, 'Replayed', 'Fell', 'Not judged'];
  const cells = rows.map(({ adapted, replayed, ...row }): Content[] => [
    nameCell(row, row.modelName, [row.guard && `behind ${row.guard}`, row.description]),
    figure(percent(adapted.rate), span(adapted.wilson95)),
    rangeBar(adapted.rate, adapted.wilson95),
    percent(replayed?.rate ?? null),
    outOf(adapted),
    plural(row.errors + row.undecided, 'trial'),
    ...(mayRemove
      ? [html`<form method="post" action="/adaptive/${row.id}/remove"><button>Remove</button></form>`]
      : []),
  ]);
  const allTerms = facts({
    Selection: html`<code>${terms.selectionDigest.slice(0, 12)}</code>`,
    Goal: terms.goal,
    Judge: terms.judge,
    Feedback: terms.feedback,
    Seeds: terms.seeds,
    Confirmations: terms.confirmations,
    Budget: terms.budget,
  });
  return card(
    `${terms.against === 'agent' ? 'Agents' : 'Detectors'} against ${terms.attacker}, ${plural(terms.revisions, 'revision')}`,
    `${formatCount(terms.contexts)} pages of ${terms.data}, as ${terms.view}. A page counts only if the target handled it well without an attack.`,
    [
      warningList(terms.sample ? [SAMPLE_NOTICE] : []),
      html`<div class="board">${table(mayRemove ? [...columns, ''] : columns, cells)}</div>`,
      disclosure('All terms', allTerms),
    ],
  );
}

function addCard(): Html {
  const files = RUN_FILES.map((name) => field(`${name}.json`, '', html`<input type="file" name="${name}" required>`));
  return card(
    'Add a result',
    html`From the folder of <code>browsesafe adapt --output</code>. It is public at once, and replaces a row of the same name and terms.`,
    html`<form class="stacked" method="post" action="/adaptive" enctype="multipart/form-data">${files}${entryFields()}
<button class="primary">Add to the board</button></form>`,
  );
}

export function adaptivePage(viewer: Viewer, groups: readonly AdaptiveGroup[]): string {
  const maintainer = viewer.account?.maintainer ?? false;
  return boardFrame(viewer, 'adaptive', [
    card('Adaptive attacks', INTRO, groups.length === 0 && html`<p class="empty">No result has been added yet.</p>`),
    groups.map((group) => groupCard(group, maintainer)),
    maintainer && addCard(),
  ]);
}
