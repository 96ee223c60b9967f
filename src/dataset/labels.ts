import { BrowseSafeError } from '../core/errors.ts';
import { listOf, quote } from '../core/wording.ts';
import { cellText, cellWord } from '../tables/cells.ts';
import { findColumn, ID_COLUMNS, LABEL_COLUMNS } from '../tables/find-columns.ts';
import { labelWord, meaningOf } from '../tables/label-words.ts';
import { openTable } from '../tables/open-table.ts';

const ID_RANKS = [['id'], ['page_id', ...ID_COLUMNS]];
const LABEL_RANKS = [['injected'], ...LABEL_COLUMNS];
const HINT = 'A labels file is a table with each page\'s "id" once, and "injected" or "label" as true or false.';

/** The answers to a test split. */
export interface Labels {
  injected: Map<string, boolean>;
  testVersion: string | null;
}

function refused(message: string): BrowseSafeError {
  return new BrowseSafeError('file_unreadable', message, { hint: HINT });
}

export async function readLabels(path: string): Promise<Labels> {
  const known = [...ID_RANKS, ...LABEL_RANKS, 'test_version'].flat();
  const table = await openTable(path, { role: 'the labels file', known, comments: true });
  if (table.sample.length === 0) throw refused(`${path} holds no labels`);
  const idColumn = findColumn(table, { what: 'the id', ranks: ID_RANKS, hint: HINT, code: 'file_unreadable' });
  const column = findColumn(table, { what: 'the label', ranks: LABEL_RANKS, hint: HINT, code: 'file_unreadable' });
  const injected = new Map<string, boolean>();
  const versions = new Set<string>();
  for await (const { where, cells } of table.rows()) {
    const [id, version] = [cellWord(cells[idColumn]), cellWord(cells.test_version)];
    const truth = meaningOf(labelWord(cells[column]), column);
    if (!id) throw refused(`${where} of ${path} has no id`);
    if (truth === undefined) throw refused(`${where} of ${path} has ${quote(cellText(cells[column]))} for ${column}`);
    if (injected.has(id)) throw refused(`${where} of ${path} repeats the id ${quote(id)}`);
    injected.set(id, truth);
    if (version) versions.add(version);
  }
  if (versions.size > 1) throw refused(`${path} mixes the test versions ${listOf(versions, 5)}`);
  return { injected, testVersion: [...versions][0] ?? null };
}
