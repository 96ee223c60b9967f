import { type Fields, readSwitch, readText } from '../entry.ts';
import { BOARDS, publishableViews, ratesOn } from '../figures.ts';
import { notFound, Refusal } from '../refusal.ts';
import type { Account } from './accounts.ts';
import type { Database } from './database.ts';
import { isOwner, type Status, type Submission, submissionFor } from './submissions.ts';

/** Who may do what to a submission, and from which status. */
const ACTIONS = {
  request: { by: 'owner', from: ['private'], to: 'pending' },
  withdraw: { by: 'owner', from: ['pending', 'approved'], to: 'private' },
  approve: { by: 'maintainer', from: ['pending'], to: 'approved' },
  decline: { by: 'maintainer', from: ['pending', 'approved'], to: 'declined' },
} satisfies Record<string, { by: 'owner' | 'maintainer'; from: Status[]; to: Status }>;

export type Action = keyof typeof ACTIONS;

export const ACTION_FIELDS = ['note', 'reference'];

export function requireMaintainer(account: Account): void {
  if (account.maintainer) return;
  throw new Refusal('not_maintainer', 'Only maintainers may do this', "Ask the leaderboard's operator.");
}

export function actionsOpenTo(database: Database, { id, status, views }: Submission, viewer?: Account): Action[] {
  if (Object.keys(publishableViews(views)).length === 0) return [];
  const is = { owner: isOwner(database, id, viewer), maintainer: viewer?.maintainer };
  return Object.entries(ACTIONS)
    .filter(([, { by, from }]) => is[by] && from.some((each) => each === status))
    .map(([action]) => action as Action);
}

/** Changes a submission's status, and the boards with it. Returns the new status. */
export function act(database: Database, account: Account, id: string, action: string, fields: Fields): Status {
  if (!Object.hasOwn(ACTIONS, action)) throw notFound();
  const { by, to } = ACTIONS[action as Action];
  if (by === 'maintainer') requireMaintainer(account);
  const [note, reference] = [readText(fields, 'note'), readSwitch(fields, 'reference')];
  return database.transaction(() => {
    const submission = submissionFor(database, id, account);
    if (by === 'owner' && !isOwner(database, id, account)) throw notFound();
    if (!actionsOpenTo(database, submission, account).includes(action as Action)) {
      const complete = Object.keys(publishableViews(submission.views)).length > 0;
      const reason = complete ? `it is ${submission.status}` : 'no view has a decision on every page';
      throw new Refusal(
        'wrong_status',
        `Cannot ${action} this submission: ${reason}`,
        'Open it again to see its state.',
      );
    }
    if (by === 'maintainer') {
      const sql = 'UPDATE submissions SET reviewed_by = ?, reviewed_at = ?, note = ? WHERE id = ?';
      database.all(sql, account.id, new Date().toISOString(), note, id);
    }
    return to === 'approved' ? publish(database, submission, reference) : setStatus(database, id, to);
  });
}

function setStatus(database: Database, id: string, status: Status): Status {
  database.all('UPDATE submissions SET status = ? WHERE id = ?', status, id);
  database.all('DELETE FROM board_rows WHERE number = (SELECT number FROM submissions WHERE id = ?)', id);
  return status;
}

/** The newer submission keeps the row, in whichever order the two are approved. */
function publish(database: Database, { id, views }: Submission, reference: boolean): Status {
  const rival = database.first<{ id: string; newer: number }>(
    `SELECT rival.id, rival.number > own.number AS newer
     FROM submissions AS own JOIN submissions AS rival USING (account_id, name_key)
     WHERE own.id = ? AND rival.status = 'approved'`,
    id,
  );
  if (rival?.newer) return setStatus(database, id, 'replaced');
  if (rival) setStatus(database, rival.id, 'replaced');
  setStatus(database, id, 'approved');
  for (const board of BOARDS) {
    const rates = ratesOn(board, views);
    const sql = 'INSERT INTO board_rows SELECT number, ?, ?, ? FROM submissions WHERE id = ?';
    if (rates) database.all(sql, board, rates.f1Valid ?? 0, Number(reference), id);
  }
  return 'approved';
}
