/** A row's cells by `columnName`. */
export type Cells = Record<string, unknown>;

export interface TableRow {
  /** Where a message can point: `Line 3`, `Item 3` or `Row 3`. */
  where: string;
  cells: Cells;
}

/** The name of the one column of a list that has no names. */
export const UNNAMED = 'text';

/** A column's name whatever its case and separators: `Pair ID` is `pair_id`. */
export function columnName(header: string): string {
  return header
    .normalize('NFKC')
    .trim()
    .replace(/^["']|["']$/g, '')
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

/** Any cell as trimmed text. A missing one is empty. */
export function cellText(cell: unknown): string {
  if (typeof cell === 'string') return cell.trim();
  if (cell === null || cell === undefined || Number.isNaN(cell) || cell instanceof Uint8Array) return '';
  if (cell instanceof Date) return cell.toJSON() ?? '';
  if (typeof cell !== 'object') return String(cell);
  return JSON.stringify(cell, (_, member: unknown) => (typeof member === 'bigint' ? String(member) : member));
}

/** A text as it was written. In CSV, an apostrophe before a sign only keeps it from being a formula. */
export function textOf(cell: unknown, format: string): string {
  if (cell instanceof Uint8Array) return new TextDecoder().decode(cell);
  if (typeof cell !== 'string') return cellText(cell);
  return format === 'csv' ? cell.replace(/^'(?=\s*[=+@-])/, '') : cell;
}

/** An id or a word, without the `="007"` or `'007` by which spreadsheets keep it from becoming a number. */
export function cellWord(cell: unknown): string {
  return cellText(cell).replace(/^=?"(.*)"$|^'(.*?)'?$/s, '$1$2');
}

export function isBlank(cell: unknown): boolean {
  return typeof cell === 'string' ? !/\S/.test(cell) : cell === null || cell === undefined || Number.isNaN(cell);
}

export function isRecord(value: unknown): value is Cells {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
