import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expandHome } from './files.ts';

/** A variable that is blank counts as unset, and one from a CRLF `.env` file loses its CR. */
export function envText(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

export function envPath(name: string): string | undefined {
  const path = envText(name);
  return path && expandHome(path);
}

/** A file that ships in the package. This module is two folders deep in both `src` and `dist`. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function huggingFaceHome(): string {
  return envPath('HF_HOME') ?? join(envPath('XDG_CACHE_HOME') ?? join(homedir(), '.cache'), 'huggingface');
}

/** By default in the folder that Hugging Face sets aside for other libraries, so it follows `HF_HOME` to a big disk. */
export function cacheFolder(): string {
  return envPath('BROWSESAFE_CACHE') ?? join(huggingFaceHome(), 'assets', 'browsesafe');
}
