import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite from 'libsql';
import { BrowseSafeError } from '../../core/errors.ts';
import { writeError } from '../../core/files.ts';
import { fromFileKeys, toFileKeys } from '../../core/json.ts';
import { expandHome, statOf } from '../../core/locations.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import { MIGRATIONS } from './migrations.ts';

const FILE = 'leaderboard.db';
/** `BSLB`, in the file's header, tells our databases from others. */
const APPLICATION_ID = 0x42534c42;
/** How long to wait for another process's write, such as an operator's command. */
const BUSY_MS = 5000;
const RESTORE = 'Restore it from a backup, or choose another folder.';

type Value = string | number | null;

/** A column of JSON has the keys of the API. */
export const toStored = (value: unknown): string => JSON.stringify(toFileKeys(value));
export const fromStored = <T>(text: string): T => fromFileKeys(JSON.parse(text)) as T;

export class Database {
  private readonly connection: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement<[Value[]]>>();

  constructor(path: string) {
    this.connection = new Sqlite(path, { timeout: BUSY_MS });
  }

  /** Runs one statement to its end. */
  all<Row>(sql: string, ...values: Value[]): Row[] {
    const statement = this.statements.get(sql) ?? this.connection.prepare<[Value[]]>(sql);
    this.statements.set(sql, statement);
    return statement.all(values) as Row[];
  }

  first<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** The one value of a query that has one row and one column. */
  number(sql: string, ...values: Value[]): number {
    return Object.values(this.first(sql, ...values) as object)[0];
  }

  script(sql: string): void {
    this.connection.exec(sql);
  }

  /** Takes the write lock first, so that what `work` reads still holds when it writes. Inside another, it joins it. */
  transaction<T>(work: () => T): T {
    if (this.connection.inTransaction) return work();
    this.script('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.script('COMMIT');
      return result;
    } finally {
      // SQLite rolls back by itself on some faults, such as a full disk.
      if (this.connection.inTransaction) this.script('ROLLBACK');
    }
  }

  close(): void {
    // The driver keeps the file open until its statements are collected, and so would leave the log unmerged.
    this.script('PRAGMA wal_checkpoint(TRUNCATE)');
    this.statements.clear();
    this.connection.close();
  }
}

/** For the owner alone: it holds unpublished scores. SQLite gives its side files the same mode. */
export function createPrivateFile(path: string, flag: 'a' | 'wx'): void {
  try {
    mkdirSync(join(path, '..'), { recursive: true, mode: 0o700 });
    closeSync(openSync(path, flag, 0o600));
  } catch (cause) {
    throw writeError(path, cause);
  }
}

/** Opens the database in a data folder, and brings it up to date: wholly, or not at all. */
export function openDatabase(folder: string, create: boolean, migrations: readonly string[] = MIGRATIONS): Database {
  const path = resolve(expandHome(folder), FILE);
  if (!create && !statOf(path)) {
    throw new BrowseSafeError('bad_database', `${folder} holds no leaderboard`, {
      hint: 'Give --data the folder that the server uses.',
    });
  }
  // Closing any descriptor of a file drops this process's locks on it, so one that exists is left to SQLite.
  if (!statOf(path)) createPrivateFile(path, 'a');
  try {
    const database = new Database(path);
    database.transaction(() => migrate(database, path, migrations));
    // FULL syncs the log at each commit, so that what was acknowledged outlives even a power cut.
    database.script('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
    // Right after a migration, the checkpoint in `close` fails with SQLITE_LOCKED unless a query has run first.
    database.all('SELECT count(*) FROM sqlite_schema');
    return database;
  } catch (cause) {
    if (cause instanceof BrowseSafeError) throw cause;
    throw new BrowseSafeError('bad_database', `Cannot use ${path}: ${oneLine(describeThrown(cause))}`, {
      hint: `Check that you may write there. If it is damaged: ${RESTORE.toLowerCase()}`,
      cause,
    });
  }
}

function migrate(database: Database, path: string, migrations: readonly string[]): void {
  const version = database.number('PRAGMA user_version');
  const isEmpty = database.number('SELECT count(*) FROM sqlite_schema') === 0;
  if (!isEmpty && database.number('PRAGMA application_id') !== APPLICATION_ID) {
    throw new BrowseSafeError('bad_database', `${path} is another program's database`, { hint: RESTORE });
  }
  if (version > migrations.length) {
    throw new BrowseSafeError(
      'bad_database',
      `${path} has version ${version}, and ${migrations.length} is known here`,
      {
        hint: 'Upgrade browsesafe-ts, or restore a backup from before the upgrade.',
      },
    );
  }
  if (version === migrations.length) return;
  for (const migration of migrations.slice(version)) database.script(migration);
  database.script(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`);
}
