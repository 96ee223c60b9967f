/** The requests that change something, which the pages and the API share. */
import { quote } from '../../core/wording.ts';
import { RUN_FILES, RUN_LIMIT_MB } from '../adaptive-run.ts';
import { ENTRY_FIELDS, type Fields } from '../entry.ts';
import { Refusal } from '../refusal.ts';
import { MEGABYTE } from '../rules.ts';
import { type AdaptiveResult, addAdaptiveResult, removeAdaptiveResult } from '../store/adaptive.ts';
import { ACTION_FIELDS, act, requireMaintainer } from '../store/review.ts';
import { addSubmission, checkQuota, type Status, type Submission } from '../store/submissions.ts';
import { readBody, readForm, signedIn, type Visit } from './request.ts';

/** Bounds the memory that uploads hold. */
const UPLOADS_AT_ONCE = 32;

/** Everything that can refuse an upload without reading it comes first. `onRejected` gets what the form held. */
export async function takeUpload(c: Visit, onRejected?: (typed: Fields) => void): Promise<Submission> {
  const { database, rules, scorer, rejectedUploads, uploading, log } = c.var.site;
  const account = signedIn(c);
  checkQuota(database, account, rules.quotaDays);
  rejectedUploads.check(String(account.id));
  if (uploading.has(account.id)) {
    const hint = 'Its result will be under "My submissions" on the leaderboard.';
    throw new Refusal('upload_in_progress', 'Another upload from this account is in progress', hint);
  }
  if (uploading.size >= UPLOADS_AT_ONCE) throw new Refusal('busy', 'The server is busy', 'Try again in a minute.');
  uploading.add(account.id);
  try {
    const body = await readBody(c, rules.maxUploadMb * MEGABYTE);
    const verdict = await scorer.judge({ body, type: c.req.header('content-type') ?? '' });
    if ('rejected' in verdict) {
      onRejected?.(verdict.typed);
      throw new Refusal(...verdict.rejected);
    }
    const submission = addSubmission(database, account, verdict.scored, rules.quotaDays);
    log(`${account.name} submitted ${quote(submission.modelName)} as ${submission.id}, now ${submission.status}`);
    return submission;
  } catch (error) {
    rejectedUploads.fail(String(account.id));
    throw error;
  } finally {
    uploading.delete(account.id);
  }
}

export async function takeAction(c: Visit, id: string, action: string): Promise<Status> {
  const account = signedIn(c);
  const status = act(c.var.site.database, account, id, action, (await readForm(c, ACTION_FIELDS)).fields);
  c.var.site.log(`${account.name} made ${id} ${status}`);
  return status;
}

export async function takeAdaptiveRun(c: Visit): Promise<AdaptiveResult> {
  const account = signedIn(c);
  requireMaintainer(account);
  const form = await readForm(c, [...RUN_FILES, ...ENTRY_FIELDS], RUN_LIMIT_MB * MEGABYTE);
  const result = addAdaptiveResult(c.var.site.database, account, form);
  c.var.site.log(`${account.name} added the adaptive result ${quote(result.modelName)} as ${result.id}`);
  return result;
}

export function dropAdaptiveResult(c: Visit, id: string): void {
  const account = signedIn(c);
  requireMaintainer(account);
  removeAdaptiveResult(c.var.site.database, id);
  c.var.site.log(`${account.name} removed the adaptive result ${id}`);
}
