import { lazy } from '../../core/lazy.ts';
import type { Answer, Backend, Input } from '../backend.ts';

/**
 * What every kind of detector gets: it is made ready before its first call, a failed start is tried again, and it
 * refuses calls once it is closed. Each call is counted, timed and passed through the caller's meter.
 */
export function managed(backend: Backend): Backend & { calls(): number } {
  const readiness = lazy(() => backend.ready());
  let calls = 0;

  async function timed(page: Input): Promise<Answer> {
    calls++;
    const startedAt = performance.now();
    const answer = await backend.ask(page);
    return { ...answer, latencyMs: answer.latencyMs ?? performance.now() - startedAt };
  }

  return {
    ...backend,
    calls: () => calls,
    ready: readiness.get,
    async ask(page, { meter } = {}) {
      await readiness.get();
      return meter ? meter(page, () => timed(page)) : timed(page);
    },
    close: async () => void (await Promise.all([readiness.close(), backend.close()])),
  };
}
