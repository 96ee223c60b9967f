import { plural } from '../../core/wording.ts';
import { type Html, html } from '../../report/html.ts';
import { table } from '../../report/parts.ts';
import type { Fields } from '../entry.ts';
import { timeText } from '../rules.ts';
import type { RowHolders } from '../store/boards.ts';
import type { Review } from '../store/review.ts';
import type { Paged, Submission } from '../store/submissions.ts';
import { card, frame, notice, pager, prose, type Viewer } from './frame.ts';
import { actionForm, byline, details, reviewForm, rowsText, scoreTable, statusTag } from './submission.ts';

function requestCard(submission: Submission, holders: RowHolders, typed?: Fields): Html {
  return card(submission.modelName, byline(submission), [
    scoreTable(submission.views),
    html`<div class="after">${details(submission)}</div><p class="after">${rowsText(submission, holders)}</p>`,
    reviewForm(submission, typed),
  ]);
}

const decidedBy = ({ reviewer, reviewedAt }: Review): string => `${reviewer} at ${timeText(reviewedAt ?? '')}`;

export function queuePage(
  viewer: Viewer,
  queue: Paged<Submission>,
  holdersOf: (submission: Submission) => RowHolders,
  decisions: readonly Review[],
): string {
  const waiting = queue.total > 0 ? `${plural(queue.total, 'request')} to publish, oldest first` : '';
  const rows = decisions.map((review) => [
    html`<a href="/review/${review.id}"><b>${review.modelName}</b></a><small class="over">${review.account}</small>`,
    statusTag(review.status),
    decidedBy(review),
  ]);
  const columns = ['Model', 'Status', 'Decided by'].map((name) => ({ name, holds: 'text' as const }));
  return frame(viewer, 'Review queue', waiting, [
    queue.rows.map((submission) => requestCard(submission, holdersOf(submission))),
    queue.total === 0 &&
      html`<p class="card empty">No request is waiting. To take a row down, open it from its board.</p>`,
    pager(queue, '/review?'),
    rows.length > 0 && card('Recent decisions', 'Open one to undo it.', table(columns, rows)),
  ]);
}

/** What maintainers have decided about one submission, with the way back. `waiting` counts the queue. */
export function decisionPage(viewer: Viewer, review: Review, holders: RowHolders, waiting: number): string {
  const { modelName, account, status, takenDown, note } = review;
  const { typed } = viewer;
  const left = waiting > 0 ? `${plural(waiting, 'request')} waiting.` : 'No request is waiting.';
  const queueLink = html`<p><a href="/review">Back to the review queue</a> <small>${left}</small></p>`;
  const subject = html`<bdi>${modelName}</bdi> from ${account}`;
  if (status === 'pending') {
    return frame(viewer, 'Review', '', [
      notice(html`${subject} is in the queue`, queueLink),
      requestCard(review, holders, typed),
    ]);
  }
  const outcome = status !== 'declined' ? 'is approved' : takenDown ? 'is off the boards' : 'is declined';
  const undoEffect = takenDown ? 'Publishes it again.' : 'Returns it to the queue.';
  return frame(viewer, 'Review', '', [
    notice(html`${subject} ${outcome}`, [
      html`<p>Decided by ${decidedBy(review)}. ${rowsText(review, holders)}</p>`,
      prose(note),
      actionForm(review, 'undo', 'Undo', undoEffect),
      queueLink,
    ]),
    typed?.note &&
      card('Your note', 'It was not saved.', status === 'approved' ? reviewForm(review, typed) : prose(typed.note)),
  ]);
}
