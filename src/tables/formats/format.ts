import type { TableRow } from '../cells.ts';

export interface TableOptions {
  /** What the file is, for messages, as in `the labels file`. */
  role: string;
  /** Columns that the caller looks for, by `columnName`. They tell a header from a title, and rows from their wrapping. */
  known: readonly string[];
  /** For tables of ids. Lines that begin with `#` are comments, and with no known header the columns are `1`, `2`, … */
  ofIds?: boolean;
}

/** What each format offers. */
export interface Reader {
  /** Where the format names them before the rows. */
  columns?: string[];
  /** For columns of numbers that stand for names, those names. */
  classNames?: Map<string, string[]>;
  batches(): AsyncIterable<TableRow[]>;
}
