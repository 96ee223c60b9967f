/** A database of version N has had the first N. One that has been released is never edited: add another. */
export const MIGRATIONS = [
  `CREATE TABLE accounts (
     id INTEGER PRIMARY KEY,
     name TEXT NOT NULL UNIQUE COLLATE NOCASE,
     subject TEXT UNIQUE,
     maintainer INTEGER NOT NULL DEFAULT 0
   ) STRICT;

   CREATE TABLE credentials (
     sha256 TEXT PRIMARY KEY,
     account_id INTEGER NOT NULL REFERENCES accounts,
     kind TEXT NOT NULL CHECK (kind IN ('token', 'session')),
     created_at TEXT NOT NULL
   ) STRICT;
   CREATE INDEX credentials_by_account ON credentials (account_id, kind);

   CREATE TABLE submissions (
     number INTEGER PRIMARY KEY,
     id TEXT NOT NULL UNIQUE,
     account_id INTEGER NOT NULL REFERENCES accounts,
     submitted_at TEXT NOT NULL,
     model_name TEXT NOT NULL,
     name_key TEXT NOT NULL,
     organisation TEXT NOT NULL,
     link TEXT NOT NULL,
     description TEXT NOT NULL,
     test_version TEXT,
     sha256 TEXT NOT NULL,
     views TEXT NOT NULL,
     status TEXT NOT NULL CHECK (status IN ('private', 'pending', 'approved', 'declined', 'replaced')),
     reviewed_by INTEGER REFERENCES accounts,
     reviewed_at TEXT,
     note TEXT NOT NULL DEFAULT ''
   ) STRICT;
   CREATE INDEX submissions_by_account ON submissions (account_id, number);
   CREATE INDEX submissions_by_status ON submissions (status, number);
   CREATE UNIQUE INDEX one_row_a_model ON submissions (account_id, name_key) WHERE status = 'approved';

   CREATE TABLE board_rows (
     number INTEGER NOT NULL REFERENCES submissions,
     board TEXT NOT NULL,
     f1 REAL NOT NULL,
     reference INTEGER NOT NULL,
     PRIMARY KEY (number, board)
   ) STRICT;
   CREATE INDEX board_order ON board_rows (board, f1 DESC, number);
   CREATE INDEX board_order_by_kind ON board_rows (board, reference, f1 DESC, number);`,

  `CREATE TABLE adaptive_results (
     id TEXT PRIMARY KEY,
     added_by INTEGER NOT NULL REFERENCES accounts,
     added_at TEXT NOT NULL,
     name_key TEXT NOT NULL,
     entry TEXT NOT NULL,
     terms TEXT NOT NULL,
     figures TEXT NOT NULL,
     UNIQUE (terms, name_key)
   ) STRICT;`,

  `DROP INDEX one_row_a_model;
   CREATE INDEX submissions_by_name ON submissions (account_id, name_key);
   CREATE INDEX submissions_by_review ON submissions (reviewed_at);
   ALTER TABLE submissions ADD COLUMN reference INTEGER NOT NULL DEFAULT 0;
   ALTER TABLE submissions ADD COLUMN taken_down INTEGER NOT NULL DEFAULT 0;
   UPDATE submissions SET reference = 1 WHERE number IN (SELECT number FROM board_rows WHERE reference);
   UPDATE board_rows SET f1 = round(f1, 12);

   ALTER TABLE adaptive_results RENAME TO earlier_results;
   CREATE TABLE adaptive_results (
     id TEXT PRIMARY KEY,
     added_by INTEGER NOT NULL REFERENCES accounts,
     added_at TEXT NOT NULL,
     name_key TEXT NOT NULL,
     entry TEXT NOT NULL,
     terms TEXT NOT NULL,
     figures TEXT NOT NULL,
     removed_at TEXT
   ) STRICT;
   INSERT INTO adaptive_results SELECT *, NULL FROM earlier_results;
   DROP TABLE earlier_results;
   CREATE UNIQUE INDEX one_result_a_model ON adaptive_results (terms, name_key) WHERE removed_at IS NULL;`,
];
