import { TEXT_VIEWS, type TextView } from '../../core/detector.ts';
import { BOARDS, type BoardName, type Rates, ratesOn } from '../figures.ts';
import { PAGE_SIZE, type Rules } from '../rules.ts';
import type { Database } from './database.ts';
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

/** So that the front page is not empty while any board has a row. */
export function firstFilledBoard(database: Database): BoardName {
  return BOARDS.find((board) => database.first(`${PLACES} LIMIT 1`, board)) ?? 'average';
}
