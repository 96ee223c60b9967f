import type { View } from '../../core/detector.ts';
import { listOf, percent } from '../../core/wording.ts';
import { type Html, html } from '../../report/html.ts';
import { facts, table, tag, warningList } from '../../report/parts.ts';
import { FIELD_LIMITS, type Fields } from '../entry.ts';
import { type BoardName, type FiguresByView, gapsOf, RATE_NAMES, type Rates, ratesOn } from '../figures.ts';
import { timeText } from '../rules.ts';
import type { RowHolders } from '../store/boards.ts';
import type { Action } from '../store/review.ts';
import type { Status, Submission } from '../store/submissions.ts';
import { buttonForm, formAddress } from './forms.ts';
import { BOARD_LABELS, card, frame, notice, outsideLink, prose, type Viewer } from './frame.ts';

/** `meaning` is for the owner. */
const STATUSES: Record<Status, { label: string; tone?: 'good' | 'bad'; meaning: string }> = {
  private: { label: 'Private', meaning: 'Only you can see these scores.' },
  pending: { label: 'Awaiting review', meaning: 'The maintainers can see the views that can be published.' },
  approved: {
    label: 'Published',
    tone: 'good',
    meaning: 'Anyone can see the views that have a decision on every page.',
  },
  declined: {
    label: 'Declined',
    tone: 'bad',
    meaning: 'A maintainer declined to publish it. Only you can see its scores.',
  },
  replaced: {
    label: 'Replaced',
    meaning: 'A newer result of the same name took its rows. It may return if that one leaves the boards.',
  },
};

export function statusTag(status: Status): Html {
  return tag(STATUSES[status].label, STATUSES[status].tone);
}

export function scoreTable(views: FiguresByView): Html {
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

export function details({ organisation, link, description, testVersion, sha256 }: Submission): Html {
  return facts({
    Organisation: organisation,
    Link: outsideLink(link, link),
    Description: description && html`<span class="prose">${description}</span>`,
    'Test version': testVersion ?? 'n/a',
    'File SHA-256': html`<code>${sha256}</code>`,
  });
}

export const byline = ({ account, submittedAt }: Submission): string =>
  `Submitted by ${account} at ${timeText(submittedAt)}`;

/** Which boards it is on, or would be if approved. */
export function rowsText({ status }: Submission, { nobody, itself, older, newer }: RowHolders): string {
  const on = (start: string, boards: BoardName[]): string[] =>
    boards.length > 0 ? [`${start}: ${listOf(boards.map((board) => BOARD_LABELS[board]))}.`] : [];
  if (status === 'private' || status === 'declined') return '';
  return [
    ...on('It is on these boards', itself),
    ...on('Approval adds a row to', status === 'pending' ? nobody : []),
    ...on('Approval replaces the row of this name on', status === 'pending' ? older : []),
    ...on('A newer result of this name has the row on', newer),
  ].join(' ');
}

function statusField({ status }: Submission): Html {
  return html`<input type="hidden" name="if_status" value="${status}">`;
}

export function actionForm(submission: Submission, action: Action, label: string, effect?: string | false): Html {
  const more = [statusField(submission), effect && html`<small>${effect}</small>`];
  return buttonForm(formAddress(`/submissions/${submission.id}/${action}`), label, more);
}

/** For a request or a published submission. */
export function reviewForm(submission: Submission, typed: Fields = {}): Html {
  const address = (action: Action): string => formAddress(`/submissions/${submission.id}/${action}`);
  const isRequest = submission.status === 'pending';
  const approve = html`<label><input type="checkbox" name="reference" ${typed.reference && html`checked`}> As a reference row</label>
<button class="primary" formaction="${address('approve')}">Approve</button>`;
  // Enter in the note presses a form's first button, so that one does nothing.
  return html`<form class="controls after" method="post" action="${address('decline')}"><button disabled hidden></button>
<label class="grow">Note to its owner <input name="note" maxlength="${FIELD_LIMITS.note}" value="${typed.note}"></label>
${statusField(submission)}${isRequest && approve}<button>${isRequest ? 'Decline' : 'Take off the boards'}</button></form>`;
}

interface SubmissionState {
  isOwn: boolean;
  actions: readonly Action[];
  holders: RowHolders;
}

function ownerNotice(submission: Submission, { actions, holders }: SubmissionState): Html {
  const { status, note } = submission;
  const wouldGetRow = status === 'private' || holders.nobody.length + holders.older.length > 0;
  const withdraw = status === 'pending' ? 'Withdraw the request' : 'Make it private';
  const effect = status === 'approved' && 'Any earlier result that it replaced gets its rows back.';
  return notice(STATUSES[status].label, [
    prose(note || (status === 'declined' ? 'The maintainer gave no reason.' : '')),
    html`<p>${STATUSES[status].meaning} ${rowsText(submission, holders)}</p>`,
    actions.includes('request') && wouldGetRow && actionForm(submission, 'request', 'Request publication'),
    actions.includes('withdraw') && actionForm(submission, 'withdraw', withdraw, effect),
  ]);
}

export function submissionPage(viewer: Viewer, submission: Submission, state: SubmissionState): string {
  const { modelName, status, views } = submission;
  const { isOwn, actions, holders } = state;
  return frame(viewer, modelName, byline(submission), [
    isOwn && ownerNotice(submission, state),
    card(html`Scores ${!isOwn && statusTag(status)}`, !isOwn && rowsText(submission, holders), [
      warningList(gapsOf(views)),
      scoreTable(views),
      actions.includes('decline') && reviewForm(submission),
    ]),
    card('Details', '', details(submission)),
  ]);
}
