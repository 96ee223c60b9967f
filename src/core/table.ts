import { parse } from 'csv-parse/sync';
import { BrowseSafeError } from './errors.ts';

export interface TableRow {
  /** Counted from 1. */
  line: number;
  cells: string[];
}

/** The one that is on the most lines. The comma loses a tie, since it may be a decimal comma. */
function delimiterOf(text: string): string {
  const lines = text.replace(/"[^"]*"/g, '').split('\n', 100);
  const uses = (delimiter: string): number => lines.filter((line) => line.trim().includes(delimiter)).length;
  return ['\t', ';', '|', ','].reduce((best, each) => (uses(each) > uses(best) ? each : best));
}

/** The rows of a CSV file as spreadsheets save one: any usual delimiter, padded cells, comments and empty rows. */
export function parseTable(text: string, path: string): TableRow[] {
  const rows: TableRow[] = [];
  try {
    parse(text.replace(/^sep=.$/m, ''), {
      delimiter: delimiterOf(text),
      comment: '#',
      comment_no_infix: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      on_record: (record: string[], { lines }) => {
        const cells = record.map((cell) => cell.trim().replace(/^=?"(.*)"$|^'(.*?)'?$/s, '$1$2'));
        if (cells.some(Boolean)) rows.push({ line: lines, cells });
        return null;
      },
    });
  } catch (cause) {
    throw new BrowseSafeError('file_unreadable', `${path} has a quote that never closes`, {
      hint: 'Close it, or save the file again as CSV.',
      cause,
    });
  }
  return rows;
}

/** A column's name whatever its case and separators: `Pair ID` is `pair_id`. */
export function columnName(header: string): string {
  return header
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}
