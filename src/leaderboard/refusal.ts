import { formatCount, plural } from '../core/wording.ts';
import { waitEndText } from './rules.ts';

const STATUSES = {
  bad_request: 400,
  bad_submission: 400,
  not_signed_in: 401,
  sign_in_failed: 401,
  account_too_new: 403,
  not_maintainer: 403,
  cross_site: 403,
  not_found: 404,
  wrong_status: 409,
  too_large: 413,
  quota_spent: 429,
  upload_in_progress: 429,
  too_many_failures: 429,
  server_fault: 500,
  provider_unavailable: 502,
  busy: 503,
} as const;

/** A request that the server turns down. Its words go to the visitor, so they hold nothing private. */
export class Refusal extends Error {
  readonly code: keyof typeof STATUSES;
  readonly status: (typeof STATUSES)[keyof typeof STATUSES];
  readonly hint: string;
  /** When to try again, as an ISO time. */
  readonly retryAt?: string;

  constructor(code: Refusal['code'], message: string, hint: string, retryAt?: string) {
    super(message);
    this.code = code;
    this.status = STATUSES[code];
    this.hint = hint;
    this.retryAt = retryAt;
  }
}

export function notFound(): Refusal {
  return new Refusal('not_found', 'There is nothing here that you may see', 'Check the address, and who is signed in.');
}

/** Refuses a request to publish an incomplete file, before it uses the quota. `decided` counts each view's pages. */
export function requireCompleteView(file: string, decided: number[], pages: number, otherwise: string): void {
  const most = Math.max(...decided);
  if (most >= pages) return;
  throw new Refusal(
    'bad_submission',
    `No view of ${file} can be published: the fullest decides ${formatCount(most)} of ${plural(pages, 'page')}`,
    `Fill the gaps with "predict --resume", or ${otherwise} to spend the quota on private scores.`,
  );
}

export function quotaSpent(nextAt: string): Refusal {
  return new Refusal(
    'quota_spent',
    `This account has used its quota, and may submit again at ${waitEndText(nextAt)}`,
    'Its scores so far are under "My submissions" on the leaderboard.',
    nextAt,
  );
}
