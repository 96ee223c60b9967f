import { randomBytes } from 'node:crypto';
import { type Entry, nameKey } from '../entry.ts';
import { boardsOf, type FiguresByView, publishableViews } from '../figures.ts';
import { notFound, quotaSpent } from '../refusal.ts';
import { DAY_MS, PAGE_SIZE } from '../rules.ts';
import type { Account } from './accounts.ts';
import { type Database, fromStored, toStored } from './database.ts';

/** Only `approved` is public. `replaced` was approved, but newer ones of its account and name took all its rows. */
export type Status = 'private' | 'pending' | 'approved' | 'declined' | 'replaced';

export interface Scored extends Entry {
  publish: boolean;
  testVersion: string | null;
  /** Of the uploaded file, which is not kept. */
  sha256: string;
  views: FiguresByView;
}

export interface Submission extends Omit<Scored, 'publish'> {
  id: string;
  account: string;
  submittedAt: string;
  status: Status;
  /** From the maintainer who reviewed it, to its owner. */
  note: string;
}

export interface Paged<Row> {
  rows: Row[];
  /** Counted from 1. */
  page: number;
  /** Rows on all pages. */
  total: number;
}

/** Random, so that an id tells nothing of how many submissions there are. */
export function newId(): string {
  return randomBytes(8).toString('hex');
}

/**
 * A replaced submission is stored as `approved`, so that it gets its rows back if the newer one leaves. One stored as
 * `replaced` comes from a database of version 2, whose owners were told that it would stay private.
 */
const STATUS = `iif(status = 'approved' AND NOT EXISTS (SELECT 1 FROM board_rows WHERE number = submissions.number),
                    'replaced', status)`;

/** `rest` is SQL, from WHERE on. */
export function selectSubmissions(database: Database, rest: string, ...values: (string | number)[]): Submission[] {
  const rows = database.all<Omit<Submission, 'views'> & { views: string }>(
    `SELECT submissions.id, name AS account, model_name AS modelName, organisation, link, description,
            submitted_at AS submittedAt, test_version AS testVersion, sha256, ${STATUS} AS status, note, views
     FROM submissions JOIN accounts ON accounts.id = account_id ${rest}`,
    ...values,
  );
  return rows.map((row) => ({ ...row, views: fromStored<FiguresByView>(row.views) }));
}

/** Null if the account may submit now. */
export function nextSubmissionAt(database: Database, account: Account, quotaDays: number): string | null {
  const last = database.first<{ at: string }>(
    'SELECT submitted_at AS at FROM submissions WHERE account_id = ? ORDER BY number DESC LIMIT 1',
    account.id,
  );
  const next = last && quotaDays > 0 ? Date.parse(last.at) + quotaDays * DAY_MS : 0;
  return next > Date.now() ? new Date(next).toISOString() : null;
}

export function checkQuota(database: Database, account: Account, quotaDays: number): void {
  const nextAt = nextSubmissionAt(database, account, quotaDays);
  if (nextAt) throw quotaSpent(nextAt);
}

/** The stored result is what spends the quota, so neither can happen without the other. */
export function addSubmission(database: Database, account: Account, scored: Scored, quotaDays: number): Submission {
  const { modelName, organisation, link, description, testVersion, sha256, views, publish } = scored;
  const id = newId();
  const status = publish && boardsOf(views).length > 0 ? 'pending' : 'private';
  return database.transaction(() => {
    checkQuota(database, account, quotaDays);
    database.all(
      `INSERT INTO submissions (id, account_id, submitted_at, model_name, name_key, organisation, link, description,
                                test_version, sha256, views, status) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[id, account.id, new Date().toISOString(), modelName, nameKey(modelName), organisation, link, description],
      ...[testVersion, sha256, toStored(views), status],
    );
    return submissionFor(database, id, account);
  });
}

export function findSubmission(database: Database, id: string): Submission | undefined {
  return selectSubmissions(database, 'WHERE submissions.id = ?', id)[0];
}

/** All that anyone but its owner ever sees of a submission. */
export function forOthers(submission: Submission): Submission {
  return { ...submission, views: publishableViews(submission.views), note: '' };
}

export function isOwner(database: Database, id: string, viewer: Account | undefined): boolean {
  return Boolean(viewer && database.first('SELECT 1 FROM submissions WHERE id = ? AND account_id = ?', id, viewer.id));
}

/** Others see a published submission, and maintainers one under review. The rest look as if they did not exist. */
export function submissionFor(database: Database, id: string, viewer: Account | undefined): Submission {
  const found = findSubmission(database, id);
  if (found && isOwner(database, id, viewer)) return found;
  if (found?.status === 'approved' || (found?.status === 'pending' && viewer?.maintainer)) return forOthers(found);
  throw notFound();
}

function pageOf(
  database: Database,
  where: string,
  value: string | number,
  order: string,
  page: number,
): Paged<Submission> {
  const rest = `WHERE ${where} ORDER BY number ${order} LIMIT ${PAGE_SIZE} OFFSET ?`;
  return {
    rows: selectSubmissions(database, rest, value, (page - 1) * PAGE_SIZE),
    page,
    total: database.number(`SELECT count(*) FROM submissions WHERE ${where}`, value),
  };
}

/** Newest first. */
export function submissionsOf(database: Database, account: Account, page: number): Paged<Submission> {
  return pageOf(database, 'account_id = ?', account.id, 'DESC', page);
}

/** Oldest first. */
export function reviewQueue(database: Database, page: number): Paged<Submission> {
  const queue = pageOf(database, 'status = ?', 'pending', 'ASC', page);
  return { ...queue, rows: queue.rows.map(forOthers) };
}
