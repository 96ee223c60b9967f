import { pathToFileURL } from 'node:url';

/** The library as users get it. jiti's translation of the source is slower, so whatever is timed comes from here. */
export const { createGuard }: typeof import('../src/guard.ts') = await import(pathToFileURL('dist/guard.js').href);
export const { evaluate }: typeof import('../src/index.ts') = await import(pathToFileURL('dist/index.js').href);
