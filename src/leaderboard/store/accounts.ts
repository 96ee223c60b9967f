import { randomBytes } from 'node:crypto';
import { sha256 } from '../../core/hash.ts';
import { DAY_MS } from '../rules.ts';
import type { Database } from './database.ts';

export const SESSION_DAYS = 7;
const SESSIONS_KEPT = 20;
/** Marks the names of Hugging Face accounts, so that none can pass for an account of the operator's. */
export const HUB_PREFIX = 'hf:';

export interface Account {
  id: number;
  name: string;
  maintainer: boolean;
}

/** A token lasts until it is revoked or replaced. A session is a browser's, and expires. */
type CredentialKind = 'token' | 'session';

function findAccount(database: Database, from: string, ...values: string[]): Account | undefined {
  const row = database.first<Account>(`SELECT id, name, maintainer FROM accounts ${from}`, ...values);
  return row && { ...row, maintainer: Boolean(row.maintainer) };
}

export function accountNamed(database: Database, name: string): Account | undefined {
  return findAccount(database, 'WHERE name = ?', name);
}

export function createAccount(database: Database, name: string): Account {
  database.all('INSERT INTO accounts (name) VALUES (?)', name);
  return accountNamed(database, name) as Account;
}

/** The account follows the provider's `subject`, since a user name can be changed, and then taken by another. */
export function hubAccount(database: Database, subject: string, userName: string): Account {
  const name = HUB_PREFIX + userName;
  return database.transaction(() => {
    database.all(`UPDATE accounts SET name = name || '#' || id WHERE name = ? AND subject != ?`, name, subject);
    database.all(
      'INSERT INTO accounts (name, subject) VALUES (?, ?) ON CONFLICT (subject) DO UPDATE SET name = excluded.name',
      name,
      subject,
    );
    return accountNamed(database, name) as Account;
  });
}

/** Returns the secret, which is stored only as a hash. It has 256 random bits, so a slow hash would add nothing. */
export function addCredential(database: Database, account: Account, kind: CredentialKind): string {
  const secret = `bsl_${randomBytes(32).toString('base64url')}`;
  database.transaction(() => {
    const now = new Date().toISOString();
    database.all('INSERT INTO credentials VALUES (?, ?, ?, ?)', sha256(secret), account.id, kind, now);
    database.all(
      `DELETE FROM credentials WHERE rowid IN
         (SELECT rowid FROM credentials WHERE account_id = ? AND kind = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
      account.id,
      kind,
      kind === 'token' ? 1 : SESSIONS_KEPT,
    );
  });
  return secret;
}

export function accountOfSecret(database: Database, secret: string, kind: CredentialKind): Account | undefined {
  const since = new Date(kind === 'session' ? Date.now() - SESSION_DAYS * DAY_MS : 0).toISOString();
  const from = 'JOIN credentials ON account_id = id WHERE sha256 = ? AND kind = ? AND created_at > ?';
  return findAccount(database, from, sha256(secret), kind, since);
}

/** When the account's token was made, if it has one. */
export function tokenMadeAt(database: Database, account: Account): string | undefined {
  const sql = `SELECT created_at AS at FROM credentials WHERE account_id = ? AND kind = 'token'`;
  return database.first<{ at: string }>(sql, account.id)?.at;
}

export function endSession(database: Database, secret: string): void {
  database.all(`DELETE FROM credentials WHERE sha256 = ? AND kind = 'session'`, sha256(secret));
}

export function revokeCredentials(database: Database, account: Account): void {
  database.all('DELETE FROM credentials WHERE account_id = ?', account.id);
}
