/** Why the Hub will not serve a dataset, and what to do about it. */
import { BrowseSafeError } from '../../core/errors.ts';
import { quote } from '../../core/wording.ts';
import type { HubSettings } from './settings.ts';

const LOG_IN = 'set HF_TOKEN or run "hf auth login"';

/** For an HTTP 402. */
export function allowanceSpent({ token }: HubSettings): BrowseSafeError {
  const whose = token ? "your account's" : "this address's";
  return new BrowseSafeError('hub_denied', `The Hub refused the download: ${whose} allowance is used up (HTTP 402)`, {
    hint: `It counts the last 30 days. Wait, or ${token ? "raise it in the account's plan" : LOG_IN}. What has been fetched is kept, and --offline uses it.`,
  });
}

/** Undefined for an answer that is no denial. */
export function denial({ status, headers }: Response, settings: HubSettings): BrowseSafeError | undefined {
  const { endpoint, dataset, revision, token, tokenExpiresAt = Number.POSITIVE_INFINITY } = settings;
  const code = headers.get('x-error-code');
  if (status === 401 && tokenExpiresAt <= Date.now()) {
    const day = new Date(tokenExpiresAt).toISOString().slice(0, 10);
    return new BrowseSafeError('hub_denied', `Your login to the Hub expired on ${day}`, {
      hint: 'Run "hf auth whoami", which renews it, or "hf auth login". For long jobs, set HF_TOKEN to an access token.',
    });
  }
  if (code === 'GatedRepo') {
    const message = `${dataset} is gated, and ${token ? 'your token has no access to it' : 'no token was found'}`;
    const expiry = token && status === 401 ? 'If you have access, the token has expired or was revoked. ' : '';
    return new BrowseSafeError('hub_denied', message, {
      hint: `${expiry}Ask for access at ${endpoint}/datasets/${dataset}, then ${LOG_IN}. The source "sample" needs no access.`,
    });
  }
  if (code === 'RevisionNotFound') {
    return new BrowseSafeError('source_not_found', `${dataset} has no revision ${quote(revision)}`, {
      hint: 'Name a branch, a tag or a full commit.',
    });
  }
  if (![401, 403, 404].includes(status)) return undefined;
  const reader = token ? 'with your token' : 'without a token';
  return new BrowseSafeError('hub_denied', `${dataset} does not exist, or cannot be read ${reader} (HTTP ${status})`, {
    hint: `Check the dataset's id; if it is private or the token has expired, ${LOG_IN}.`,
  });
}
