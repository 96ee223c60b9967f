import { finished } from 'node:stream/promises';
import { promisify } from 'node:util';
import { CsvError, type Options, parse } from 'csv-parse';
import { type Cells, columnName, type TableRow } from '../cells.ts';
import { refusal, type TableFile } from '../table-file.ts';
import { type Head, ROW_LIMIT, textChunks, tooLong } from '../text-chunks.ts';
import { findLayout, holdsCells, parserOptions } from './csv-layout.ts';
import type { Reader, TableOptions } from './format.ts';
import { repeatedColumn } from './records.ts';

const HINT = 'Put double quotes round a text that holds the separator or a quote, and double each quote within it.';

/** A column with no name, or with the name of an earlier one, is called by its place. */
function distinctNames(header: string[], name: string, known: readonly string[]): string[] {
  const seen = new Set<string>();
  return header.map((column, index) => {
    const isRepeat = seen.has(column);
    seen.add(column);
    if (isRepeat && known.includes(column)) throw repeatedColumn(name, column);
    return column && !isRepeat ? column : `column_${index + 1}`;
  });
}

/** The parser forgives a quote inside a cell, but one that opens a cell by mistake would swallow the next rows. */
function swallowsRows(cell: string, raw: string): boolean {
  return cell.startsWith('"') && cell.includes('\n') && !raw.includes(cell.replaceAll('"', '""'));
}

export function readCsv(file: TableFile, head: Head, options: TableOptions): Reader {
  const { separator, headerAt, header } = findLayout(head.text, options);
  const columns = distinctNames(header, file.name, options.known);
  const strayQuote = (line: number): Error =>
    refusal(`${file.name} has a stray quote that never closes, at or after line ${line}`, HINT);
  /** Files that were joined repeat it. */
  const isHeader = (record: string[]): boolean =>
    header.length > 0 &&
    header.every((name, at) => (record[at]?.length ?? 0) < 64 && columnName(record[at] ?? '') === name);

  function cellsOf(record: string[], where: string): Cells {
    if (headerAt < 0) return Object.fromEntries(record.map((cell, index) => [index + 1, cell]));
    if (record.length > columns.length && record.slice(columns.length).some((cell) => cell.trim())) {
      throw refusal(`${where} of ${file.name} has more cells than its header`, HINT);
    }
    const cells: Cells = {};
    for (let at = 0; at < columns.length; at++) cells[columns[at] as string] = record[at];
    return cells;
  }

  async function* batches(): AsyncGenerator<TableRow[]> {
    const rows: TableRow[] = [];
    let [seen, lastLine] = [0, 0];
    function take({ record, raw }: { record: string[]; raw: string }, { lines }: { lines: number }): null {
      if (record.some((cell) => swallowsRows(cell, raw))) throw strayQuote(lastLine + 1);
      lastLine = lines;
      if (!holdsCells(record, separator) || seen++ <= headerAt || isHeader(record)) return null;
      if (lines > 1 || !/^sep=/i.test(raw))
        rows.push({ where: `Line ${lines}`, cells: cellsOf(record, `Line ${lines}`) });
      return null;
    }
    // The library's types do not follow `raw`, which wraps each record.
    const on_record = take as unknown as Options['on_record'];
    const parser = parse({ ...parserOptions(separator, options), raw: true, max_record_size: ROW_LIMIT, on_record });
    const write = promisify((chunk: string, done: (error: Error | null | undefined) => void) =>
      parser.write(chunk, done),
    );
    parser.on('error', () => {}).resume();
    try {
      for await (const chunk of textChunks(file)) {
        await write(chunk);
        yield rows.splice(0);
      }
      await finished(parser.end());
      yield rows;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      throw error.code === 'CSV_MAX_RECORD_SIZE'
        ? tooLong(`Line ${lastLine + 1}`, file.name)
        : strayQuote(lastLine + 1);
    } finally {
      parser.destroy();
    }
  }
  return { columns, batches };
}
