import { isAscii } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { binaryFormat } from '../core/file-formats.ts';
import { guessEncoding } from '../core/guess-encoding.ts';
import { isMostlyUtf8, markedEncoding } from '../core/unicode-bytes.ts';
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

/** The same bytes, cut only after an ASCII byte, so that no chunk's encoding is judged by half a character. */
async function* wholeChunks(file: TableFile): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of byteChunks(file)) {
    const bytes = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    const end = bytes.findLastIndex((byte) => byte < 0x80) + 1 || bytes.length;
    rest = bytes.subarray(end);
    yield bytes.subarray(0, end);
  }
  yield rest;
}

function encodingOf(bytes: Buffer, name: string): string {
  const { encoding, doubt } = guessEncoding(bytes);
  if (doubt) throw refusal(`${name} ${doubt}`, 'Save it again as UTF-8.');
  return encoding;
}

/** The encoding is settled by the first chunk that is not ASCII, which may come late. */
async function* decodedChunks(file: TableFile): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let isFirst = true;
  for await (const chunk of wholeChunks(file)) {
    if (isFirst) checkIsText(chunk, file.name);
    const marked = isFirst ? markedEncoding(chunk) : undefined;
    isFirst = false;
    // Tools add a UTF-8 BOM to files that are not UTF-8, so that one is not believed.
    if (marked && marked !== 'utf-8') decoder = new TextDecoder(marked);
    const bytes = marked === 'utf-8' ? chunk.subarray(3) : chunk;
    // What looked like Windows-1252 may have been a stray byte in UTF-8.
    const isOpen = !decoder || (decoder.encoding === 'windows-1252' && isMostlyUtf8(bytes));
    if (isOpen && !isAscii(bytes)) decoder = new TextDecoder(encodingOf(bytes, file.name));
    const text = decoder ? decoder.decode(bytes, { stream: true }) : bytes.toString('latin1');
    if (decoder?.encoding === 'utf-8' && text.includes('\uFFFD'.repeat(4)) && !isMostlyUtf8(bytes)) {
      throw refusal(`${file.name} mixes UTF-8 with another encoding`, 'Save all of it as UTF-8.');
    }
    yield text;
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

/** The beginning of a text, from which its format is detected. */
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
