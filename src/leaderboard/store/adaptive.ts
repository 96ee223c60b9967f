import { fromFileKeys, toFileKeys } from '../../core/json.ts';
import { type AdaptiveFigures, type AdaptiveTerms, readAdaptiveRun } from '../adaptive-run.ts';
import { type Entry, type Form, nameKey, readEntry } from '../entry.ts';
import { notFound } from '../refusal.ts';
import type { Account } from './accounts.ts';
import type { Database } from './database.ts';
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

const toStored = (value: unknown): string => JSON.stringify(toFileKeys(value));
const fromStored = <T>(text: string): T => fromFileKeys(JSON.parse(text)) as T;

/** It replaces a result of the same name and terms. */
export function addAdaptiveResult(database: Database, account: Account, form: Form): AdaptiveResult {
  const entry = readEntry(form.fields);
  const { terms, figures } = readAdaptiveRun(form);
  const [id, addedAt] = [newId(), new Date().toISOString()];
  database.all(
    'INSERT OR REPLACE INTO adaptive_results VALUES (?, ?, ?, ?, ?, ?, ?)',
    ...[id, account.id, addedAt, nameKey(entry.modelName), ...[entry, terms, figures].map(toStored)],
  );
  return { id, addedAt, ...entry, ...figures, terms };
}

export function removeAdaptiveResult(database: Database, id: string): void {
  if (!database.first('DELETE FROM adaptive_results WHERE id = ? RETURNING id', id)) throw notFound();
}

/** The largest group first. */
export function readAdaptiveBoard(database: Database): AdaptiveGroup[] {
  const groups = new Map<string, AdaptiveGroup>();
  const rows = database.all<Record<'id' | 'addedAt' | 'entry' | 'terms' | 'figures', string>>(
    `SELECT id, added_at AS addedAt, entry, terms, figures FROM adaptive_results
     ORDER BY figures ->> '$.adapted.rate', added_at`,
  );
  for (const { id, addedAt, entry, terms, figures } of rows) {
    const group = groups.get(terms) ?? { terms: fromStored(terms), rows: [] };
    group.rows.push({ id, addedAt, ...fromStored<Entry>(entry), ...fromStored<AdaptiveFigures>(figures) });
    groups.set(terms, group);
  }
  return [...groups.values()].sort((a, b) => b.rows.length - a.rows.length);
}
