import { plural } from '../../core/wording.ts';
import { html } from '../../report/html.ts';
import { quotaSpent } from '../refusal.ts';
import { entryForm, fileField } from './forms.ts';
import { card, frame, type Viewer } from './frame.ts';

/** `nextAt` is when the account may next submit, if not now. */
export function uploadPage(viewer: Viewer, nextAt: string | null = null): string {
  const { site, account, typed } = viewer;
  const { rules, test, url } = site;
  const controls = [
    html`<label class="check"><input type="checkbox" name="publish" ${typed?.publish && html`checked`}> Request publication</label>`,
    fileField(viewer, 'file', 'Predictions', `JSON Lines, up to ${rules.maxUploadMb} MB`),
  ];
  const form = entryForm(viewer, '/submit', controls, 'Upload and score');
  const rulesList = html`<ul class="rules">
${rules.quotaDays > 0 && html`<li>An account gets one scored submission in ${plural(rules.quotaDays, 'day')}. A rejected file does not count.</li>`}
<li>One file may hold all four views. A page without a line counts as an error.</li>
<li>You get totals for each view, and never the result on a page.</li>
<li>Scores are private unless you request publication, now or later, and a maintainer approves.</li>
<li>A view can be published only with a decision on all ${plural(test.pages, 'page')}.</li>
<li>A newer approved result of the same model name replaces your row on each board that it is on.</li>
</ul>
<h3>From a terminal</h3>
<pre>browsesafe submit mine.jsonl --to ${url} --model-name NAME</pre>`;
  return frame(
    nextAt ? { ...viewer, refusal: quotaSpent(nextAt) } : viewer,
    'Submit a result',
    account && `Signed in as ${account.name}`,
    html`<div class="split">
${card('Upload', html`The file that <code>browsesafe predict</code> wrote.`, form)}
${card('The rules', '', rulesList)}</div>`,
  );
}
