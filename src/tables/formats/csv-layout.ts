import { type Options, parse } from 'csv-parse/sync';
import { cellWord, columnName } from '../cells.ts';
import type { TableOptions } from './format.ts';

/** The comma loses a tie, since it may be a decimal comma. */
const SEPARATORS = ['\t', ';', '|', ','];
/** For a table of one column, whose cells may hold any separator unquoted. */
const NO_SEPARATOR = '\uffff';
const ROWS_SEEN = 50;

export interface Layout {
  separator: string;
  /** The header's place among the rows that are not empty, or -1 with no header. */
  headerAt: number;
  /** By `columnName`. */
  header: string[];
}

export function parserOptions(separator: string, { comments }: TableOptions): Options {
  return {
    delimiter: separator,
    record_delimiter: '\n',
    ltrim: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    ...(comments && { comment: '#', comment_no_infix: true }),
  };
}

const filled = (row: readonly string[]): number => row.filter((cell) => /\S/.test(cell)).length;

/** Not an empty row, nor the rule under the header of a Markdown table. */
export function holdsCells(row: readonly string[], separator: string): boolean {
  return filled(row) > 0 && !(separator === '|' && row.every((cell) => /^(:?-{3,}:?)?\s*$/.test(cell)));
}

function firstRows(head: string, separator: string, options: TableOptions): string[][] {
  const rows: string[][] = [];
  try {
    parse(head, {
      ...parserOptions(separator, options),
      on_record: (row: string[]) => (holdsCells(row, separator) && rows.push(row) ? row : null),
      to: ROWS_SEEN,
    });
  } catch {
    // The head may end inside a quote, and a real fault is reported when the rows are read.
  }
  return rows;
}

function usualWidth(rows: readonly string[][]): number {
  const widths = rows.map((row) => row.length);
  const uses = (width: number): number => widths.filter((each) => each === width).length;
  return widths.reduce((best, width) => (uses(width) >= uses(best) ? width : best), 0);
}

/** How many known names a row has. A word that other rows have in the same column is a value, such as `injection`. */
function knownNames(row: readonly string[], rows: readonly string[][], known: readonly string[]): number {
  const isValue = (cell: string, column: number): boolean =>
    rows.some((other) => other[column] === cell && other.length === row.length && other.join() !== row.join());
  const isKnown = (cell: string): boolean => cell.length < 200 && known.includes(columnName(cellWord(cell)));
  return row.filter((cell, column) => isKnown(cell) && (row === rows[0] || !isValue(cell, column))).length;
}

/** The layout with one separator, and its merits in order of weight. */
function tryLayout(head: string, separator: string, options: TableOptions): Layout & { merits: number[] } {
  const rows = firstRows(head, separator, options);
  const width = usualWidth(rows);
  const scores = rows.map((row) => knownNames(row, rows, options.known) + (row.length >= width ? 0.5 : 0));
  const known = Math.floor(Math.max(0, ...scores));
  const fullest = Math.min(2, Math.max(...rows.map(filled)));
  const byShape = options.headerless ? -1 : rows.findIndex((row) => row.length >= width && filled(row) >= fullest);
  // A row of data may happen to hold more known names than the header, and must not turn the rows above into a title.
  const firstFull = rows.findIndex((row, at) => (scores[at] as number) >= 1 && filled(row) >= Math.max(2, width));
  const best = scores.indexOf(Math.max(...scores));
  const headerAt = known === 0 ? byShape : firstFull < 0 ? best : Math.min(best, firstFull);
  const header = rows[headerAt]?.map((cell) => columnName(cellWord(cell))) ?? [];
  const body = rows.slice(Math.max(0, headerAt));
  const columns = headerAt < 0 ? width : header.length;
  const even = columns > 1 ? body.filter((row) => row.length === columns).length / Math.max(1, rows.length) : 0;
  return {
    separator: headerAt >= 0 && columns === 1 ? NO_SEPARATOR : separator,
    headerAt,
    header,
    merits: [known, even],
  };
}

/** Finds the separator and the header, which may stand below a title. */
export function findLayout(head: string, options: TableOptions): Layout {
  const declared = /^"?sep=(.)"?$/im.exec(head.slice(0, 10))?.[1];
  return (declared ? [declared] : SEPARATORS)
    .map((separator) => tryLayout(head, separator, options))
    .reduce((best, each) => {
      const gain = each.merits.map((merit, index) => merit - (best.merits[index] as number)).find(Boolean) ?? 0;
      return gain > 0 ? each : best;
    });
}
