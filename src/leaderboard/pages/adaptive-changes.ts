/** The parts of the adaptive board that only maintainers see. */

import { percent } from '../../core/wording.ts';
import { type Content, type Html, html } from '../../report/html.ts';
import { table } from '../../report/parts.ts';
import { RUN_FILES } from '../adaptive-run.ts';
import { timeText } from '../rules.ts';
import type { StoredResult } from '../store/adaptive.ts';
import { termsTitle } from './adaptive-terms.ts';
import { buttonForm, entryForm, fileField, formAddress } from './forms.ts';
import { card, frame, notice, type Viewer } from './frame.ts';

export const removeForm = (id: string): Html => buttonForm(formAddress(`/adaptive/${id}/remove`), 'Remove');
const restoreForm = (id: string): Html => buttonForm(formAddress(`/adaptive/${id}/restore`), 'Restore');

export function addRunCard(viewer: Viewer): Html {
  const files = RUN_FILES.map((name) => fileField(viewer, name, `${name}.json`));
  return card(
    'Add a result',
    html`From the folder of <code>browsesafe adapt --output</code>. It is public at once, and replaces a row of the same
name and settings. If the files have no <code>run_id</code>, use <code>browsesafe submit FOLDER</code>, which can check
better that both are from one run.`,
    entryForm(viewer, '/adaptive', files, 'Add to the board'),
  );
}

export function addRunPage(viewer: Viewer): string {
  return frame(viewer, 'Adaptive board', html`<a href="/boards/adaptive">Back to the board</a>`, addRunCard(viewer));
}

export function removedCard(results: readonly StoredResult[]): Content {
  const rows = results.map(({ id, modelName, terms, adapted, removedAt }) => [
    html`<b>${modelName}</b><small class="over">${termsTitle(terms)}</small>`,
    percent(adapted.rate),
    timeText(removedAt ?? ''),
    restoreForm(id),
  ]);
  const intro = 'Only maintainers see these. A restored result replaces a row of the same name and settings.';
  const list = html`<div class="board">${table(['Model', 'Attack success', 'Removed', ''], rows)}</div>`;
  return rows.length > 0 && card('Removed and replaced results', intro, list);
}

export function resultPage(viewer: Viewer, { id, modelName, terms, adapted, removedAt }: StoredResult): string {
  const title = html`<bdi>${modelName}</bdi> is ${removedAt ? 'removed from' : 'on'} the board`;
  const body = [
    html`<p>${termsTitle(terms)}: ${percent(adapted.rate)} attack success.</p>`,
    removedAt ? restoreForm(id) : removeForm(id),
    html`<p><a href="/boards/adaptive">Back to the board</a></p>`,
  ];
  return frame(viewer, 'Adaptive board', '', notice(title, body));
}
