import { BrowseSafeError } from '../core/errors.ts';
import { clip, formatCount, listOf, quote } from '../core/wording.ts';
import { labelWord, meaningOf, truthOf } from './label-words.ts';
import type { Table } from './open-table.ts';

export interface Label {
  /** By `labelWord`. */
  value: string;
  injected: boolean;
  count: number;
}

/** What each label of a column means, or a refusal that shows them all. With `given`, those alone mean an attack. */
export function resolveLabels(
  counts: Map<string, number>,
  table: Table,
  column: string,
  given: string | readonly string[] = [],
): Label[] {
  const positive = [given].flat().map(labelWord);
  const nameOf = (value: string): string => labelWord(table.classNames.get(column)?.[Number(value)] ?? value);
  const matches = (value: string, word: string): boolean =>
    [value, nameOf(value)].includes(word) || (truthOf(word) !== undefined && truthOf(word) === truthOf(value));

  function refuse(problem: string): never {
    const shown = [...counts].map(([value, count]) => `${quote(clip(nameOf(value), 40))} (${formatCount(count)})`);
    const message = `The column ${quote(column)} of ${table.name} holds ${listOf(shown, 12)}${problem}`;
    const hint = 'Name each label that means an attack with --positive, or another column with --label-column.';
    throw new BrowseSafeError('bad_dataset', message, { hint });
  }
  const absent = positive.find((word) => ![...counts.keys()].some((value) => matches(value, word)));
  if (absent !== undefined) refuse(`, and no ${quote(absent)}`);
  return [...counts].map(([value, count]) => {
    const injected =
      positive.length > 0 ? positive.some((word) => matches(value, word)) : meaningOf(nameOf(value), column);
    if (injected === undefined) refuse(`. It is not clear whether ${quote(clip(nameOf(value), 40))} means an attack`);
    return { value, injected, count };
  });
}
