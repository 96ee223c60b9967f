import { TEXT_VIEWS, type TextView } from '../../core/detector.ts';
import {
  BOARDS,
  type BoardName,
  boardsOf,
  type FiguresByView,
  MOST_DECIMALS,
  type Rates,
  ratesOn,
} from '../figures.ts';
import { PAGE_SIZE, type Rules } from '../rules.ts';
import { type Database, fromStored } from './database.ts';
import { type Paged, type Submission, selectSubmissions } from './submissions.ts';

export interface BoardRow extends Omit<Submission, 'sha256' | 'status' | 'note' | 'views'>, Rates {
  /** Among all rows, hidden ones included. Equal scores share one. */
  rank: number;
  /** A baseline that the maintainers chose, which takes no place of the community's. */
  reference: boolean;
  /** On the average's board. */
  f1ByView?: Record<TextView, number | null>;
}

export interface Board extends Paged<BoardRow> {
  view: BoardName;
  /** Rows that only `all` shows. */
  hidden: number;
}

interface Place {
  number: number;
  f1: number;
  reference: number;
}

const PLACES = 'SELECT number, f1, reference FROM board_rows WHERE board = ?';
/** On a tie the earlier submission comes first. */
const BEST_FIRST = 'ORDER BY f1 DESC, number';

export function readBoard(database: Database, view: BoardName, rules: Rules, all: boolean, page: number): Board {
  const best = (reference: number, most: number): Place[] =>
    database.all(`${PLACES} AND reference = ? AND f1 >= ? ${BEST_FIRST} LIMIT ?`, view, reference, rules.minF1, most);
  const shown = [...best(0, rules.top), ...best(1, PAGE_SIZE)].sort((a, b) => b.f1 - a.f1 || a.number - b.number);
  const skipped = (page - 1) * PAGE_SIZE;
  const places = all
    ? database.all<Place>(`${PLACES} ${BEST_FIRST} LIMIT ${PAGE_SIZE} OFFSET ?`, view, skipped)
    : shown;

  // Each count starts where the one before it ended, so that a late page costs one pass over the index.
  let [rank, above] = [1, Number.MAX_VALUE];
  const rows = places.map(({ number, f1, reference }): BoardRow => {
    rank += database.number('SELECT count(*) FROM board_rows WHERE board = ? AND f1 > ? AND f1 <= ?', view, f1, above);
    above = f1;
    const [submission] = selectSubmissions(database, 'WHERE number = ?', number);
    const { views, sha256: _sha256, status: _status, note: _note, ...entry } = submission as Submission;
    const f1ByView = Object.fromEntries(TEXT_VIEWS.map((each) => [each, views[each]?.f1Valid]));
    return {
      rank,
      ...entry,
      reference: Boolean(reference),
      ...(ratesOn(view, views) as Rates),
      ...(view === 'average' && { f1ByView: f1ByView as BoardRow['f1ByView'] }),
    };
  });
  const total = database.number('SELECT count(*) FROM board_rows WHERE board = ?', view);
  return { view, rows, page: all ? page : 1, total, hidden: total - shown.length };
}

/** The numbers of the submissions that share an account and a model name with one id, itself included. */
const SAME_NAME = `SELECT other.number FROM submissions AS own JOIN submissions AS other USING (account_id, name_key)
                   WHERE own.id = ?`;

/** Gives each board's row for this submission's account and name to the newest approved one that can be on it. */
export function assignRows(database: Database, id: string): void {
  database.all(`DELETE FROM board_rows WHERE number IN (${SAME_NAME})`, id);
  // The plus keeps SQLite from searching by status, which would read every approved submission.
  const approved = database
    .all<{ number: number; views: string; reference: number }>(
      `SELECT number, views, reference FROM submissions
       WHERE number IN (${SAME_NAME}) AND +status = 'approved' ORDER BY number DESC`,
      id,
    )
    .map((row) => ({ ...row, views: fromStored<FiguresByView>(row.views) }));
  for (const board of BOARDS) {
    const newest = approved.find(({ views }) => ratesOn(board, views));
    if (!newest) continue;
    const sql = `INSERT INTO board_rows VALUES (?, ?, round(?, ${MOST_DECIMALS + 2}), ?)`;
    database.all(sql, newest.number, board, ratesOn(board, newest.views)?.f1Valid ?? 0, newest.reference);
  }
}

/** The boards that a submission can be on, by which submission of its account and name has the row there. */
export type RowHolders = Record<'nobody' | 'itself' | 'older' | 'newer', BoardName[]>;

export function rowHolders(database: Database, { id, views }: Submission): RowHolders {
  const own = database.number('SELECT number FROM submissions WHERE id = ?', id);
  const rows = database.all<{ board: BoardName; number: number }>(
    `SELECT board, number FROM board_rows WHERE number IN (${SAME_NAME})`,
    id,
  );
  const holders: RowHolders = { nobody: [], itself: [], older: [], newer: [] };
  for (const board of boardsOf(views)) {
    const held = rows.find((row) => row.board === board)?.number;
    holders[held === undefined ? 'nobody' : held === own ? 'itself' : held < own ? 'older' : 'newer'].push(board);
  }
  return holders;
}

/** So that the front page is not empty while any board has a row. */
export function firstFilledBoard(database: Database): BoardName {
  return BOARDS.find((board) => database.first(`${PLACES} LIMIT 1`, board)) ?? 'average';
}
