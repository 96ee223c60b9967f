import { VIEWS } from '../../core/detector.ts';
import { percent, plural } from '../../core/wording.ts';
import { type Content, html } from '../../report/html.ts';
import { type Column, table } from '../../report/parts.ts';
import type { ViewFigures } from '../figures.ts';
import type { Refusal } from '../refusal.ts';
import { timeText, waitEndText } from '../rules.ts';
import { HUB_PREFIX } from '../store/accounts.ts';
import type { Paged, Submission } from '../store/submissions.ts';
import { alert, BOARD_LABELS, card, field, frame, pager, type Viewer } from './frame.ts';
import { statusTag } from './submission.ts';

export function signInPage(viewer: Viewer, refusal?: Refusal): string {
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
  return frame(viewer, 'Sign in', 'Anyone may read the boards. Submitting takes an account.', [
    refusal && alert(refusal),
    html`<div class="split">${hub && withHub}${withToken}</div>`,
  ]);
}

function f1Cell(figures: ViewFigures | undefined): Content {
  if (!figures) return false;
  return html`${percent(figures.f1Valid)} ${!figures.publishable && html`<small class="over">on ${percent(figures.coverage)} of pages</small>`}`;
}

export function minePage(viewer: Viewer, mine: Paged<Submission>, nextAt: string | null): string {
  const columns: Column[] = [
    'Model',
    { name: 'Status', holds: 'text' },
    ...VIEWS.map((view) => `${BOARD_LABELS[view]} F1`),
    'Test',
  ];
  const rows = mine.rows.map(({ id, modelName, submittedAt, status, views, testVersion }) => [
    html`<a href="/submissions/${id}"><b>${modelName}</b></a><small class="over">${timeText(submittedAt)}</small>`,
    statusTag(status),
    ...VIEWS.map((view) => f1Cell(views[view])),
    testVersion ?? 'n/a',
  ]);
  const quota = nextAt
    ? `You may submit again at ${waitEndText(nextAt)}.`
    : html`You may <a href="/submit">submit now</a>.`;
  const ownToken = viewer.account?.name.startsWith(HUB_PREFIX);
  const buttons = html`<div class="controls">
${ownToken && html`<form method="post" action="/token"><button>Make a token</button></form>`}
<form method="post" action="/sign-out"><button>Sign out</button></form></div>`;
  return frame(viewer, 'My submissions', `Signed in as ${viewer.account?.name}`, [
    card('Results', quota, [
      mine.total > 0 ? table(columns, rows) : html`<p class="empty">You have submitted nothing yet.</p>`,
      pager(mine, '/submissions?'),
    ]),
    card(
      'Account',
      ownToken && 'A token lets the command and the API act as you. Making one ends the one before.',
      buttons,
    ),
  ]);
}

export function tokenPage(viewer: Viewer, token: string): string {
  const commands = html`<pre>export BROWSESAFE_LEADERBOARD_TOKEN=${token}
browsesafe submit mine.jsonl --to ${viewer.site.url} --model-name NAME</pre>`;
  const intro = 'Only its hash is stored, so it cannot be shown again. Whoever has it can act as you here.';
  return frame(viewer, 'Your token', `Signed in as ${viewer.account?.name}`, card('Copy it now', intro, commands));
}
