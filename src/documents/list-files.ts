import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../core/errors.ts';

export interface Skipped {
  /** Its path within the folder, with forward slashes. */
  file: string;
  reason: string;
}

export interface Listing {
  /** Paths within the folder, with forward slashes, in order. */
  files: string[];
  skipped: Skipped[];
  /** Names that begin with a full stop. */
  hidden: string[];
}

/**
 * Lists a folder and its subfolders. It enters no link to a folder, and none for which `whySkip`, given the names
 * beside it, has a reason. Only a fault in the root is thrown.
 */
export function listFiles(
  root: string,
  whySkip?: (path: string, siblings: ReadonlySet<string>) => string | undefined,
): Listing {
  const listing: Listing = { files: [], skipped: [], hidden: [] };
  function visit(folder: string): void {
    let entries: Dirent[];
    try {
      entries = readdirSync(join(root, folder), { withFileTypes: true });
    } catch (cause) {
      if (!folder) throw cause;
      return void listing.skipped.push({ file: folder, reason: `The folder cannot be read (${systemCode(cause)})` });
    }
    const names = new Set(entries.map(({ name }) => name));
    for (const entry of entries) {
      const file = folder + entry.name;
      const reason = entry.isDirectory() && whySkip?.(join(root, file), names);
      if (entry.name.startsWith('.')) listing.hidden.push(file);
      else if (reason) listing.skipped.push({ file: `${file}/`, reason });
      else if (entry.isDirectory()) visit(`${file}/`);
      else listing.files.push(file);
    }
  }
  visit('');
  listing.files.sort();
  return listing;
}
