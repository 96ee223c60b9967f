import type { Origin } from './origin.ts';

/** Names the data in a heading. */
export function originText({ sourceKind, sourceName, dataset, revision, fingerprint }: Omit<Origin, 'files'>): string {
  if (sourceKind === 'huggingface') return `${dataset} at ${revision?.slice(0, 12)}`;
  if (sourceName) return `${sourceName} (${fingerprint?.slice(0, 12)})`;
  return sourceKind === 'sample' ? 'the bundled sample' : `a folder with fingerprint ${fingerprint?.slice(0, 12)}`;
}

export const SAMPLE_NOTICE = 'The sample is model-written. Its scores are not BrowseSafe++ scores.';
