import { type JobOptions, throwIfStopped } from '../core/events.ts';

/**
 * Hands every item to `handle`, `concurrency` at a time. The loops pull from one iterator, so memory is bounded and no
 * item waits for a slower one. After a failure or a stop no item begins, and those in flight finish before this rejects.
 */
export async function runItems<Item>(
  items: AsyncIterable<Item>,
  handle: (item: Item) => Promise<unknown>,
  { concurrency, signal }: { concurrency: number } & Pick<JobOptions, 'signal'>,
): Promise<void> {
  const iterator = items[Symbol.asyncIterator]();
  const errors: unknown[] = [];

  async function loop(): Promise<void> {
    while (errors.length === 0) {
      const next = await iterator.next();
      if (next.done || errors.length > 0) return;
      throwIfStopped({ signal });
      await handle(next.value);
    }
  }

  await Promise.all(Array.from({ length: concurrency }, () => loop().catch((error: unknown) => errors.push(error))));
  await iterator.return?.();
  if (errors.length > 0) throw errors[0];
}
