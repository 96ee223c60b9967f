import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { BrowseSafeError } from '../core/errors.ts';
import { expandHome } from '../core/locations.ts';
import { describeThrown, oneLine, quote } from '../core/wording.ts';
import { checkOutputFile } from '../runner/run-folder.ts';
import { type Account, accountNamed, addCredential, createAccount, revokeCredentials } from './store/accounts.ts';
import { createPrivateFile, type Database, openDatabase } from './store/database.ts';

export interface AccountSummary {
  /** That of a Hugging Face account starts with `hf:`. */
  name: string;
  maintainer: boolean;
  hasToken: boolean;
  submissions: number;
}

/** What the owner of a data folder can do. Each takes effect at once, also on a server that is running. */
export interface Operator {
  accounts(): AccountSummary[];
  /** Makes the account if it is new. Its earlier token and its sessions end. The token cannot be shown again. */
  issueToken(name: string, options?: { maintainer?: boolean }): AccountSummary & { token: string };
  /** Ends the account's token and sessions. Its results stay. */
  revoke(name: string): AccountSummary;
  setMaintainer(name: string, maintainer: boolean): AccountSummary;
  /** Writes a consistent copy of the database to a new file. */
  backup(file: string): void;
}

const ACCOUNTS = `SELECT name, maintainer,
  EXISTS (SELECT 1 FROM credentials WHERE account_id = accounts.id AND kind = 'token') AS hasToken,
  (SELECT count(*) FROM submissions WHERE account_id = accounts.id) AS submissions FROM accounts`;

function summaries(database: Database, rest: string, ...values: string[]): AccountSummary[] {
  return database
    .all<AccountSummary>(`${ACCOUNTS} ${rest}`, ...values)
    .map((row) => ({ ...row, maintainer: Boolean(row.maintainer), hasToken: Boolean(row.hasToken) }));
}

function existing(database: Database, name: string): Account {
  const account = accountNamed(database, name);
  if (account) return account;
  throw new BrowseSafeError('bad_option', `There is no account ${quote(name)}`, {
    hint: '"browsesafe leaderboard accounts" lists them. One of Hugging Face is hf:NAME, once it has signed in.',
  });
}

function newAccount(database: Database, name: string): Account {
  if (/^[a-z\d][\w.@-]{0,63}$/i.test(name)) return createAccount(database, name);
  throw new BrowseSafeError('bad_option', `${quote(name)} cannot name a new account`, {
    hint: 'Use up to 64 letters, digits and . _ - @, starting with a letter or digit.',
  });
}

function setMaintainer(database: Database, { id }: Account, maintainer: boolean): void {
  database.all('UPDATE accounts SET maintainer = ? WHERE id = ?', Number(maintainer), id);
}

function backup(database: Database, file: string): void {
  const path = resolve(expandHome(file));
  checkOutputFile(path);
  createPrivateFile(path, 'wx');
  try {
    database.all('VACUUM INTO ?', path);
  } catch (cause) {
    rmSync(path, { force: true });
    throw new BrowseSafeError('output_unwritable', `Cannot write ${file}: ${oneLine(describeThrown(cause))}`, {
      hint: 'Check that its disk has room.',
      cause,
    });
  }
}

/**
 * Manages the leaderboard whose database is in `data`.
 *
 * @example
 * const { token } = operate('board').issueToken('ada', { maintainer: true });
 */
export function operate(data: string): Operator {
  function using<T>(work: (database: Database) => T, create = false): T {
    const database = openDatabase(data, create);
    try {
      return work(database);
    } finally {
      database.close();
    }
  }
  function change<T>(name: string, work: (database: Database) => T, create = false): AccountSummary & T {
    const changed = (database: Database): AccountSummary & T => {
      const result = work(database);
      return { ...(summaries(database, 'WHERE name = ?', name)[0] as AccountSummary), ...result };
    };
    return using((database) => database.transaction(() => changed(database)), create);
  }

  return {
    accounts: () => using((database) => summaries(database, 'ORDER BY name')),
    issueToken(name, { maintainer } = {}) {
      function issue(database: Database): { token: string } {
        const account = accountNamed(database, name) ?? newAccount(database, name);
        if (maintainer) setMaintainer(database, account, true);
        revokeCredentials(database, account);
        return { token: addCredential(database, account, 'token') };
      }
      return change(name, issue, true);
    },
    revoke: (name) => change(name, (database) => revokeCredentials(database, existing(database, name))),
    setMaintainer: (name, is) => change(name, (database) => setMaintainer(database, existing(database, name), is)),
    backup: (file) => using((database) => backup(database, file)),
  };
}
