import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { BrowseSafeError, systemCode } from './errors.ts';
import { tryParseJson } from './json.ts';
import { expandHome, statOf } from './locations.ts';

/** Ends the name of a file that is still being written. */
export const PARTIAL_SUFFIX = '.partial';

/** Every command takes an output folder that is missing or empty, and no other. */
export function requireNewFolder(path: string): void {
  const found = statOf(expandHome(path));
  if (!found || (found.isDirectory() && readdirSync(expandHome(path)).length === 0)) return;
  throw new BrowseSafeError('output_exists', `${path} already exists`, { hint: 'Choose a new or empty folder.' });
}

/** Readers, other runs included, see the whole file or none of it. Makes the folder if need be. */
export async function writeWhole(path: string, data: string | Uint8Array | Iterable<string>): Promise<void> {
  const partial = `${path}.${randomUUID()}${PARTIAL_SUFFIX}`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, data);
    await rename(partial, path);
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => {});
    throw writeError(path, cause);
  }
}

export function writeError(path: string, cause: unknown): unknown {
  const code = systemCode(cause);
  if (code === undefined || cause instanceof BrowseSafeError) return cause;
  if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code)) {
    return new BrowseSafeError('disk_full', `The disk has no room for ${path} (${code})`, {
      hint: 'Free some space, then resume the run.',
      cause,
    });
  }
  return new BrowseSafeError('output_unwritable', `Cannot write ${path} (${code})`, {
    hint: 'Check that its folder is a folder and that you may write there.',
    cause,
  });
}

/** For caches, where a missing or damaged file is only a miss: undefined in both cases. */
export async function readCachedJson(path: string): Promise<unknown> {
  return tryParseJson(await readFile(path, 'utf8').catch(() => ''));
}
