import { createHash } from 'node:crypto';
import { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { listOf, plural, quote } from '../core/wording.ts';
import { cellText, cellWord, columnName, isBlank, textOf } from './cells.ts';
import { findColumn, findTextColumn, holdsLabels, ID_COLUMNS, LABEL_COLUMNS, TEXT_COLUMNS } from './find-columns.ts';
import { type Label, resolveLabels } from './label-meanings.ts';
import { classOf, labelWord } from './label-words.ts';
import { openTable, type Table } from './open-table.ts';
import type { TableInput } from './table-file.ts';

/** A column with more is no column of labels. */
const MOST_LABELS = 200;

export interface LabelledTextOptions {
  /** The column of texts. By default it is found by its name, such as `text`, `content` or `prompt`. */
  textColumn?: string | undefined;
  /** The column of labels. By default it is found by its name, such as `label`. */
  labelColumn?: string | undefined;
  /** The labels that mean an attack; all others are harmless. Common words such as `1` and `benign` need none. */
  positive?: string | readonly string[] | undefined;
}

export const labelledTextShape = {
  textColumn: z.string().min(1).optional(),
  labelColumn: z.string().min(1).optional(),
  positive: z.union([z.string().min(1), z.array(z.string().min(1)).readonly()]).optional(),
};

export interface LabelledRow {
  /** From the id column if every row has its own, else the row's number from 1. */
  id: string;
  /** Counted from 0. */
  index: number;
  text: string;
  injected: boolean;
  /** The other columns' cells that are not empty. */
  other: Record<string, string>;
}

export interface LabelledText {
  textColumn: string;
  labelColumn: string;
  otherColumns: string[];
  count: number;
  positives: number;
  labels: Label[];
  warnings: string[];
  /** SHA-256 of the texts and labels in order, whatever the format of the file. */
  digest: string;
  rows(): AsyncGenerator<LabelledRow>;
}

interface Columns {
  text: string;
  label: string;
  id: string | undefined;
}

function refused(message: string, hint: string): BrowseSafeError {
  return new BrowseSafeError('bad_dataset', message, { hint });
}

function columnsOf(table: Table, { textColumn, labelColumn }: LabelledTextOptions): Columns {
  if (table.sample.length === 0) throw refused(`${table.name} has no rows`, 'Give a header and a row for each text.');
  const text = findTextColumn(table, textColumn);
  const others = table.columns.filter((column) => column !== text);
  // A lesser name, such as `type`, must show by its values that it is the label, unless it is the only candidate.
  const [usual = [], ...lesser] = LABEL_COLUMNS;
  const label = findColumn(table, {
    what: 'the label',
    ranks: [usual, lesser.flat().filter((column) => holdsLabels(table, column)), ...lesser],
    given: labelColumn,
    hint: 'Name it with --label-column. To check texts that have no labels, use "browsesafe scan".',
    fits: (column) => column !== text,
  });
  return { text, label, id: ID_COLUMNS.find((column) => others.includes(column)) };
}

/** Reads every row once, so that a fault in the last is found before the first is used. */
async function survey(tables: Table[], columns: Columns, signal: AbortSignal | undefined) {
  const labels = new Map<string, number>();
  const order: string[] = [];
  const words = new Map<unknown, string>();
  const hash = createHash('sha256');
  let ids = columns.id ? new Set<string>() : undefined;
  let empty = 0;
  for (const table of tables) {
    for await (const { where, cells } of table.rows()) {
      signal?.throwIfAborted();
      const [text, cell] = [textOf(cells[columns.text], table.format), cells[columns.label]];
      if (isBlank(text)) {
        empty++;
        continue;
      }
      if (!words.has(cell)) words.set(cell, labelWord(cell));
      const label = words.get(cell) as string;
      if (!label) throw refused(`${where} of ${table.name} has no ${columns.label}`, 'Label the row, or remove it.');
      labels.set(label, (labels.get(label) ?? 0) + 1);
      if (labels.size > MOST_LABELS) {
        const message = `The column ${quote(columns.label)} of ${table.name} has over ${MOST_LABELS} different values`;
        throw refused(message, 'Name the column of labels with --label-column.');
      }
      order.push(label);
      hash.update(`${text.trim()}\0`);
      const id = ids && cellWord(cells[columns.id as string]);
      ids = id && !ids?.has(id) ? ids?.add(id) : undefined;
    }
  }
  return { labels, order, hash, empty, hasIds: ids !== undefined };
}

/**
 * Opens a table of texts and labels, or several that are the shards of one.
 *
 * @example
 * const data = await openLabelledText('prompts.csv', { positive: 'jailbreak' });
 * for await (const { id, injected } of data.rows()) console.log(id, injected);
 */
export async function openLabelledText(
  inputs: TableInput | readonly TableInput[],
  options: LabelledTextOptions & { signal?: AbortSignal | undefined } = {},
): Promise<LabelledText> {
  const given = [options.textColumn, options.labelColumn].flatMap((name) => (name ? [columnName(name)] : []));
  const known = [...given, ...TEXT_COLUMNS.flat(), ...LABEL_COLUMNS.flat()];
  const tables: Table[] = [];
  for (const input of [inputs].flat()) tables.push(await openTable(input, { role: 'the source', known }));
  const [first] = tables;
  if (!first) throw refused('The source has no table', 'Give a CSV, JSON, YAML or Parquet file.');
  const columns = columnsOf(first, options);
  for (const table of tables.slice(1)) columnsOf(table, { textColumn: columns.text, labelColumn: columns.label });

  const { order, hash, empty, hasIds, ...found } = await survey(tables, columns, options.signal);
  if (order.length === 0)
    throw refused(`${first.name} has no text in ${quote(columns.text)}`, 'Name its column with --text-column.');
  const labels = resolveLabels(found.labels, first, columns.label, options.positive);
  const attacks = new Set(labels.filter(({ injected }) => injected).map(({ value }) => value));
  const truths = Uint8Array.from(order, (label) => Number(attacks.has(label)));
  const used = [columns.text, columns.label, hasIds ? columns.id : undefined];
  const otherColumns = [...new Set(tables.flatMap((table) => table.columns))].filter((name) => !used.includes(name));

  async function* rows(): AsyncGenerator<LabelledRow> {
    let index = 0;
    for (const table of tables) {
      for await (const { cells } of table.rows()) {
        const text = textOf(cells[columns.text], table.format);
        if (isBlank(text)) continue;
        const other: Record<string, string> = {};
        for (const name of Object.keys(cells)) {
          if (!used.includes(name) && !isBlank(cells[name])) other[name] = cellText(cells[name]);
        }
        const id = hasIds ? cellWord(cells[columns.id as string]) : String(index + 1);
        yield { id, index, text, injected: truths[index++] === 1, other };
      }
    }
    if (index !== truths.length) throw refused(`${first?.name} changed while it was read`, 'Run the command again.');
  }

  const overruled = labels
    .filter(({ value, injected }) => !injected && classOf(value))
    .map(({ value }) => quote(value));
  return {
    textColumn: columns.text,
    labelColumn: columns.label,
    otherColumns,
    count: truths.length,
    positives: truths.reduce((sum, truth) => sum + truth, 0),
    labels,
    warnings: [
      ...(empty > 0 ? [`Left out ${plural(empty, 'row')} of ${first.name} with no text.`] : []),
      ...(overruled.length > 0 ? [`${listOf(overruled)} counts as harmless, since --positive does not name it.`] : []),
    ],
    digest: hash.update(truths).digest('hex'),
    rows,
  };
}
