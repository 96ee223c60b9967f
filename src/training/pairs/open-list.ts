import { columnName, UNNAMED } from '../../tables/cells.ts';
import { classOf } from '../../tables/label-words.ts';
import { openTable, type Table } from '../../tables/open-table.ts';
import { isTableName, toTableFile } from '../../tables/table-file.ts';
import { textChunks } from '../../tables/text-chunks.ts';
import { listedTexts } from './text-list.ts';

/** A sentence with commas in it may have a known word between two of them, but has longer stretches too. */
const isName = (column: string): boolean => /^\w{0,30}$/.test(column) && column.split('_').length <= 3;

const headsHarmless = (heading: string): boolean =>
  (heading.match(/\p{L}+/gu) ?? []).some((word) => classOf(columnName(word)) === false);

/** Opens a table with one of `textColumns`, or a plain or Markdown list as a table of one column. */
export async function openList(
  path: string,
  role: string,
  textColumns: string[],
  others: string[] = [],
): Promise<Table> {
  const file = await toTableFile(path, role);
  const opening = openTable(file, { role, known: [...textColumns, ...others] });
  if (isTableName(path)) return opening;
  let text = '';
  const table = await opening.catch((error: unknown) => ({ error }));
  if ('format' in table) {
    const hasText = table.columns.some((column) => textColumns.includes(column));
    if (table.format === 'csv' ? hasText && table.columns.every(isName) : hasText || table.format === 'parquet')
      return table;
  }
  for await (const chunk of textChunks(file)) text += chunk;
  const firstCells =
    text
      .trimStart()
      .split('\n', 1)[0]
      ?.split(/[,\t;|:]/)
      .map((cell) => columnName(cell.replace(/^[[{]+/, ''))) ?? [];
  // A table with a fault in it must not pass as lines of text.
  if ('error' in table && firstCells.some((name) => textColumns.includes(name))) throw table.error;
  const sample = listedTexts(text, path, headsHarmless);
  async function* rows(): ReturnType<Table['rows']> {
    yield* sample;
  }
  return { name: path, format: 'csv', columns: [UNNAMED], sample, classNames: new Map(), rows };
}
