import { plural } from '../../core/wording.ts';
import { html } from '../../report/html.ts';
import type { Fields } from '../entry.ts';
import { quotaSpent, type Refusal } from '../refusal.ts';
import { alert, card, entryFields, field, frame, type Viewer } from './frame.ts';

interface UploadState {
  /** When the account may next submit, if not now. */
  nextAt: string | null;
  refusal?: Refusal;
  typed?: Fields;
}

export function uploadPage(viewer: Viewer, { nextAt, refusal, typed = {} }: UploadState): string {
  const { rules, test, url } = viewer.site;
  const problem = refusal ?? (nextAt && quotaSpent(nextAt));
  const form = html`<form class="stacked" method="post" action="/submit" enctype="multipart/form-data">
${field('Predictions', `JSON Lines, up to ${rules.maxUploadMb} MB`, html`<input type="file" name="file" required>`)}
${entryFields(typed)}
<label class="check"><input type="checkbox" name="publish" ${typed.publish && html`checked`}> Request publication</label>
<button class="primary">Upload and score</button>
</form>`;
  const rulesList = html`<ul class="rules">
${rules.quotaDays > 0 && html`<li>An account gets one scored submission in ${plural(rules.quotaDays, 'day')}. A rejected file does not count.</li>`}
<li>One file may hold all four views. A page without a line counts as an error.</li>
<li>You get totals for each view, and never the result on a page.</li>
<li>Scores are private unless you request publication, now or later, and a maintainer approves.</li>
<li>A view can be published only with a decision on all ${plural(test.pages, 'page')}.</li>
<li>A newer approved result of the same model name replaces your row.</li>
</ul>
<h3>From a terminal</h3>
<pre>browsesafe submit mine.jsonl --to ${url} --model-name NAME</pre>`;
  return frame(viewer, 'Submit a result', `Signed in as ${viewer.account?.name}`, [
    problem && alert(problem),
    html`<div class="split">
${card('Upload', html`The file that <code>browsesafe predict</code> wrote.`, form)}
${card('The rules', '', rulesList)}</div>`,
  ]);
}
