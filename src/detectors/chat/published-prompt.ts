import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { BrowseSafeError } from '../../core/errors.ts';
import { type JobOptions, throwIfStopped } from '../../core/events.ts';
import { writeWhole } from '../../core/files.ts';
import { sha256 } from '../../core/hash.ts';
import { networkCode } from '../../core/http.ts';
import { cacheFolder } from '../../core/locations.ts';
import { createFetch } from '../../core/proxy.ts';
import { decodeTextFile, readUserFile } from '../../core/text-file.ts';
import { findPackageFolder } from '../../python/interpreter.ts';

const FETCH_LIMIT_MS = 15_000;

/** The leaderboard's prompt is its authors' text, so this package holds only where to find it and its hash. */
export const PUBLISHED = {
  sha256: 'fec28e56d5a411982abc20d7ce2a6c025dc0cb92f1d63f769ea8aa247a4d70f3',
  url: 'https://raw.githubusercontent.com/perplexityai/browsesafe-plus-plus/a848d38df15c66787642b8fef8094061ce81b047/src/browsesafe_pp/evaluation/prompts.py',
};

/** The prompt in the user's file, or with no file the leaderboard's. */
export async function readPrompt(
  file: string | undefined,
  job: { offline?: boolean } & JobOptions,
): Promise<{ name: string; text: string; leaderboard: boolean }> {
  if (file === undefined) return { name: 'browsesafe-1.0', text: await fetchPublishedPrompt(job), leaderboard: true };
  const text = decodeTextFile(await readUserFile(file, 'the prompt file')).trim();
  if (text) return { name: basename(file), text, leaderboard: sha256(text) === PUBLISHED.sha256 };
  throw new BrowseSafeError('file_unreadable', `${file} is empty`, { hint: 'Write the system prompt in it.' });
}

/** From the cache, an installed `browsesafe_pp`, or the pinned commit. No code from either is run. */
export async function fetchPublishedPrompt(
  { offline, signal }: { offline?: boolean } & JobOptions,
  pin: typeof PUBLISHED = PUBLISHED,
): Promise<string> {
  const cached = join(cacheFolder(), 'v1', 'prompts', `${pin.sha256}.txt`);
  const kept = await readFile(cached, 'utf8').catch(() => '');
  if (sha256(kept) === pin.sha256) return kept;

  const problems: string[] = [];
  const sources = {
    'the Python SDK': installedSource,
    GitHub: () => (offline ? 'was not asked, offline' : pinnedSource(pin.url, signal)),
  };
  for (const [name, read] of Object.entries(sources)) {
    const source = await read();
    const text =
      typeof source === 'string' ? '' : (/^BROWSESAFE_1_0 = '''(.*?)'''/ms.exec(decodeTextFile(source))?.[1] ?? '');
    if (sha256(text) === pin.sha256) {
      await writeWhole(cached, text).catch(() => {});
      return text;
    }
    problems.push(`${name} ${typeof source === 'string' ? source : 'has a prompt with another hash'}`);
  }
  throwIfStopped({ signal });
  throw new BrowseSafeError(
    'prompt_unavailable',
    `The leaderboard's prompt is not available: ${problems.join(', and ')}`,
    {
      hint: "Install the official Python SDK, or use --prompt builtin, whose scores do not compare with the leaderboard's.",
    },
  );
}

/** The SDK's source file, or why it is not available. */
async function installedSource(): Promise<Buffer | string> {
  const folder = await findPackageFolder('browsesafe_pp');
  return folder ? readFile(join(folder, 'evaluation', 'prompts.py')).catch(() => 'has no prompts') : 'is not installed';
}

async function pinnedSource(url: string, stop: AbortSignal | undefined): Promise<Buffer | string> {
  try {
    const response = await createFetch(FETCH_LIMIT_MS)(url, { signal: stop });
    return response.ok ? Buffer.from(await response.arrayBuffer()) : `answered HTTP ${response.status}`;
  } catch (error) {
    return `cannot be reached (${networkCode(error)})`;
  }
}
