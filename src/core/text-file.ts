import { readFile } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { BrowseSafeError } from './errors.ts';
import { expandHome, statOf } from './locations.ts';
import { isMostlyUtf8, markedEncoding } from './unicode-bytes.ts';
import { pathProblem } from './wording.ts';

const SIZE_LIMIT_MB = 256;

/** Text as editors, PowerShell and spreadsheets save it, with no BOM and with `\n` for every line ending. */
export function decodeTextFile(bytes: Buffer): string {
  const encoding = markedEncoding(bytes) ?? (isMostlyUtf8(bytes) ? 'utf-8' : 'windows-1252');
  return legacyHookDecode(bytes, encoding).replace(/\r\n?/g, '\n');
}

/** Reads a file that a user brings. `role` says what it is, as in `the pair id file`. */
export async function readUserFile(path: string, role: string): Promise<Buffer> {
  if ((statOf(expandHome(path))?.size ?? 0) > SIZE_LIMIT_MB * 2 ** 20) {
    throw new BrowseSafeError('file_unreadable', `${path} is over the limit of ${SIZE_LIMIT_MB} MB for ${role}`, {
      hint: 'Check that it is the file you meant.',
    });
  }
  return readFile(expandHome(path)).catch((cause: unknown) => {
    throw unreadableFile(path, role, cause);
  });
}

export function unreadableFile(path: string, role: string, cause: unknown): BrowseSafeError {
  return new BrowseSafeError('file_unreadable', pathProblem(role, path, cause), {
    hint: 'Check the path, and that it is a file you may read.',
    cause,
  });
}
