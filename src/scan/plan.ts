import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import type { TextView } from '../core/detector.ts';
import { BrowseSafeError, hasCode } from '../core/errors.ts';
import { type JobOptions, throwIfStopped } from '../core/events.ts';
import { expandHome, statOf } from '../core/locations.ts';
import { unreadableFile } from '../core/text-file.ts';
import { listOf, plural, quote } from '../core/wording.ts';
import { unreadDocument } from '../documents/document.ts';
import { listFiles } from '../documents/list-files.ts';
import { columnName, isBlank } from '../tables/cells.ts';
import { findTextColumn, TEXT_COLUMNS } from '../tables/find-columns.ts';
import { extensionOf, fileInMemory, isTableName } from '../tables/table-file.ts';
import { type Item, itemsOfFile, itemsOfTable, readStart, rowText, STDIN } from './items.ts';

const MOST_PIPED_TABLE_BYTES = 256 * 2 ** 20;

export interface PlanOptions extends JobOptions {
  view?: TextView | undefined;
  rows?: boolean | undefined;
  textColumn?: string | undefined;
  output?: string | undefined;
}

export interface Plan {
  /** How many items there are, as far as is known: a HAR counts as one until it is opened. */
  total: number;
  warnings: string[];
  items(): AsyncGenerator<Item>;
}

function unreadable(source: string, problem: string, hint: string): BrowseSafeError {
  return new BrowseSafeError('file_unreadable', `${source === STDIN ? 'The input' : source} ${problem}`, { hint });
}

function checkPaths(sources: readonly string[]): void {
  if (sources.filter((each) => each === STDIN).length > 1)
    throw unreadable(STDIN, 'can be read only once', 'Give - once.');
  for (const source of sources.filter((each) => each !== STDIN)) {
    try {
      accessSync(expandHome(source), constants.R_OK);
    } catch (cause) {
      throw unreadableFile(source, 'the input', cause);
    }
  }
}

async function pipedTable(): Promise<Buffer> {
  const bytes = await readStart(STDIN, MOST_PIPED_TABLE_BYTES);
  if (bytes.length <= MOST_PIPED_TABLE_BYTES) return bytes;
  throw unreadable(STDIN, 'is over the limit of 256 MB for a piped table', 'Save it as a file, and name that.');
}

/** Finds every input, and reads each table through once, so that a wrong path or row is refused before any call. */
export async function planScan(sources: readonly string[], options: PlanOptions): Promise<Plan> {
  checkPaths(sources);
  const { view, textColumn, output } = options;
  const wantsRows = Boolean(options.rows || textColumn);
  const steps: (() => AsyncIterable<Item> | Iterable<Item>)[] = [];
  const plan: Plan = {
    total: 0,
    warnings: [],
    async *items() {
      for (const step of steps) yield* step();
    },
  };

  async function addTable(source: string): Promise<void> {
    const known = [...TEXT_COLUMNS.flat(), ...(textColumn ? [columnName(textColumn)] : [])];
    const input = source === STDIN ? fileInMemory(STDIN, await pipedTable()) : source;
    const { openTable } = await import('../tables/open-table.ts');
    const table = await openTable(input, { role: 'the table', known });
    const column = findTextColumn(table, textColumn);
    let empty = 0;
    for await (const { cells } of table.rows()) {
      throwIfStopped(options);
      if (isBlank(rowText(cells, column, table))) empty++;
      else plan.total++;
    }
    if (empty > 0)
      plan.warnings.push(`Left out ${plural(empty, 'row')} of ${source} with nothing in ${quote(column)}.`);
    steps.push(() => itemsOfTable(table, column, view));
  }

  function addDocument(source: string, isNamed: boolean): void {
    plan.total++;
    function onMore(count: number): void {
      plan.total += count;
    }
    steps.push(() => itemsOfFile(source, { view, isNamed, onMore }));
  }

  function addUnread(source: string, reason: string): void {
    plan.total++;
    steps.push(() => [{ place: { source }, document: unreadDocument(reason) }]);
  }

  async function addFile(source: string): Promise<void> {
    const isTable = isTableName(source);
    const mayBeTable = isTable || /^(|txt|tab|dat|log)$/.test(extensionOf(source));
    if ((wantsRows && mayBeTable) || extensionOf(source) === 'parquet') return addTable(source);
    if (isTable && output) {
      // A report on one text would say nothing, so a table is taken by its rows if it has a column of texts.
      return addTable(source).catch((error: unknown) => {
        if (!hasCode(error, 'column_missing') || !/^(json|ya?ml)$/.test(extensionOf(source))) throw error;
        addDocument(source, true);
      });
    }
    if (/^([ct]sv|jsonl|ndjson)$/.test(extensionOf(source))) {
      plan.warnings.push(`${source} is read as one text. Add --rows to check each of its rows.`);
    }
    addDocument(source, true);
  }

  async function addFolder(folder: string): Promise<void> {
    const { files, skipped, hidden } = listFiles(expandHome(folder));
    for (const path of files.map((file) => join(folder, file))) {
      if (!statOf(expandHome(path))?.isFile()) addUnread(path, 'It is not a plain file, or a link to one');
      else if (wantsRows && isTableName(path)) await addTable(path);
      else addDocument(path, false);
    }
    for (const { file, reason } of skipped) addUnread(join(folder, file), reason);
    if (hidden.length > 0) plan.warnings.push(`Left out what is hidden in ${folder}: ${listOf(hidden, 5)}.`);
  }

  for (const source of sources) await (statOf(expandHome(source))?.isDirectory() ? addFolder(source) : addFile(source));
  if (plan.total > 0) return plan;
  throw new BrowseSafeError('nothing_selected', `There is nothing to scan in ${listOf(sources, 5)}`, {
    hint: 'Name a file, a folder that holds some, or a table with texts in it.',
  });
}
