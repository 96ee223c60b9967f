import { type AdaptiveFigures, type AdaptiveTerms, readAdaptiveRun } from '../adaptive-run.ts';
import { type Entry, type Form, nameKey, readEntry } from '../entry.ts';
import { notFound } from '../refusal.ts';
import { RECENT_CHANGES } from '../rules.ts';
import type { Account } from './accounts.ts';
import { type Database, fromStored, toStored } from './database.ts';
import { newId } from './submissions.ts';

export interface AdaptiveResult extends Entry, AdaptiveFigures {
  id: string;
  addedAt: string;
  terms: AdaptiveTerms;
}

export interface AdaptiveGroup {
  terms: AdaptiveTerms;
  /** The lowest attack success first. */
  rows: Omit<AdaptiveResult, 'terms'>[];
}

/** A removed or replaced result is kept, so that a maintainer can restore it. */
export interface StoredResult extends AdaptiveResult {
  removedAt: string | null;
}

/** `rest` is SQL, from WHERE on. */
function selectResults(database: Database, rest: string, ...values: string[]): StoredResult[] {
  const rows = database.all<Record<'id' | 'addedAt' | 'removedAt' | 'entry' | 'terms' | 'figures', string>>(
    `SELECT id, added_at AS addedAt, removed_at AS removedAt, entry, terms, figures FROM adaptive_results ${rest}`,
    ...values,
  );
  return rows.map(({ entry, terms, figures, ...row }) => ({
    ...{ ...row, ...fromStored<Entry>(entry), ...fromStored<AdaptiveFigures>(figures) },
    terms: fromStored<AdaptiveTerms>(terms),
  }));
}

export function adaptiveResult(database: Database, id: string): StoredResult {
  const [found] = selectResults(database, 'WHERE id = ?', id);
  if (!found) throw notFound();
  return found;
}

/** It replaces a result of the same name and terms. */
export function addAdaptiveResult(database: Database, account: Account, form: Form): AdaptiveResult {
  const entry = readEntry(form.fields);
  const { terms, figures } = readAdaptiveRun(form);
  const [id, addedAt] = [newId(), new Date().toISOString()];
  database.transaction(() => {
    // Stored as removed, since its place may be taken.
    database.all(
      'INSERT INTO adaptive_results VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
      ...[id, account.id, addedAt, nameKey(entry.modelName), ...[entry, terms, figures].map(toStored), addedAt],
    );
    restoreAdaptiveResult(database, id);
  });
  return { id, addedAt, ...entry, ...figures, terms };
}

export function removeAdaptiveResult(database: Database, id: string): void {
  const sql = 'UPDATE adaptive_results SET removed_at = ? WHERE id = ? AND removed_at IS NULL RETURNING id';
  if (!database.first(sql, new Date().toISOString(), id)) throw notFound();
}

/** It replaces a result of the same name and terms. */
export function restoreAdaptiveResult(database: Database, id: string): void {
  database.transaction(() => {
    database.all(
      `UPDATE adaptive_results SET removed_at = ?
       WHERE removed_at IS NULL AND (terms, name_key) = (SELECT terms, name_key FROM adaptive_results WHERE id = ?)`,
      ...[new Date().toISOString(), id],
    );
    if (!database.first('UPDATE adaptive_results SET removed_at = NULL WHERE id = ? RETURNING id', id))
      throw notFound();
  });
}

/** The latest first. */
export function removedResults(database: Database): StoredResult[] {
  return selectResults(database, `WHERE removed_at IS NOT NULL ORDER BY removed_at DESC LIMIT ${RECENT_CHANGES}`);
}

/** The largest group first. */
export function readAdaptiveBoard(database: Database): AdaptiveGroup[] {
  const groups = new Map<string, AdaptiveGroup>();
  const order = `figures ->> '$.adapted.rate', figures ->> '$.obeyed_once.rate' NULLS LAST, added_at`;
  for (const { terms, removedAt: _, ...row } of selectResults(database, `WHERE removed_at IS NULL ORDER BY ${order}`)) {
    const group = groups.get(toStored(terms)) ?? { terms, rows: [] };
    group.rows.push(row);
    groups.set(toStored(terms), group);
  }
  return [...groups.values()].sort((a, b) => b.rows.length - a.rows.length);
}
