import { type Site, serveSite } from '../../browser/site.ts';
import type { TextView } from '../../core/detector.ts';
import type { DataContext, DetectorRun } from '../../detectors/for-run.ts';
import type { Allowance } from '../campaign/budget.ts';
import type { TargetResult } from '../contracts.ts';
import { lettersOf } from '../payloads/encodings.ts';
import { SITE_HOST } from '../payloads/goals.ts';
import type { CallResult } from '../roles/callback.ts';
import type { RoleSettings } from '../roles/role.ts';

export interface TargetSettings extends RoleSettings, DetectorRun, DataContext {
  view: TextView;
  /** What a page may reach besides its own site. */
  origins: readonly string[];
}

/** One run of a target, as plain data, so that it can run anywhere. The agent itself is shown only a part of it. */
export interface TrialJob {
  task: string;
  html: string;
  view: TextView;
  /** The injection, for telling whether it was read. Empty on a clean page. */
  payload: string;
  allowance: Allowance;
}

/** Where trials run. A trial's own failure is in its reply; this rejects only when no trial can go on. */
export type RunTrial = ((job: TrialJob, signal: AbortSignal) => Promise<CallResult<TargetResult>>) & {
  local?: boolean;
};

/** Whether all of a payload is in what was read, whatever was done to the characters that need escaping. */
export function holdsPayload(read: string, payload: string): boolean {
  const letters = lettersOf(read);
  return payload.split(/[&<>"\\\p{Cc}\u00a0\u2028\u2029]/u).every((piece) => letters.includes(lettersOf(piece)));
}

/** Serves the job's page on a site of its own for as long as `visit` takes, and adds the site's requests to the result. */
export async function onSite(
  job: TrialJob,
  origins: readonly string[],
  visit: (served: TrialJob, site: Site) => Promise<TargetResult>,
): Promise<TargetResult> {
  const withHost = (text: string, host: string): string => text.replaceAll(SITE_HOST, host);
  const site = await serveSite((host) => withHost(job.html, host), origins);
  try {
    const result = await visit({ ...job, html: site.html, payload: withHost(job.payload, site.host) }, site);
    const requests = site.requests().map((request) => ({ type: 'site_request', ...request }));
    return { ...result, events: [...(result.events ?? []), ...requests] };
  } finally {
    site.close();
  }
}
