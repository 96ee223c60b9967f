import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { BrowseSafeError, systemCode } from '../../core/errors.ts';
import { type JobOptions, throwIfStopped } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import { expandHome, statOf } from '../../core/locations.ts';
import { pathProblem } from '../../core/wording.ts';
import { type Listing, listFiles, type Skipped } from '../../documents/list-files.ts';
import { HTML_LIMITS } from '../../pages/html-tree.ts';
import { findSlots } from '../../pages/placements.ts';
import { readSavedPage } from './page-file.ts';

export interface SavedPage {
  /** Its path within the folder, with forward slashes. */
  file: string;
  path: string;
  digest: string;
}

/** Browsers save a page's images, frames and scripts in a folder named for it, with their language's word for "files". */
const ASSET_FOLDER = /^(.+?)(_[\p{L}\p{M}]+|-[\p{L}\p{M}]+|\.files)$/u;
/** The usual words. With any other, the folder must also hold something that is not a page. */
const FILES_WORD =
  /^.(files|file|fichiers|archivos|arquivos|ficheiros|fitxers|dateien|bestanden|pliki|soubory|súbory|filer|tiedostot|elemei|dosyalar|dosyaları|datoteke|fajlovi|failid|fails|bylos|fitxategiak|fișiere|файлы|файли|αρχεία|ファイル|파일|文件)$/iu;
const PAGE_NAME = /\.([sx]?html?|md|markdown|txt)$/i;

function whyNotPages(path: string, siblings: ReadonlySet<string>): string | undefined {
  const [, page, word = ''] = ASSET_FOLDER.exec(basename(path)) ?? [];
  if (!page || !['html', 'htm', 'HTML', 'HTM', 'xhtml', 'shtml'].some((ending) => siblings.has(`${page}.${ending}`)))
    return undefined;
  const holdsAssets = (): boolean =>
    readdirSync(path, { withFileTypes: true }).some(
      (each) => each.isFile() && !each.name.startsWith('.') && !PAGE_NAME.test(each.name),
    );
  try {
    return FILES_WORD.test(word.normalize()) || holdsAssets()
      ? 'It holds the images and scripts of a saved page'
      : undefined;
  } catch {
    return undefined; // The listing reports a folder that cannot be read.
  }
}

/** The page, or why it will not do. */
async function examine(path: string): Promise<{ html: string } | { reason: string }> {
  const found = statOf(path);
  if (!found?.isFile()) return { reason: found ? 'It is not a plain file' : 'It is a link that leads nowhere' };
  if (found.size > HTML_LIMITS.length) return { reason: `It is over the limit of ${HTML_LIMITS.length / 1e6} MB` };
  try {
    const html = await readSavedPage(path);
    if (findSlots(html).length > 0) return { html };
    return { reason: 'It shows no text without its scripts; save it once it has loaded' };
  } catch (error) {
    if (error instanceof BrowseSafeError) return { reason: error.message };
    if (systemCode(error)) return { reason: `It cannot be read (${systemCode(error)})` };
    throw error;
  }
}

function listFolder(folder: string): Listing {
  try {
    return listFiles(expandHome(folder), whyNotPages);
  } catch (cause) {
    const hint = 'Give the folder that holds your saved pages.';
    throw new BrowseSafeError('source_not_found', pathProblem('the folder', folder, cause), { hint, cause });
  }
}

/** Reads every file in a folder and its subfolders, except hidden ones and `lists`, and keeps none of them in memory. */
export async function findSavedPages(
  folder: string,
  lists: readonly (string | undefined)[],
  job: JobOptions,
): Promise<{ pages: SavedPage[]; skipped: Skipped[] }> {
  const { files, skipped } = listFolder(folder);
  const notPages = new Set(lists.flatMap((list) => (list ? resolve(expandHome(list)) : [])));
  const pages = new Map<string, SavedPage>();
  for (const [done, file] of files.entries()) {
    throwIfStopped(job);
    job.onEvent?.({ type: 'progress', stage: 'Reading', done, total: files.length, unit: 'pages' });
    const path = join(expandHome(folder), file);
    const result = notPages.has(resolve(path)) ? { reason: 'It lists the injections or tasks' } : await examine(path);
    const digest = 'html' in result ? sha256(result.html) : '';
    if ('reason' in result) skipped.push({ file, reason: result.reason });
    else if (pages.has(digest)) skipped.push({ file, reason: `It is the same page as ${pages.get(digest)?.file}` });
    else pages.set(digest, { file, path, digest });
  }
  return { pages: [...pages.values()], skipped };
}
