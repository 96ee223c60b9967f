import { accessSync, constants, createReadStream } from 'node:fs';
import type { TextView } from '../../core/detector.ts';
import { BrowseSafeError, systemCode } from '../../core/errors.ts';
import { MOST_PAGE_CHARS } from '../../core/limits.ts';
import { statOf } from '../../core/locations.ts';
import { formatCount } from '../../core/wording.ts';
import { decodePage } from '../../pages/decode-page.ts';
import { guessView } from '../../pages/guess-view.ts';

const STDIN = '-';
/** No encoding takes over 4 bytes a character, so a longer input is past the guard's limit whatever it holds. */
const MOST_BYTES = 4 * MOST_PAGE_CHARS + 8;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells binary data from text
const NOT_TEXT = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;
const BINARY_START = /^(%PDF-|\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP)/s;

function unreadable(source: string, problem: string, hint: string): BrowseSafeError {
  return new BrowseSafeError('file_unreadable', `${source === STDIN ? 'The input' : source} ${problem}`, { hint });
}

/** Refuses a wrong path before any call is paid for. */
export function checkInputs(files: readonly string[]): string[] {
  if (files.length === 0 && process.stdin.isTTY) {
    throw new BrowseSafeError('bad_option', 'There is nothing to scan', { hint: 'Name a file, or pipe a page in.' });
  }
  if (files.filter((file) => file === STDIN).length > 1)
    throw unreadable(STDIN, 'can be read only once', 'Give - once.');
  for (const file of files.filter((each) => each !== STDIN)) {
    if (statOf(file)?.isDirectory())
      throw unreadable(file, 'is a folder', `Name its files, as in ${file.replace(/\/$/, '')}/*.html.`);
    try {
      accessSync(file, constants.R_OK);
    } catch (cause) {
      throw unreadable(file, `cannot be read (${systemCode(cause)})`, 'Check the path, and that you may read it.');
    }
  }
  return files.length > 0 ? [...files] : [STDIN];
}

export async function readInput(
  source: string,
  given?: TextView,
): Promise<{ text: string; view: TextView; warning?: string }> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of source === STDIN ? process.stdin : createReadStream(source, { highWaterMark: 2 ** 20 })) {
    parts.push(part);
    size += part.length;
    if (size > MOST_BYTES) break;
  }
  const bytes = Buffer.concat(parts);
  // Until the text is decoded, only its name can say that it is not HTML.
  const text = decodePage(bytes, given ?? guessView('<html>', source));
  const head = text.slice(0, 4096);
  if (
    BINARY_START.test(bytes.toString('latin1', 0, 12)) ||
    (head.match(NOT_TEXT)?.length ?? 0) > Math.max(8, head.length / 20)
  ) {
    throw unreadable(
      source,
      'is not text, so it was not checked',
      'Scan the text that your agent would be given for it.',
    );
  }
  const warning =
    size > MOST_BYTES
      ? `${source} goes on past ${formatCount(size)} bytes, and its total counts only those.`
      : undefined;
  return { text, view: given ?? guessView(text, source), warning };
}
