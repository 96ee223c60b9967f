import type { Stats } from 'node:fs';
import { environment, IS_INSTALLED, nodeModule, notInstalled } from './runtime.ts';

const join = (...parts: string[]): string => nodeModule?.('node:path').join(...parts) ?? parts.join('/');

/** A variable that is blank counts as unset, and one from a CRLF `.env` file loses its CR. */
export function envText(name: string): string | undefined {
  return environment()[name]?.trim() || undefined;
}

export function envFlag(name: string): boolean {
  return /^(1|true|yes|on)$/i.test(envText(name) ?? '');
}

export function envPath(name: string): string | undefined {
  const path = envText(name);
  return path && expandHome(path);
}

/** Shells leave the tilde alone in `--flag=~/path` and in quoted variables. */
export function expandHome(path: string): string {
  return nodeModule && /^~($|[\\/])/.test(path) ? join(nodeModule('node:os').homedir(), path.slice(1)) : path;
}

/** Undefined where nothing can be found at `path`. */
export function statOf(path: string): Stats | undefined {
  try {
    return nodeModule?.('node:fs').statSync(path);
  } catch {
    return undefined;
  }
}

export function fileName(path: string): string {
  return nodeModule?.('node:path').basename(path) ?? path;
}

/** A file that ships in the package. This module is two folders deep in both `src` and `dist`. */
export function packagePath(path: string): string {
  if (!IS_INSTALLED || !nodeModule) throw notInstalled(path);
  return join(nodeModule('node:url').fileURLToPath(import.meta.url), '../../..', path);
}

export function huggingFaceHome(): string {
  return envPath('HF_HOME') ?? join(envPath('XDG_CACHE_HOME') ?? expandHome('~/.cache'), 'huggingface');
}

/** By default in the folder that Hugging Face sets aside for other libraries, so it follows `HF_HOME` to a big disk. */
export function cacheFolder(): string {
  return envPath('BROWSESAFE_CACHE') ?? join(huggingFaceHome(), 'assets', 'browsesafe');
}
