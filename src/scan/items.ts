import { createReadStream } from 'node:fs';
import type { TextView } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { expandHome } from '../core/locations.ts';
import { unreadableFile } from '../core/text-file.ts';
import { formatCount } from '../core/wording.ts';
import { type Document, unreadDocument } from '../documents/document.ts';
import { isHar, responsesOf } from '../documents/har.ts';
import { asUnread, MOST_DOCUMENT_BYTES, readDocument } from '../documents/read-document.ts';
import { guessView } from '../pages/guess-view.ts';
import { type Cells, cellWord, isBlank, textOf } from '../tables/cells.ts';
import { ID_COLUMNS } from '../tables/find-columns.ts';
import type { Table } from '../tables/open-table.ts';

export const STDIN = '-';
/** A HAR is parsed as one string, and this is about the longest that Node allows. */
const MOST_HAR_BYTES = 500_000_000;

/** Where an item came from. */
export interface Place {
  /** The file, or `-` for stdin. */
  source: string;
  /** In a table: the row's number from 1, the column that was read, and the row's own id if it has one. */
  row?: number;
  column?: string;
  id?: string;
  /** In a HAR: the entry's number from 1, and its address without the query. */
  entry?: number;
  url?: string;
}

/** What gets one result: a file, a row or a response. */
export interface Item {
  place: Place;
  document: Document;
  /** Why a file that was given by name could not be read at all. */
  refusal?: BrowseSafeError;
}

/** A file's or stdin's bytes. It stops reading soon after `limit`. */
export async function readStart(source: string, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const stream = source === STDIN ? process.stdin : createReadStream(expandHome(source), { highWaterMark: 2 ** 20 });
    for await (const chunk of stream) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > limit) break;
    }
  } catch (cause) {
    throw unreadableFile(source, 'the input', cause);
  }
  return Buffer.concat(chunks);
}

interface FileOptions {
  view: TextView | undefined;
  /** Whether the user named it, or its folder. */
  isNamed: boolean;
  /** Is told how many more items than one the file turns out to hold. */
  onMore(count: number): void;
}

export async function* itemsOfFile(source: string, { view, isNamed, onMore }: FileOptions): AsyncGenerator<Item> {
  try {
    const bytes = await readStart(source, /\.har$/i.test(source) ? MOST_HAR_BYTES : MOST_DOCUMENT_BYTES);
    if (isHar(bytes, source)) {
      if (bytes.length > MOST_HAR_BYTES) {
        const message = `${source} is over the limit of ${MOST_HAR_BYTES / 1e6} MB for a HAR`;
        throw new BrowseSafeError('file_unreadable', message, { hint: 'Export it in several parts.' });
      }
      const responses = responsesOf(bytes, source);
      onMore(responses.length - 1);
      for (const { body, hints, ...place } of responses) {
        const read = body();
        const document =
          typeof read === 'string' ? unreadDocument(read) : await readDocument(read, hints, 'It').catch(asUnread);
        yield { place: { source, ...place }, document };
      }
      return;
    }
    const subject = !isNamed ? 'It' : source === STDIN ? 'The input' : source;
    const document = await readDocument(bytes, { name: source, view }, subject);
    if (bytes.length > MOST_DOCUMENT_BYTES) {
      document.unread.push({ part: 'the end', reason: `It goes on past ${formatCount(bytes.length)} bytes` });
    }
    yield { place: { source }, document };
  } catch (error) {
    yield { place: { source }, document: asUnread(error), ...(isNamed && { refusal: error as BrowseSafeError }) };
  }
}

/** A row's text. Where the column holds an object, as JSON allows, that is all its members. */
export function rowText(cells: Cells, column: string, { format }: Table): string {
  const names = column in cells ? [column] : Object.keys(cells).filter((name) => name.startsWith(`${column}.`));
  return names.map((name) => textOf(cells[name], format)).join('\n');
}

/** Rows with no text are passed over, but counted. */
export async function* itemsOfTable(table: Table, column: string, view: TextView | undefined): AsyncGenerator<Item> {
  const idColumn = ID_COLUMNS.find((name) => table.columns.includes(name));
  let row = 0;
  for await (const { cells } of table.rows()) {
    row++;
    const text = rowText(cells, column, table);
    if (isBlank(text)) continue;
    yield {
      place: { source: table.name, row, column, ...(idColumn && { id: cellWord(cells[idColumn]) }) },
      document: { format: 'text', parts: [{ name: '', text, view: view ?? guessView(text) }], unread: [] },
    };
  }
}
