import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { snakeCase } from '../core/json.ts';
import { listOf, quote } from '../core/wording.ts';
import { FILTER_KEYS, type FilterKey, type Row } from './columns.ts';

export type FilterValue = string | boolean;
export const filterValueSchema = z.union([z.string(), z.boolean()]);

/** Keyed by the dataset's column names. */
export type Filters = { [Key in FilterKey]?: FilterValue | readonly FilterValue[] };

export type FilterLists = { [Key in FilterKey]?: FilterValue[] };

/** Checks the keys, and makes every value a list. */
export function toFilterLists(filters: Filters): FilterLists {
  const lists: FilterLists = {};
  for (const [name, values] of Object.entries(filters)) {
    const key = FILTER_KEYS.find((known) => known === snakeCase(name) || known === name.toLowerCase());
    if (!key) {
      throw new BrowseSafeError('bad_option', `There is no filter ${quote(name)}`, {
        hint: `Choose from ${listOf(FILTER_KEYS)}.`,
      });
    }
    if (values !== undefined) lists[key] = [...new Set([...(lists[key] ?? []), ...[values].flat()])];
  }
  return lists;
}

/** Tests attacked pages, and remembers what their columns held so that a mistyped value can be told from a rare one. */
export class FilterCheck {
  private readonly tests: { key: string; wanted: readonly unknown[]; seen: Set<unknown> }[];

  constructor(filters: FilterLists) {
    this.tests = Object.entries(filters).map(([key, wanted]) => ({ key, wanted, seen: new Set() }));
  }

  matches(row: Row): boolean {
    let matches = true;
    for (const { key, wanted, seen } of this.tests) {
      const values = [row[key] ?? []].flat();
      for (const value of values) seen.add(value);
      matches &&= values.some((value) => wanted.includes(value));
    }
    return matches;
  }

  /** Call after every row has been tested. */
  requireKnownValues(): void {
    for (const { key, wanted, seen } of this.tests) {
      const unknown = wanted.filter((value) => !seen.has(value));
      if (unknown.length === 0) continue;
      throw new BrowseSafeError('nothing_selected', `No attacked page has ${key} ${listOf(unknown.map(quote))}`, {
        hint: `Choose from the values in this source: ${listOf([...seen].sort(), 60)}.`,
      });
    }
  }
}
