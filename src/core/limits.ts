/** The most that a run accepts: calls in flight, worker processes, and seconds per call. */
export const RUN_LIMITS = { concurrency: 4096, workers: 256, timeout: 86_400 };

/** The longest page that a guard or a named detector reads, in code points. */
export const MOST_PAGE_CHARS = 32_000_000;

/** The largest event that a hook reads. */
export const HOOK_EVENT_MB = 32;
