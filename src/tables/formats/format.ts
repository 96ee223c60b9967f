import type { TableRow } from '../cells.ts';

export interface TableOptions {
  /** What the file is, for messages, as in `the labels file`. */
  role: string;
  /** Columns that the caller looks for, by `columnName`. They tell a header from a title, and rows from an object around them. */
  known: readonly string[];
  /** Lines of CSV that begin with `#` are comments. Not for texts, which may begin so. */
  comments?: boolean;
  /** CSV with no known name has no header, and its columns are `1`, `2` and so on. */
  headerless?: boolean;
}

/** What each format offers. */
export interface Reader {
  /** Where the format names them before the rows. */
  columns?: string[];
  /** For columns of numbers that stand for names, those names. */
  classNames?: Map<string, string[]>;
  batches(): AsyncIterable<TableRow[]>;
}
