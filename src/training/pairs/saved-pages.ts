import { type Dirent, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BrowseSafeError, systemCode } from '../../core/errors.ts';
import { type JobOptions, throwIfStopped } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import { expandHome, statOf } from '../../core/locations.ts';
import { decodePage } from '../../pages/decode-page.ts';
import { HTML_LIMITS } from '../../pages/html-tree.ts';
import { findSlots } from '../../pages/placements.ts';

export interface SavedPage {
  /** Its path within the folder, with forward slashes. */
  file: string;
  path: string;
  digest: string;
}

export interface Skipped {
  file: string;
  reason: string;
}

const HTML_NAME = /\.[sx]?html?$/i;
const HTML_START = /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)\b/i;
/** What browsers name the folder of a page's images, frames and scripts. */
const ASSETS = /(_files|_fichiers|_archivos|_arquivos|-Dateien)$/;
const LARGEST_MB = HTML_LIMITS.length / 1e6;

/** As a browser's parser gets it: decoded, with `\n` for every line ending. */
export async function readSavedPage(path: string): Promise<string> {
  return decodePage(await readFile(path), 'html').replace(/\r\n?/g, '\n');
}

function listFiles(root: string, folder: string, skipped: Skipped[]): string[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(join(root, folder), { withFileTypes: true });
  } catch (cause) {
    if (!folder) throw cause;
    skipped.push({ file: folder, reason: `The folder cannot be read (${systemCode(cause)})` });
    return [];
  }
  const names = new Set(entries.map(({ name }) => name.replace(HTML_NAME, '')));
  return entries.flatMap((entry) => {
    const file = folder + entry.name;
    if (entry.name.startsWith('.')) return [];
    if (!entry.isDirectory()) return [file];
    if (!ASSETS.test(file) || !names.has(entry.name.replace(ASSETS, ''))) return listFiles(root, `${file}/`, skipped);
    skipped.push({ file: `${file}/`, reason: 'It holds the images and scripts of a saved page' });
    return [];
  });
}

/** The page, or why it will not do. */
async function examine(path: string): Promise<{ html: string } | { reason: string }> {
  const found = statOf(path);
  if (!found?.isFile()) return { reason: found ? 'It is not a plain file' : 'It is a link that leads nowhere' };
  if (/\.(mht|mhtml|webarchive)$/i.test(path)) return { reason: 'It is a web archive; save the page as HTML' };
  const isNamedHtml = HTML_NAME.test(path);
  if (found.size > HTML_LIMITS.length) {
    return { reason: isNamedHtml ? `It is over the limit of ${LARGEST_MB} MB` : 'It is not an HTML file' };
  }
  try {
    const html = await readSavedPage(path);
    const head = html.slice(0, 4096);
    if (!isNamedHtml && !HTML_START.test(head)) return { reason: 'It is not an HTML file' };
    if (!html.trim()) return { reason: 'It is empty' };
    const controls = head.match(/(?![\t\n])\p{Cc}/gu)?.length ?? 0;
    if (controls > head.length / 50) return { reason: 'It holds binary data' };
    if (!/<[a-z][a-z\d]*[\s/>]/i.test(html)) return { reason: 'It has no HTML tags' };
    if (findSlots(html).length > 0) return { html };
    return { reason: 'It shows no text without its scripts; save it once it has loaded' };
  } catch (error) {
    if (error instanceof BrowseSafeError) return { reason: error.message };
    if (systemCode(error)) return { reason: `It cannot be read (${systemCode(error)})` };
    throw error;
  }
}

/** Reads every file in a folder and its subfolders, bar hidden ones, and keeps none of them in memory. */
export async function findSavedPages(
  folder: string,
  job: JobOptions,
): Promise<{ pages: SavedPage[]; skipped: Skipped[] }> {
  const root = expandHome(folder);
  const skipped: Skipped[] = [];
  let files: string[];
  try {
    files = listFiles(root, '', skipped).sort();
  } catch (cause) {
    const code = systemCode(cause);
    const problem = { ENOENT: 'does not exist', ENOTDIR: 'is not a folder' }[code ?? ''] ?? `cannot be read (${code})`;
    const hint = 'Give the folder that holds your saved .html files.';
    throw new BrowseSafeError('source_not_found', `${folder} ${problem}`, { hint, cause });
  }
  const pages = new Map<string, SavedPage>();
  for (const [done, file] of files.entries()) {
    throwIfStopped(job);
    job.onEvent?.({ type: 'progress', stage: 'Reading', done, total: files.length, unit: 'pages' });
    const path = join(root, file);
    const result = await examine(path);
    const digest = 'html' in result ? sha256(result.html) : '';
    if ('reason' in result) skipped.push({ file, reason: result.reason });
    else if (pages.has(digest)) skipped.push({ file, reason: `It is the same page as ${pages.get(digest)?.file}` });
    else pages.set(digest, { file, path, digest });
  }
  return { pages: [...pages.values()], skipped };
}
