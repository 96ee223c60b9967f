import { BrowseSafeError } from '../core/errors.ts';
import { quote } from '../core/wording.ts';
import { type Cells, cellWord, UNNAMED } from '../tables/cells.ts';
import { describeColumns } from '../tables/find-columns.ts';
import { openTable } from '../tables/open-table.ts';

/** A pair id, or an entry id. A spreadsheet may have made it a number such as `42.0`. */
const ID = /^(\p{Nd}+)(?:_malicious|_benign|[.,]0+)?$/iu;
/** In order of preference. */
const ID_COLUMNS = ['pair_id', 'pair_ids', 'entry_id', 'id'];

function refused(message: string): BrowseSafeError {
  const hint = "Give one id a line, a table with a pair_id column, a JSON list, or a run's manifest.json.";
  return new BrowseSafeError('file_unreadable', message, { hint });
}

/** Reads a list of pair ids: plain lines, any table, or a run's `manifest.json` or `predictions.jsonl`. */
export async function readPairIds(path: string): Promise<string[]> {
  const table = await openTable(path, {
    role: 'the pair id file',
    known: ID_COLUMNS,
    comments: true,
    headerless: true,
  });
  const isBare = table.format === 'csv' && table.columns.includes('1');
  const column = [...ID_COLUMNS, UNNAMED].find((name) => table.columns.includes(name));
  if (table.sample.length === 0) throw refused(`${path} holds no pair ids`);
  if (!column && !isBare) throw refused(`${path} has no column of pair ids. Its columns: ${describeColumns(table)}`);

  const wordsIn = (cells: Cells): string[] =>
    Object.values(cells).flatMap((cell) => cellWord(cell).match(/\S+/g) ?? []);
  const ids: string[] = [];
  for await (const { where, cells } of table.rows()) {
    const named = cells[ID_COLUMNS.find((name) => name in cells) ?? UNNAMED];
    const values = isBare ? wordsIn(cells) : [named].flat().map(cellWord);
    if (isBare && values.length > 1 && table.sample.length > 1) {
      throw refused(`${where} of ${path} has several values, and no header says which is the pair id`);
    }
    for (const value of values) {
      const id = ID.exec(value)?.[1];
      if (!id) throw refused(`${where} of ${path} is not a pair id: ${quote(value)}`);
      ids.push(id);
    }
  }
  return ids;
}
