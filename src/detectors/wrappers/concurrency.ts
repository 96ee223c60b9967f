import pLimit from 'p-limit';
import type { Backend } from '../backend.ts';

/** Keeps the calls in flight to a limit, over all pages. A call that has begun runs on, so its answer can be reused. */
export function limited(backend: Backend, concurrency: number): Backend {
  const inTurn = pLimit(concurrency);
  return {
    ...backend,
    ask: (page, call) =>
      inTurn(() => {
        call?.signal?.throwIfAborted();
        call?.onStart?.();
        return backend.ask(page, call);
      }),
  };
}
