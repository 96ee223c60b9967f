import { type AsyncBuffer, type FileMetaData, parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { tryParseJson } from '../../core/json.ts';
import { type Cells, columnName, type TableRow } from '../cells.ts';
import { PARQUET_CODECS } from '../codecs.ts';
import { parquetProblem, wholeBuffer } from '../hyparquet.ts';
import { refusal, type TableFile } from '../table-file.ts';
import type { Reader, TableOptions } from './format.ts';
import { cellMaker } from './records.ts';

const BATCH_ROWS = 4096;
/** A row group is decoded whole. */
const GROUP_LIMIT_MB = 1536;

const featuresSchema = z.object({
  info: z.object({ features: z.record(z.string(), z.object({ names: z.array(z.string()).optional() }).catch({})) }),
});

/** Hugging Face stores a class as a number, and its name in the footer. */
function classNamesIn(metadata: FileMetaData): Map<string, string[]> {
  const entry = metadata.key_value_metadata?.find(({ key }) => key === 'huggingface');
  const features = featuresSchema.safeParse(tryParseJson(entry?.value ?? '')).data?.info.features ?? {};
  return new Map(Object.entries(features).flatMap(([key, { names }]) => (names ? [[columnName(key), names]] : [])));
}

export async function readParquet(file: TableFile, { known }: TableOptions): Promise<Reader> {
  const bytes: AsyncBuffer = {
    byteLength: file.size,
    async slice(start, end = file.size) {
      return wholeBuffer(await file.read({ start, end }));
    },
  };
  function unreadable(cause: unknown): never {
    if (cause instanceof BrowseSafeError) throw cause;
    throw refusal(parquetProblem(file.name, cause), 'Save or download it again.', cause);
  }
  const metadata = await parquetMetadataAsync(bytes).catch(unreadable);
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  const groups = metadata.row_groups.filter((group) => group.num_rows > 0);
  if (groups.some((group) => group.total_byte_size > GROUP_LIMIT_MB * 2 ** 20)) {
    throw refusal(`A row group of ${file.name} is over ${GROUP_LIMIT_MB} MB`, 'Write it again with smaller groups.');
  }
  const cellsOf = cellMaker(file.name, known);

  /** By columns, since an object for each of a group's million rows would take several times the memory. */
  async function columnsOf(group: FileMetaData['row_groups'][number]): Promise<Map<string, unknown[]>> {
    const columns = new Map(names.map((name) => [name, new Array<unknown>(Number(group.num_rows))]));
    await parquetRead({
      file: bytes,
      metadata: { ...metadata, num_rows: group.num_rows, row_groups: [group] },
      compressors: PARQUET_CODECS,
      onChunk({ columnName: name, columnData, rowStart }) {
        const cells = columns.get(name) ?? [];
        for (let at = 0; at < columnData.length; at++) cells[rowStart + at] = columnData[at];
      },
    }).catch(unreadable);
    return columns;
  }

  async function* batches(): AsyncGenerator<TableRow[]> {
    let count = 0;
    for (const group of groups) {
      const columns = await columnsOf(group);
      const rows: TableRow[] = [];
      for (let at = 0; at < Number(group.num_rows); at++) {
        const record: Cells = {};
        for (const [name, cells] of columns) record[name] = cells[at];
        if (rows.push({ where: `Row ${++count}`, cells: cellsOf(record) }) === BATCH_ROWS) yield rows.splice(0);
      }
      yield rows;
    }
  }
  return { classNames: classNamesIn(metadata), batches };
}
