/** The most that a run accepts: calls in flight, worker processes, and seconds a call. */
export const RUN_LIMITS = { concurrency: 4096, workers: 256, timeout: 86_400 };
