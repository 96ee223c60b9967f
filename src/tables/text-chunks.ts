import { isAscii, isUtf8 } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { binaryFormat } from '../core/file-formats.ts';
import { guessEncoding } from '../core/guess-encoding.ts';
import { markedEncoding } from '../core/unicode-bytes.ts';
import { formatCount } from '../core/wording.ts';
import { byteChunks, refusal, type TableFile } from './table-file.ts';

/** The longest row, and the longest JSON file that is one object, in UTF-16 units. */
export const ROW_LIMIT = 256_000_000;

export function tooLong(where: string, name: string, limit = ROW_LIMIT): Error {
  return refusal(
    `${where} of ${name} is over the limit of ${formatCount(limit)} characters`,
    'Check that its quotes and brackets close. A large table can be saved as JSON Lines, CSV or Parquet.',
  );
}

function checkIsText(head: Buffer, name: string): void {
  const format = binaryFormat(head);
  if (format === undefined) return;
  throw refusal(`${name} is not a text file: it is ${format}`, 'Save the table as CSV, JSON Lines or Parquet.');
}

function decoderFor(bytes: Buffer, name: string): InstanceType<typeof TextDecoder> {
  const { encoding, doubt } = guessEncoding(bytes);
  if (doubt) throw refusal(`${name} ${doubt}`, 'Save it again as UTF-8.');
  return new TextDecoder(encoding);
}

/** The encoding is settled by the first chunk that is not ASCII, which may come late. */
async function* decodedChunks(file: TableFile): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let isFirst = true;
  for await (const bytes of byteChunks(file)) {
    if (isFirst) checkIsText(bytes, file.name);
    const marked = isFirst ? markedEncoding(bytes) : undefined;
    isFirst = false;
    // Tools add a UTF-8 mark to files that are not UTF-8, so that one is checked like any other bytes.
    if (marked && (marked !== 'utf-8' || isUtf8(bytes))) decoder = new TextDecoder(marked);
    const text = marked === 'utf-8' ? bytes.subarray(3) : bytes;
    if (!decoder && !isAscii(text)) decoder = decoderFor(text, file.name);
    yield decoder ? decoder.decode(text, { stream: true }) : text.toString('latin1');
  }
  yield decoder?.decode() ?? '';
}

/** The file's text in order, with no BOM and with `\n` for every line ending. */
export async function* textChunks(file: TableFile): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const chunk of decodedChunks(file)) {
    const text: string = afterReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    afterReturn = text.endsWith('\r');
    if (text) yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }
}

/** The beginning of a text, from which its format is told. */
export interface Head {
  text: string;
  isWhole: boolean;
}

const HEAD_CHARS = 64_000;

export async function headOf(file: TableFile): Promise<Head> {
  let text = '';
  for await (const chunk of textChunks(file)) {
    text += chunk;
    if (text.length > HEAD_CHARS) return { text: text.slice(0, HEAD_CHARS), isWhole: false };
  }
  return { text, isWhole: true };
}

/** The lines that each chunk completes, blank ones included. */
export async function* lineBatches(file: TableFile): AsyncGenerator<string[]> {
  let unfinished = '';
  let count = 0;
  for await (const chunk of textChunks(file)) {
    const lines = chunk.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    count += lines.length;
    if (unfinished.length > ROW_LIMIT) throw tooLong(`Line ${count + 1}`, file.name);
    yield lines;
  }
  yield [unfinished];
}
