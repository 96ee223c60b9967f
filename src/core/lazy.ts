import { BrowseSafeError } from './errors.ts';

export interface Lazy<T> {
  /** Starts it if need be. After a failure, the next call tries again. */
  get(): Promise<T>;
  /** Stops it if it was started. From then on, `get` rejects. */
  close(): Promise<void>;
}

export function closedError(): BrowseSafeError {
  return new BrowseSafeError('closed', 'The detector was used after close()', { hint: 'Create a new guard.' });
}

/** Something that is started when it is first needed, and at most once at a time. */
export function lazy<T>(start: () => Promise<T>, stop: (started: T) => unknown = () => {}): Lazy<T> {
  let starting: Promise<T> | undefined;
  let closed = false;
  return {
    get() {
      if (closed) return Promise.reject(closedError());
      starting ??= start().catch((error: unknown) => {
        starting = undefined;
        throw error;
      });
      return starting;
    },
    async close() {
      const started = closed ? undefined : starting;
      closed = true;
      await started?.then(stop, () => {});
    },
  };
}
