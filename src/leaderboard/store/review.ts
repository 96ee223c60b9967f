import { type Fields, readSwitch, readText } from '../entry.ts';
import { boardsOf } from '../figures.ts';
import { notFound, Refusal } from '../refusal.ts';
import { RECENT_CHANGES } from '../rules.ts';
import type { Account } from './accounts.ts';
import { assignRows } from './boards.ts';
import type { Database } from './database.ts';
import { findSubmission, forOthers, isOwner, type Status, type Submission, submissionFor } from './submissions.ts';

/** Who may do what to a submission, and from which status. */
const ACTIONS = {
  request: { by: 'owner', from: ['private', 'replaced'], to: 'pending' },
  withdraw: { by: 'owner', from: ['pending', 'approved', 'replaced'], to: 'private' },
  approve: { by: 'maintainer', from: ['pending'], to: 'approved' },
  decline: { by: 'maintainer', from: ['pending', 'approved'], to: 'declined' },
  undo: { by: 'maintainer', from: ['approved', 'declined', 'replaced'], to: 'pending' },
} satisfies Record<string, { by: 'owner' | 'maintainer'; from: Status[]; to: Status }>;

export type Action = keyof typeof ACTIONS;

/** `if_status` is the status that the sender saw. If it has changed since, the action is refused. */
export const ACTION_FIELDS = ['note', 'reference', 'if_status'];

/** A submission whose owner has requested publication, as maintainers see it. */
export interface Review extends Submission {
  /** Null until it is decided. */
  reviewer: string | null;
  reviewedAt: string | null;
  /** It was published when it was declined, so an undo publishes it again. */
  takenDown: boolean;
}

export function requireMaintainer(account: Account): void {
  if (account.maintainer) return;
  throw new Refusal('not_maintainer', 'Only maintainers may do this', "Ask the leaderboard's operator.");
}

export function isMaintainerAction(action: string): boolean {
  return Object.hasOwn(ACTIONS, action) && ACTIONS[action as Action].by === 'maintainer';
}

export function actionsOpenTo(database: Database, { id, status, views }: Submission, viewer?: Account): Action[] {
  if (boardsOf(views).length === 0) return [];
  const is = { owner: isOwner(database, id, viewer), maintainer: viewer?.maintainer };
  return Object.entries(ACTIONS)
    .filter(([, { by, from }]) => is[by] && from.some((each) => each === status))
    .map(([action]) => action as Action);
}

export function findReview(database: Database, id: string): Review | undefined {
  const submission = findSubmission(database, id);
  if (!submission || submission.status === 'private') return undefined;
  const decision = database.first(
    `SELECT name AS reviewer, reviewed_at AS reviewedAt, taken_down AS takenDown
     FROM submissions LEFT JOIN accounts ON accounts.id = reviewed_by WHERE submissions.id = ?`,
    id,
  ) as Omit<Review, keyof Submission>;
  return { ...forOthers(submission), ...decision, note: submission.note, takenDown: Boolean(decision.takenDown) };
}

/** The latest first. */
export function recentDecisions(database: Database): Review[] {
  const sql = `SELECT id FROM submissions WHERE status NOT IN ('private', 'pending') ORDER BY reviewed_at DESC LIMIT ?`;
  return database.all<{ id: string }>(sql, RECENT_CHANGES).flatMap(({ id }) => findReview(database, id) ?? []);
}

/** Changes a submission's status, and the boards with it. Returns the new status. */
export function act(database: Database, account: Account, id: string, action: string, fields: Fields): Status {
  if (!Object.hasOwn(ACTIONS, action)) throw notFound();
  const { by, to } = ACTIONS[action as Action];
  if (by === 'maintainer') requireMaintainer(account);
  const [note, reference] = [readText(fields, 'note'), readSwitch(fields, 'reference')];
  return database.transaction(() => {
    const undone = action === 'undo' ? findReview(database, id) : undefined;
    const submission = undone ?? submissionFor(database, id, account);
    const { status, views } = submission;
    if (by === 'owner' && !isOwner(database, id, account)) throw notFound();
    const isOpen = actionsOpenTo(database, submission, account).includes(action as Action);
    if (!isOpen || (fields.if_status ?? status) !== status) {
      const reason = boardsOf(views).length > 0 ? `it is ${status}` : 'no view has a decision on every page';
      throw new Refusal('wrong_status', `Cannot ${action} this submission: ${reason}`, 'Nothing was changed.');
    }
    const set = (columns: string, ...values: (string | number)[]): unknown =>
      database.all(`UPDATE submissions SET ${columns} WHERE id = ?`, ...values, id);
    const takenDown = action === 'decline' && status === 'approved';
    set('status = ?, taken_down = ?', undone?.takenDown ? 'approved' : to, Number(takenDown));
    if (by === 'maintainer')
      set('reviewed_by = ?, reviewed_at = ?, note = ?', account.id, new Date().toISOString(), note);
    if (action === 'approve') set('reference = ?', Number(reference));
    assignRows(database, id);
    return (findSubmission(database, id) as Submission).status;
  });
}
