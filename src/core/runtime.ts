/**
 * All that the portable guard asks of Node. It imports none of Node's modules, so it bundles for any runtime, and what
 * needs Node is reached through here only when it is used.
 */
import { BrowseSafeError } from './errors.ts';
import { importFile } from './import-file.ts';

/** One of Node's own modules, such as `nodeModule?.('node:fs')`. Undefined in a browser or an edge worker. */
export const nodeModule: typeof process.getBuiltinModule | undefined = globalThis.process?.getBuiltinModule;

export const environment = (): Record<string, string | undefined> => globalThis.process?.env ?? {};

/** Whether this is the installed package on Node, with its other files beside it, rather than a bundle. */
export const IS_INSTALLED: boolean = Boolean(nodeModule) && /^file:.*\/core\/runtime\.[jt]s$/.test(import.meta.url);

export function notInstalled(purpose: string): BrowseSafeError {
  const where = nodeModule ? 'a bundle' : 'a browser or an edge worker';
  return new BrowseSafeError('bad_option', `${purpose} needs Node and the package's own files, not ${where}`, {
    hint: 'Run on Node with browsesafe-ts marked as external to the bundle, or choose another detector.',
  });
}

/** Loads a module that bundles must leave out. `path` is from `src`, with no extension. */
export async function importInstalled<Module>(path: string, purpose: string): Promise<Module> {
  if (!IS_INSTALLED) throw notInstalled(purpose);
  return importFile(import.meta.url.replace(/core\/runtime(?=\.[jt]s$)/, path));
}
