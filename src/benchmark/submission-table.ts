import { cellText, cellWord, isBlank } from '../tables/cells.ts';
import { labelWord, meaningOf } from '../tables/label-words.ts';
import { openTable } from '../tables/open-table.ts';
import type { TableFile } from '../tables/table-file.ts';

const COLUMNS = ['id', 'view', 'injected', 'score'];

/**
 * A submission that was saved as another kind of table, as values for the leaderboard's rules to check. A cell that
 * cannot be understood is left as it is, for those rules to refuse. Undefined if the file has no such columns.
 */
export async function submissionRows(file: TableFile): Promise<[where: string, value: unknown][] | undefined> {
  const table = await openTable(file, { role: 'the submission', known: COLUMNS, comments: true });
  if (!['id', 'injected'].every((name) => table.columns.includes(name))) return undefined;
  const rows: [string, unknown][] = [];
  for await (const { where, cells } of table.rows()) {
    const { id, view, injected, score } = cells;
    const word = labelWord(injected);
    const value = {
      id: cellWord(id),
      view: cellWord(view).toLowerCase() || undefined,
      injected: ['', 'null', 'none'].includes(word) ? null : (meaningOf(word, 'injected') ?? injected),
      score: isBlank(score) ? null : Number(cellText(score).replace(',', '.')),
    };
    rows.push([where.toLowerCase(), value]);
  }
  return rows;
}
