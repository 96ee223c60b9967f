import { isBlank, type TableRow } from './cells.ts';
import { readCsv } from './formats/csv.ts';
import type { Reader, TableOptions } from './formats/format.ts';
import { isJson, readJson } from './formats/json.ts';
import { readParquet } from './formats/parquet.ts';
import { isYaml, readYaml } from './formats/yaml.ts';
import { type TableFile, type TableInput, toTableFile } from './table-file.ts';
import { headOf } from './text-chunks.ts';

const SAMPLE_ROWS = 100;

export interface Table {
  name: string;
  format: 'csv' | 'json' | 'yaml' | 'parquet';
  /** By `columnName`. Where each row names its own, those of the sample. */
  columns: string[];
  /** The first rows. */
  sample: TableRow[];
  /** For columns of numbers that stand for names, those names. */
  classNames: Map<string, string[]>;
  /** Streams the rows that are not empty, from the first each time. */
  rows(): AsyncGenerator<TableRow>;
}

async function readerFor(file: TableFile, options: TableOptions): Promise<[Table['format'], Reader]> {
  const magic = file.size > 4 ? await file.read({ start: 0, end: 4 }) : '';
  if (String(magic) === 'PAR1') return ['parquet', await readParquet(file, options)];
  const head = await headOf(file);
  if (isJson(head, file.name)) return ['json', readJson(file, head, options)];
  if (isYaml(head, file.name, options.known)) return ['yaml', readYaml(file, head, options)];
  return ['csv', readCsv(file, head, options)];
}

/**
 * Opens CSV, TSV, JSON, JSON Lines, YAML or Parquet, as people save them. Text may be gzipped.
 *
 * @example
 * const table = await openTable('labels.csv', { role: 'the labels file', known: ['id', 'label'] });
 * for await (const { where, cells } of table.rows()) console.log(where, cells.id);
 */
export async function openTable(input: TableInput, options: TableOptions): Promise<Table> {
  const file = await toTableFile(input, options.role);
  const [format, reader] = await readerFor(file, options);

  async function* rows(): AsyncGenerator<TableRow> {
    for await (const batch of reader.batches()) {
      for (const row of batch) if (!Object.values(row.cells).every(isBlank)) yield row;
    }
  }
  const sample: TableRow[] = [];
  for await (const row of rows()) if (sample.push(row) === SAMPLE_ROWS) break;
  const columns = [...new Set([...(reader.columns ?? []), ...sample.flatMap(({ cells }) => Object.keys(cells))])];
  return { name: file.name, format, columns, sample, classNames: reader.classNames ?? new Map(), rows };
}
