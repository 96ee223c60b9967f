/** What passes between the thread that serves HTTP and those that check. */
import type { TextView } from '../../core/detector.ts';
import type { BrowseSafeError } from '../../core/errors.ts';
import type { AuditLine } from '../../guard/options.ts';
import type { Change, Pieces } from '../conversations/pieces.ts';
import type { FlatOptions } from '../guard-options.ts';
import type { RefusalData } from '../refusal.ts';
import type { RouteName } from './routes.ts';

export interface ThreadData {
  options: Omit<FlatOptions, 'audit'>;
  view?: TextView;
  isAudited: boolean;
  /** The processes that a function detector may use. */
  workers?: number;
  /** The name of the `BroadcastChannel` for the detector's events. */
  channel: string;
}

export interface Job {
  route: RouteName;
  body: Uint8Array;
  conversation?: { id: string; pieces: Pieces };
}

/** What came of a job, besides its answer. */
export interface Effects {
  audit: AuditLine[];
  verdicts: { action: string; reason: string }[];
  decisions: { action: string; rule: string }[];
  /** A conversation to store anew. */
  started?: { id: string; change: Change };
  /** What the job's own conversation learnt. */
  change?: Change;
  /** The body names this conversation, so the job must be run again with it. */
  needs?: string;
}

export type Done = Effects & ({ answer: Uint8Array<ArrayBuffer> } | { refusal: RefusalData });

export type Readiness = { detector: string } | { error: Pick<BrowseSafeError, 'code' | 'message' | 'hint'> };
