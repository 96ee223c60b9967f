/** What the readers of tables and of dataset shards both need around hyparquet. */
import { describeThrown, oneLine } from '../core/wording.ts';

/** The bytes as an `ArrayBuffer`, copied only if they are part of a larger one. */
export function wholeBuffer({ buffer, byteOffset, length }: Uint8Array): ArrayBuffer {
  return (length === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + length)) as ArrayBuffer;
}

export function parquetProblem(name: string, cause: unknown): string {
  return `${name} cannot be read as Parquet: ${oneLine(describeThrown(cause)).replace(/^\w*Error: /, '')}`;
}
