import { join } from 'node:path';
import { fileWriter, type ParquetWriteOptions, ParquetWriter } from 'hyparquet-writer';
import type { Row } from './columns.ts';

// Taken from the writer, which may depend on another version of hyparquet than ours.
type SchemaElement = NonNullable<ParquetWriteOptions['schema']>[number];

type ColumnType = 'text' | 'flag' | 'list' | 'image';

const optional = (element: SchemaElement): SchemaElement => ({ repetition_type: 'OPTIONAL', ...element });
const text = (name: string): SchemaElement => optional({ name, type: 'BYTE_ARRAY', converted_type: 'UTF8' });

/** Types are spelled out because none can be inferred for a column of nulls. */
const TYPES: Record<ColumnType, (name: string) => SchemaElement[]> = {
  text: (name) => [text(name)],
  flag: (name) => [optional({ name, type: 'BOOLEAN' })],
  list: (name) => [
    optional({ name, converted_type: 'LIST', num_children: 1 }),
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    text('element'),
  ],
  image: (name) => [optional({ name, num_children: 2 }), optional({ name: 'bytes', type: 'BYTE_ARRAY' }), text('path')],
};

export type Columns = Readonly<Record<string, ColumnType>>;

/** A group is what a reader decodes at once, and all that a writer holds. */
const GROUP = { rows: 32, bytes: 32 * 2 ** 20 };
/** A shard's footer grows in memory with its groups. */
const SHARD = { groups: 256, bytes: 512 * 2 ** 20 };

function startFile(path: string, columns: Columns): ParquetWriter {
  const schema = Object.entries(columns).flatMap(([name, type]) => TYPES[type](name));
  return new ParquetWriter({
    writer: fileWriter(path),
    schema: [{ name: 'schema', num_children: Object.keys(columns).length }, ...schema],
    statistics: false,
  });
}

function writeGroup(file: ParquetWriter, columns: Columns, rows: readonly Row[]): void {
  const cell = (value: unknown): unknown => (typeof value === 'string' ? value.toWellFormed() : (value ?? null));
  const columnData = Object.keys(columns).map((name) => ({
    name,
    data: rows.map((row) => cell(row[name])),
    offsetIndex: false,
  }));
  void file.write({ columnData, rowGroupSize: rows.length });
}

/** For a small table. */
export function writeTable(path: string, columns: Columns, rows: readonly Row[]): void {
  const file = startFile(path, columns);
  writeGroup(file, columns, rows);
  void file.finish();
}

function sizeOf(cell: unknown): number {
  if (typeof cell === 'string' || cell instanceof Uint8Array) return cell.length;
  return typeof cell === 'object' && cell
    ? Object.values(cell).reduce((sum: number, each) => sum + sizeOf(each), 0)
    : 0;
}

/** Streams rows into `STEM0000.parquet`, `STEM0001.parquet` and so on. */
export class ShardWriter {
  readonly #folder: string;
  readonly #stem: string;
  readonly #columns: Columns;
  #file?: ParquetWriter;
  #rows: Row[] = [];
  #bytes = 0;
  #shards = 0;

  constructor(folder: string, stem: string, columns: Columns) {
    this.#folder = folder;
    this.#stem = stem;
    this.#columns = columns;
  }

  /** Rows that are added together share a group. */
  add(...rows: Row[]): void {
    this.#bytes += sizeOf(rows);
    if (this.#rows.push(...rows) >= GROUP.rows || this.#bytes >= GROUP.bytes) this.#flush();
  }

  finish(): void {
    if (this.#rows.length > 0) this.#flush();
    this.#closeShard();
  }

  #flush(): void {
    this.#file ??= startFile(
      join(this.#folder, `${this.#stem}${String(this.#shards++).padStart(4, '0')}.parquet`),
      this.#columns,
    );
    writeGroup(this.#file, this.#columns, this.#rows);
    this.#rows = [];
    this.#bytes = 0;
    if (this.#file.row_groups.length >= SHARD.groups || this.#file.writer.offset >= SHARD.bytes) this.#closeShard();
  }

  #closeShard(): void {
    void this.#file?.finish();
    this.#file = undefined;
  }
}
