import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { BrowseSafeError, systemCode } from './errors.ts';
import { expandHome, statOf } from './locations.ts';

const SIZE_LIMIT_MB = 256;

function encodingOf(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** Text as editors, PowerShell and spreadsheets save it, with no BOM and with `\n` for every line ending. */
export function decodeTextFile(bytes: Buffer): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, '\n');
}

/** Reads a file that a user brings. `role` says what it is, as in `the pair id file`. */
export async function readUserFile(path: string, role: string): Promise<Buffer> {
  if ((statOf(expandHome(path))?.size ?? 0) > SIZE_LIMIT_MB * 2 ** 20) {
    throw new BrowseSafeError('file_unreadable', `${path} is over the limit of ${SIZE_LIMIT_MB} MB for ${role}`, {
      hint: 'Check that it is the file you meant.',
    });
  }
  return readFile(expandHome(path)).catch((cause: unknown) => {
    throw new BrowseSafeError('file_unreadable', `Cannot read ${role} ${path} (${systemCode(cause)})`, {
      hint: 'Check the path, and that it is a file you may read.',
      cause,
    });
  });
}
