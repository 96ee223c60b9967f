import type { View } from '../../core/detector.ts';
import { percent, plural } from '../../core/wording.ts';
import { type Content, type Html, html } from '../../report/html.ts';
import { facts, table, tag, warningList } from '../../report/parts.ts';
import { FIELD_LIMITS } from '../entry.ts';
import { type BoardName, type FiguresByView, gapsOf, RATE_NAMES, type Rates, ratesOn } from '../figures.ts';
import { timeText } from '../rules.ts';
import type { Action } from '../store/review.ts';
import type { Paged, Status, Submission } from '../store/submissions.ts';
import { BOARD_LABELS, card, frame, outsideLink, pager, type Viewer } from './frame.ts';

const STATUSES: Record<Status, { label: string; tone?: 'good' | 'bad'; meaning: string }> = {
  private: { label: 'Private', meaning: 'Only you can see these scores.' },
  pending: { label: 'Awaiting review', meaning: 'The maintainers can see the views that can be published.' },
  approved: {
    label: 'Published',
    tone: 'good',
    meaning: 'Anyone can see the views that have a decision on every page.',
  },
  declined: { label: 'Declined', tone: 'bad', meaning: 'A maintainer declined to publish it. Only you can see it.' },
  replaced: { label: 'Replaced', meaning: 'A newer result of the same name took its row. Only you can see it.' },
};

export function statusTag(status: Status): Html {
  return tag(STATUSES[status].label, STATUSES[status].tone);
}

function scoreTable(views: FiguresByView): Html {
  const average = ratesOn('average', views);
  const rows = [...Object.entries(views), ...(average ? [['average', average]] : [])] as [BoardName, Rates][];
  const names = Object.keys(RATE_NAMES) as (keyof Rates)[];
  return table(
    ['View', ...Object.values(RATE_NAMES)],
    rows.map(([view, rates]) => [
      html`${BOARD_LABELS[view]} ${views[view as View]?.publishable === false && tag('incomplete', 'bad')}`,
      ...names.map((name) => (name === 'f1Valid' ? html`<b>${percent(rates[name])}</b>` : percent(rates[name]))),
    ]),
  );
}

function details({ organisation, link, description, testVersion, sha256, note }: Submission): Html {
  const prose = (text: string): Content => text && html`<span class="prose">${text}</span>`;
  return facts({
    Organisation: organisation,
    Link: outsideLink(link, link),
    Description: prose(description),
    'Test version': testVersion ?? 'n/a',
    'File SHA-256': html`<code>${sha256}</code>`,
    'Review note': prose(note),
  });
}

function actionForms({ id, status }: Submission, actions: readonly Action[]): Content {
  const may = (action: Action): boolean => actions.includes(action);
  const address = (action: Action): string => `/submissions/${id}/${action}`;
  const ownerForm = (action: Action, label: string): Content =>
    may(action) &&
    html`<form class="controls after" method="post" action="${address(action)}"><button>${label}</button></form>`;
  // Enter in the note presses a form's first button, so that one does nothing.
  const review = html`<form class="controls after" method="post" action="${address('decline')}"><button disabled hidden></button>
<label class="grow">Note to its owner <input name="note" maxlength="${FIELD_LIMITS.note}"></label>
${may('approve') && html`<label><input type="checkbox" name="reference"> As a reference row</label><button class="primary" formaction="${address('approve')}">Approve</button>`}
<button>${status === 'approved' ? 'Take off the boards' : 'Decline'}</button></form>`;
  return [
    ownerForm('request', 'Request publication'),
    ownerForm('withdraw', status === 'approved' ? 'Make it private' : 'Withdraw the request'),
    may('decline') && review,
  ];
}

const byline = ({ account, submittedAt }: Submission): string => `Submitted by ${account} at ${timeText(submittedAt)}`;

export function submissionPage(viewer: Viewer, submission: Submission, actions: readonly Action[]): string {
  const { modelName, status, views } = submission;
  return frame(viewer, modelName, byline(submission), [
    card(html`Scores ${statusTag(status)}`, STATUSES[status].meaning, [
      warningList(gapsOf(views)),
      scoreTable(views),
      actionForms(submission, actions),
    ]),
    card('Details', '', details(submission)),
  ]);
}

export function reviewPage(viewer: Viewer, queue: Paged<Submission>): string {
  const cards = queue.rows.map((submission) =>
    card(submission.modelName, byline(submission), [
      scoreTable(submission.views),
      html`<div class="after">${details(submission)}</div>`,
      actionForms(submission, ['approve', 'decline']),
    ]),
  );
  const waiting = queue.total > 0 ? `${plural(queue.total, 'request')} to publish, oldest first` : '';
  return frame(viewer, 'Review queue', waiting, [
    cards,
    queue.total === 0 &&
      html`<p class="card empty">No request is waiting. To take a row down, open it from its board.</p>`,
    pager(queue, '/review?'),
  ]);
}
