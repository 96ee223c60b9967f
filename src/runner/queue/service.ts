import type { Identity } from '../run-folder.ts';

/** A job holds its request until a worker has answered, and from then on the answer alone. */
export type JobData = { request: unknown } | { answer: unknown };

/** What a set of workers does. */
export interface Service {
  /** For messages. */
  name: string;
  /** All that changes its answers. Only a worker with the same identity is given its jobs. */
  identity: Identity;
}
