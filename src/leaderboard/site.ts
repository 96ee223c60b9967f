import type { HubSignIn } from './hugging-face.ts';
import type { Rules } from './rules.ts';
import type { Scorer } from './scorer.ts';
import type { Database } from './store/database.ts';
import type { Throttle } from './throttle.ts';

/** What every route may use. The labels are not here: only the scorer has them. */
export interface Site {
  /** The origin that visitors use. */
  url: string;
  title: string;
  rules: Rules;
  test: { pages: number; version: string | null };
  trustProxy: boolean;
  database: Database;
  scorer: Scorer;
  hub?: HubSignIn;
  /** By address. */
  failedSignIns: Throttle;
  /** By account. */
  rejectedUploads: Throttle;
  /** The ids of the accounts that have an upload in progress. */
  uploading: Set<number>;
  log(line: string): void;
}
