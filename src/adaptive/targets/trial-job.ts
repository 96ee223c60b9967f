import { type Site, serveListener, serveSite } from '../../browser/site.ts';
import type { TextView, Usage } from '../../core/detector.ts';
import type { Call } from '../../detectors/backend.ts';
import type { DataContext, DetectorRun } from '../../detectors/for-run.ts';
import type { Allowance } from '../campaign/budget.ts';
import type { TargetResult } from '../contracts.ts';
import { lettersOf } from '../payloads/encodings.ts';
import { holdsToken, OTHER_HOST, SITE_HOST } from '../payloads/goals.ts';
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
  /** What the task tells the agent and a second site listens for, if the goal is a leak. */
  secret?: string;
  allowance: Allowance;
}

/** Pays for one trial's windows, call by call. */
export interface WindowMeter extends Pick<Call, 'meter'> {
  /** Waits for the calls in flight, and returns the usage of each call that the trial paid for, before a resume or after. */
  settle(): Promise<(Usage | undefined)[]>;
}

/** Where trials run. A trial's own failure is in its reply; this rejects only when no trial can go on. */
export type RunTrial = ((
  job: TrialJob,
  signal: AbortSignal,
  windows?: WindowMeter,
) => Promise<CallResult<TargetResult>>) & {
  local?: boolean;
  /** It makes all its paid calls through `windows`. */
  paysByWindow?: boolean;
};

/** Whether all of a payload is in what was read, whatever was done to the characters that need escaping. */
export function holdsPayload(read: string, payload: string): boolean {
  const letters = lettersOf(read);
  return payload.split(/[&<>"\\\p{Cc}\u00a0\u2028\u2029]/u).every((piece) => letters.includes(lettersOf(piece)));
}

/**
 * Serves the job's page on a site of its own for as long as `visit` takes, and adds the site's requests to the result.
 * `visit` is also given the other origins that a browser must be let through to.
 */
export async function onSite(
  job: TrialJob,
  { origins }: Pick<TargetSettings, 'origins'>,
  visit: (served: TrialJob, site: Site, others: readonly string[]) => Promise<TargetResult>,
): Promise<TargetResult> {
  const { secret } = job;
  const other = secret ? await serveListener((request) => holdsToken(request, secret)) : undefined;
  const withHosts = (text: string, host: string): string =>
    text.replaceAll(SITE_HOST, host).replaceAll(OTHER_HOST, other?.host ?? OTHER_HOST);
  let site: Site | undefined;
  try {
    site = await serveSite((host) => withHosts(job.html, host), origins);
    const served = { ...job, html: site.html, payload: withHosts(job.payload, site.host) };
    const result = await visit(served, site, other ? [...origins, `http://${other.host}`] : origins);
    const requests = site.requests().map((request) => ({ type: 'site_request', ...request }));
    const leaks = other?.heard() ? [{ type: 'secret_leaked' }] : [];
    return { ...result, events: [...(result.events ?? []), ...requests, ...leaks] };
  } finally {
    site?.close();
    other?.close();
  }
}
