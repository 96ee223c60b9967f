import { VIEWS } from '../../core/detector.ts';
import { clip, percent, plural } from '../../core/wording.ts';
import { type Content, html } from '../../report/html.ts';
import { type Column, table } from '../../report/parts.ts';
import type { ViewFigures } from '../figures.ts';
import { timeText, waitEndText } from '../rules.ts';
import { HUB_PREFIX } from '../store/accounts.ts';
import type { Paged, Submission } from '../store/submissions.ts';
import { buttonForm, field, formAddress } from './forms.ts';
import { BOARD_LABELS, card, frame, notice, pager, type Viewer } from './frame.ts';
import { statusTag } from './submission.ts';

export function signInPage(viewer: Viewer): string {
  const { hub, rules } = viewer.site;
  const age = rules.minAccountDays > 0 && `The account must be at least ${plural(rules.minAccountDays, 'day')} old. `;
  const withHub = card(
    'With Hugging Face',
    [age, 'Only its id and user name are kept.'],
    html`<a class="primary" href="/sign-in/hugging-face">Sign in with Hugging Face</a>`,
  );
  const withToken = card(
    'With a token',
    "One that this leaderboard's operator gave you.",
    html`<form class="stacked" method="post" action="/sign-in">
${field('Token', '', html`<input type="password" name="token" placeholder="bsl_…" autocomplete="off" required>`)}
<button ${!hub && html`class="primary"`}>Sign in with the token</button></form>`,
  );
  return frame(
    viewer,
    'Sign in',
    'Anyone may read the boards. Submitting takes an account.',
    html`<div class="split">${hub && withHub}${withToken}</div>`,
  );
}

function f1Cell(figures: ViewFigures | undefined): Content {
  if (!figures) return false;
  return html`${percent(figures.f1Valid)} ${!figures.publishable && html`<small class="over">on ${percent(figures.coverage)} of pages</small>`}`;
}

export function minePage(viewer: Viewer, mine: Paged<Submission>, nextAt: string | null, tokenMadeAt?: string): string {
  const columns: Column[] = [
    'Model',
    { name: 'Status', holds: 'text' },
    ...VIEWS.map((view) => `${BOARD_LABELS[view]} F1`),
    'Test',
  ];
  const rows = mine.rows.map(({ id, modelName, submittedAt, status, note, views, testVersion }) => [
    html`<a href="/submissions/${id}"><b>${modelName}</b></a><small class="over">${timeText(submittedAt)}</small>`,
    [statusTag(status), status === 'declined' && note && html`<small class="over">${clip(note, 80)}</small>`],
    ...VIEWS.map((view) => f1Cell(views[view])),
    testVersion ?? 'n/a',
  ]);
  const quota = nextAt
    ? `You may submit again at ${waitEndText(nextAt)}.`
    : html`You may <a href="/submit">submit now</a>.`;
  const ownToken = viewer.account?.name.startsWith(HUB_PREFIX);
  const makeToken = buttonForm(
    formAddress('/token', { replaces: tokenMadeAt ?? 'none' }),
    tokenMadeAt ? 'Replace the token' : 'Make a token',
  );
  const aboutToken = [
    'A token lets the command and the API act as you.',
    tokenMadeAt && ` Yours was made at ${timeText(tokenMadeAt)}, and stops working if you replace it.`,
  ];
  const buttons = html`<div class="controls">${ownToken && makeToken}${buttonForm('/sign-out', 'Sign out')}</div>`;
  return frame(viewer, 'My submissions', `Signed in as ${viewer.account?.name}`, [
    card('Results', quota, [
      mine.total > 0 ? table(columns, rows) : html`<p class="empty">You have submitted nothing yet.</p>`,
      pager(mine, '/submissions?'),
    ]),
    card('Account', ownToken && aboutToken, buttons),
  ]);
}

export function tokenPage(viewer: Viewer, token: string): string {
  const commands = html`<pre>export BROWSESAFE_LEADERBOARD_TOKEN=${token}
browsesafe submit mine.jsonl --to ${viewer.site.url} --model-name NAME</pre>`;
  const intro = 'Only its hash is stored, so it cannot be shown again. Whoever has it can act as you here.';
  return frame(
    viewer,
    'Your token',
    `Signed in as ${viewer.account?.name}`,
    notice('Copy it now', [html`<p>${intro}</p>`, commands]),
  );
}

export function tokenKeptPage(viewer: Viewer, madeAt: string): string {
  const body = html`<p>It was made at ${timeText(madeAt)}, and cannot be shown again. If you have lost it, replace it
under <a href="/submissions">My submissions</a>.</p>`;
  return frame(viewer, 'Your token', `Signed in as ${viewer.account?.name}`, notice('Your token still works', body));
}
