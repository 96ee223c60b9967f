/** What an operator may change. */
export interface Rules {
  /** Days between an account's scored submissions; 0 for no wait. */
  quotaDays: number;
  /** The least age of a Hugging Face account; 0 for any. */
  minAccountDays: number;
  /** Community rows that a board shows until asked for all. */
  top: number;
  /** A row with a lower F1, from 0 to 1, is hidden until asked for. */
  minF1: number;
  /** The largest upload, in units of 2^20 bytes. */
  maxUploadMb: number;
}

/** The published leaderboard's, but for the upload limit, which is some five times a full submission. */
export const DEFAULT_RULES: Rules = { quotaDays: 7, minAccountDays: 60, top: 5, minF1: 0.5, maxUploadMb: 16 };

export const RULE_LIMITS = { days: 3650, top: 100, maxUploadMb: 256 };

export const DEFAULT_PORT = 7860;

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;
export const MEGABYTE = 2 ** 20;

/** Rows in one answer. */
export const PAGE_SIZE = 100;
/** Decisions and removals that are listed for maintainers to undo. */
export const RECENT_CHANGES = 50;

/** `2026-12-25 09:30 UTC`, from an ISO time. */
export function timeText(time: string): string {
  return `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;
}

/** The end of a wait, rounded up, so that whoever comes back at that minute is let in. */
export function waitEndText(time: string): string {
  return timeText(new Date(Date.parse(time) + MINUTE_MS - 1).toISOString());
}
