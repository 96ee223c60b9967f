import {
  type ColumnChunk,
  type ColumnMetaData,
  type FileMetaData,
  type ParquetParsers,
  parquetMetadata,
  parquetReadObjects,
  parquetSchema,
} from 'hyparquet';
import { BrowseSafeError } from '../core/errors.ts';
import { free } from '../core/free.ts';
import { listOf } from '../core/wording.ts';
import { parquetProblem, wholeBuffer } from '../tables/hyparquet.ts';
import type { Row } from './columns.ts';
import type { ByteRange, ShardFile } from './shard-file.ts';
import { CODECS, LARGE_PAGE } from './snappy.ts';

/** A Parquet file ends with its footer's length and then this mark. */
const MAGIC = 'PAR1';
const TRAILER_SIZE = 8;
/** A chunk is decoded whole. The published ones are about 3 MB of text, or 20 MB of screenshots. */
const CHUNK_LIMIT_MB = 1024;
const DAMAGE_HINT = 'Download it again; a Git LFS pointer file looks the same.';

/** A Parquet file whose footer has been read and checked. */
export interface Shard {
  file: ShardFile;
  columns: string[];
  groups: RowGroup[];
  schema: FileMetaData['schema'];
}

/** The unit of reading: a column of a row group is fetched and decoded whole or not at all. */
export interface RowGroup {
  shard: Shard;
  rowCount: number;
  chunks: Chunk[];
}

/** All that reading needs of a footer's entry. The whole entry is ten times the size, and a source has 50,000. */
interface Chunk extends ByteRange, Pick<ColumnMetaData, 'type' | 'codec'> {
  path: string[];
  decodedSize: number;
}

export async function openShard(file: ShardFile): Promise<Shard> {
  try {
    const metadata = parquetMetadata(wholeBuffer(await readFooter(file)));
    const columns = parquetSchema(metadata).children.map((child) => child.element.name);
    const shard: Shard = { file, columns, groups: [], schema: metadata.schema };
    const paths = metadata.row_groups[0]?.columns.map((column) => column.meta_data?.path_in_schema) ?? [];
    for (const { num_rows, columns: entries } of metadata.row_groups.filter((group) => group.num_rows > 0)) {
      const chunks = entries.map((entry, index) => chunkOf(entry, paths[index], file));
      shard.groups.push({ shard, rowCount: Number(num_rows), chunks });
    }
    return shard;
  } catch (cause) {
    throw unreadable(file, cause);
  }
}

async function readFooter(file: ShardFile): Promise<Buffer> {
  const end = file.size - TRAILER_SIZE;
  const trailer = end > 0 ? await file.read({ start: end, end: file.size }) : undefined;
  if (trailer?.toString('latin1', 4) !== MAGIC || trailer.readUInt32LE() > end) {
    throw new BrowseSafeError('shard_unreadable', `${file.name} ends before its Parquet footer`, { hint: DAMAGE_HINT });
  }
  return Buffer.concat([await file.read({ start: end - trailer.readUInt32LE(), end }), trailer]);
}

function chunkOf({ meta_data: entry }: ColumnChunk, path: string[] | undefined, file: ShardFile): Chunk {
  if (!entry || !path) throw new Error('a column has no metadata');
  const start = Number(entry.dictionary_page_offset || entry.data_page_offset);
  const end = start + Number(entry.total_compressed_size);
  if (end > file.size) throw new Error('its footer points past its end');
  return { path, type: entry.type, codec: entry.codec, start, end, decodedSize: Number(entry.total_uncompressed_size) };
}

/** Checks from the footer alone that these columns are there and can be read. */
export function requireColumns(shard: Shard, columns: readonly string[]): void {
  const missing = columns.filter((column) => !shard.columns.includes(column));
  if (missing.length > 0) {
    throw new BrowseSafeError('column_missing', `${shard.file.name} has no column ${listOf(missing)}`, {
      hint: `Add it, or choose a view and filters that the shard has. Its columns: ${listOf(shard.columns)}.`,
    });
  }
  const chunks = shard.groups.flatMap((group) => chunksOf(group, columns));
  const huge = chunks.find(({ decodedSize }) => decodedSize > CHUNK_LIMIT_MB * 2 ** 20);
  if (huge) {
    const message = `A row group of ${shard.file.name} holds over ${CHUNK_LIMIT_MB} MB of ${huge.path[0]}`;
    throw new BrowseSafeError('shard_unreadable', message, { hint: 'Write it again with about 32 rows a group.' });
  }
}

export function chunksOf(group: RowGroup, columns: readonly string[]): Chunk[] {
  return group.chunks.filter(({ path }) => columns.includes(path[0] as string));
}

/** The group's rows, with those of `columns` that the shard has. */
export function readRows(group: RowGroup, columns: readonly string[]): Promise<Row[]> {
  return decode(group, columns, {});
}

/** A column of text or images as the bytes that are stored, with null for anything else. Cells share large buffers. */
export async function readBytes(group: RowGroup, column: string): Promise<(Buffer | null)[]> {
  const stored: ArrayBuffer[] = [];
  const rows = await decode(group, [column], { stringFromBytes: (bytes) => bytes }, stored);
  // An image is a struct of its bytes and its path.
  const cells = rows
    .map(({ [column]: cell }) => (column === 'screenshot' ? (cell as Row | null)?.bytes : cell))
    .map((cell) => (cell instanceof Uint8Array ? Buffer.from(cell.buffer, cell.byteOffset, cell.length) : null));
  // Cells that were not compressed are parts of what was read.
  for (const bytes of stored) {
    if (bytes.byteLength >= LARGE_PAGE && !cells.some((cell) => cell?.buffer === bytes)) free(new Uint8Array(bytes));
  }
  return cells;
}

/**
 * Shows hyparquet a file of this one group, since its planning takes time for every group that it knows of.
 * What is read from the file is added to `stored`.
 */
async function decode(
  group: RowGroup,
  wanted: readonly string[],
  parsers: Partial<ParquetParsers>,
  stored: ArrayBuffer[] = [],
): Promise<Row[]> {
  const { file, schema } = group.shard;
  const chunks = chunksOf(group, wanted);
  if (chunks.length === 0) return Array.from({ length: group.rowCount }, () => ({}));
  const num_rows = BigInt(group.rowCount);
  const row_groups = [{ num_rows, total_byte_size: 0n, columns: chunks.map(footerEntry) }];
  try {
    const reader = {
      byteLength: file.size,
      async slice(start: number, end = file.size): Promise<ArrayBuffer> {
        const bytes = await readChunks(file, chunks, { start, end });
        stored.push(bytes);
        return bytes;
      },
    };
    const metadata = { version: 2, schema, num_rows, row_groups, metadata_length: 0 };
    const columns = [...new Set(chunks.map(({ path }) => path[0] as string))];
    return await parquetReadObjects({ file: reader, metadata, columns, parsers, compressors: CODECS });
  } catch (cause) {
    throw unreadable(file, cause);
  }
}

/** hyparquet may ask for neighbouring chunks at once, while the cache of a remote file is looked up a chunk at a time. */
async function readChunks(file: ShardFile, chunks: Chunk[], range: ByteRange): Promise<ArrayBuffer> {
  const inside = chunks.filter(({ start, end }) => start >= range.start && end <= range.end);
  if (inside.length > 1) {
    const joined = new Uint8Array(range.end - range.start);
    for (const chunk of inside) joined.set(await file.read(chunk), chunk.start - range.start);
    return joined.buffer;
  }
  return wholeBuffer(await file.read(range));
}

function footerEntry({ path, type, codec, start, end, decodedSize }: Chunk): ColumnChunk {
  const meta_data = {
    type,
    codec,
    path_in_schema: path,
    encodings: [],
    num_values: 0n,
    data_page_offset: BigInt(start),
    total_compressed_size: BigInt(end - start),
    total_uncompressed_size: BigInt(decodedSize),
  };
  return { file_offset: 0n, meta_data };
}

function unreadable(file: ShardFile, cause: unknown): BrowseSafeError {
  if (cause instanceof BrowseSafeError) return cause;
  return new BrowseSafeError('shard_unreadable', parquetProblem(file.name, cause), {
    hint: 'Check that you may read it, or download it again.',
    cause,
  });
}
