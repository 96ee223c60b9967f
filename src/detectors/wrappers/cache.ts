import { LRUCache } from 'lru-cache';
import { sha256 } from '../../core/hash.ts';
import type { Answer, Backend, Input } from '../backend.ts';

/** Answers that are remembered, by a hash of their window: about 5 MB, and no page text. */
export const CACHE_SIZE = 10_000;

export function keyOf({ view, content, tool = '' }: Input): string {
  return `${sha256(content).slice(0, 32)} ${view} ${tool}`.trimEnd();
}

/** An overflow will happen again; any other failure may pass. */
export function isReusable({ outcome }: Answer): boolean {
  const failure = outcome.status === 'ok' ? outcome.value.failure : outcome.failure;
  return !failure || failure.cause === 'window_overflow';
}

/** Pays for each distinct window once. An answer that is used again comes without its usage and latency. */
export function cached(backend: Backend): Backend {
  const cache = new LRUCache<string, Promise<Answer>>({ max: CACHE_SIZE });
  return {
    ...backend,
    ask(page, call) {
      const key = keyOf(page);
      const known = cache.get(key);
      if (known) return known.then(({ outcome, model }) => ({ outcome, model }));
      const asking = backend.ask(page, call);
      cache.set(key, asking);
      asking.then(
        (answer) => isReusable(answer) || cache.delete(key),
        () => cache.delete(key),
      );
      return asking;
    },
  };
}
