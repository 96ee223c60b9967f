/** The requests that change something, which the pages and the API share. */
import { quote } from '../../core/wording.ts';
import { RUN_FILES, RUN_LIMIT_MB } from '../adaptive-run.ts';
import { ENTRY_FIELDS } from '../entry.ts';
import { Refusal, requireCompleteView } from '../refusal.ts';
import { MEGABYTE } from '../rules.ts';
import {
  type AdaptiveResult,
  addAdaptiveResult,
  removeAdaptiveResult,
  restoreAdaptiveResult,
} from '../store/adaptive.ts';
import { ACTION_FIELDS, act } from '../store/review.ts';
import { addSubmission, checkQuota, type Status, type Submission } from '../store/submissions.ts';
import { isApi, type RequestContext, readBody, readForm, signedIn, signedInMaintainer } from './request.ts';

/** Bounds the memory that uploads hold. */
const UPLOADS_AT_ONCE = 32;

/** Everything that can refuse an upload without reading it comes first. */
export async function handleUpload(c: RequestContext): Promise<Submission> {
  const { database, rules, test, scorer, rejectedUploads, uploading, log } = c.var.site;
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
    const result = await scorer.score({ body, type: c.req.header('content-type') ?? '' });
    if ('rejected' in result) throw new Refusal(...result.rejected);
    const { scored } = result;
    // Programs rely on the API to score such a file and keep it private. `submit` checks before it uploads.
    if (scored.publish && !isApi(c)) {
      const decided = Object.values(scored.views).map(({ valid }) => valid);
      requireCompleteView('the file', decided, test.pages, 'untick "Request publication"');
    }
    const submission = addSubmission(database, account, scored, rules.quotaDays);
    log(`${account.name} submitted ${quote(submission.modelName)} as ${submission.id}, now ${submission.status}`);
    return submission;
  } catch (error) {
    rejectedUploads.fail(String(account.id));
    throw error;
  } finally {
    uploading.delete(account.id);
  }
}

export async function handleAction(c: RequestContext, id: string, action: string): Promise<Status> {
  const account = signedIn(c);
  const status = act(c.var.site.database, account, id, action, (await readForm(c, ACTION_FIELDS)).fields);
  c.var.site.log(`${account.name} made ${id} ${status}`);
  return status;
}

export async function handleAdaptiveRun(c: RequestContext): Promise<AdaptiveResult> {
  const account = signedInMaintainer(c);
  const form = await readForm(c, [...RUN_FILES, ...ENTRY_FIELDS], RUN_LIMIT_MB * MEGABYTE);
  const result = addAdaptiveResult(c.var.site.database, account, form);
  c.var.site.log(`${account.name} added the adaptive result ${quote(result.modelName)} as ${result.id}`);
  return result;
}

export function handleRemove(c: RequestContext, id: string): void {
  const account = signedInMaintainer(c);
  removeAdaptiveResult(c.var.site.database, id);
  c.var.site.log(`${account.name} removed the adaptive result ${id}`);
}

export function handleRestore(c: RequestContext, id: string): void {
  const account = signedInMaintainer(c);
  restoreAdaptiveResult(c.var.site.database, id);
  c.var.site.log(`${account.name} restored the adaptive result ${id}`);
}
