import { datasetInfo, listFiles } from '@huggingface/hub';
import { BrowseSafeError, hasCode } from '../../core/errors.ts';
import { type JobOptions, sleep, throwIfStopped, warn } from '../../core/events.ts';
import { networkCode, requestedWaitMs } from '../../core/http.ts';
import { createFetch } from '../../core/proxy.ts';
import { allowanceSpent, denial } from './denials.ts';
import { COMMIT, type HubFile, type HubSettings } from './settings.ts';

const SILENCE_LIMIT_MS = 30_000;
/** The pauses between attempts after a dropped connection or a server error. */
const BACKOFF_MS = [100, 300, 1000, 3000];
const RATE_LIMIT_WAITS = 10;
/** The Hub counts requests over five minutes, so a longer wait is not its own. */
const LONGEST_WAIT_MS = 360_000;
const REDIRECT_LIMIT = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

/** Talks to the Hub and its storage. The token goes to the Hub's own origin and nowhere else. */
export class HubClient {
  private readonly settings: HubSettings;
  private readonly job: JobOptions;
  private readonly fetch = createFetch(SILENCE_LIMIT_MS);
  /** A rate limit holds for the whole account, so one 429 pauses every request. */
  private pausedUntil = 0;

  constructor(settings: HubSettings, job: JobOptions) {
    this.settings = settings;
    this.job = job;
  }

  async commit(): Promise<string> {
    const { dataset: name, revision, endpoint: hubUrl } = this.settings;
    if (COMMIT.test(revision)) return revision;
    const { sha } = await datasetInfo({ name, revision, hubUrl, additionalFields: ['sha'], fetch: this.fetchJson });
    if (COMMIT.test(sha)) return sha;
    throw this.unavailable('it named no commit');
  }

  async list(commit: string, folder: string): Promise<HubFile[]> {
    const { dataset: name, endpoint: hubUrl } = this.settings;
    const query = { repo: { type: 'dataset', name }, revision: commit, path: folder, hubUrl } as const;
    const files: HubFile[] = [];
    for await (const { type, path, size, oid, lfs } of listFiles({ ...query, fetch: this.fetchJson })) {
      if (type === 'file') files.push({ path, size, oid: lfs?.oid ?? oid ?? `${commit}/${path}` });
    }
    return files;
  }

  /** The address that serves a file's bytes: usually a signed one on another host, which expires. */
  async locate(commit: string, path: string): Promise<string> {
    let url = this.resolveUrl(commit, path);
    for (let hops = 0; this.isHub(url); hops++) {
      const response = await this.send(url, { method: 'HEAD' });
      if (response.ok) break;
      url = this.nextHop(response, url, hops);
    }
    return url;
  }

  /** A small file, whole. Undefined where the dataset has no such file. */
  async download(commit: string, path: string): Promise<Buffer | undefined> {
    try {
      return await this.getWhole(this.resolveUrl(commit, path), {}, async (response) =>
        Buffer.from(await response.arrayBuffer()),
      );
    } catch (error) {
      if (hasCode(error, 'source_not_found')) return undefined;
      throw error;
    }
  }

  /** One request and its redirects, with 429s waited out and passing faults tried again. The body is left to read. */
  async get(address: string, headers: Record<string, string>): Promise<Response> {
    for (let [url, hops] = [address, 0]; ; hops++) {
      const response = await this.send(url, { headers });
      if (response.ok) return response;
      await discard(response);
      if (!REDIRECTS.includes(response.status) && !this.isHub(url)) return response;
      url = this.nextHop(response, url, hops);
    }
  }

  /** Waits before another attempt, or gives up if there have been too many `faults`. */
  async backOff(faults: number, reason: string, cause?: unknown): Promise<undefined> {
    await this.pause(BACKOFF_MS[faults] ?? 0);
    if (faults >= BACKOFF_MS.length) throw this.unavailable(reason, cause);
  }

  unavailable(reason: string, cause?: unknown): BrowseSafeError {
    return new BrowseSafeError(
      'hub_unavailable',
      `The Hub at ${new URL(this.settings.endpoint).host} failed: ${reason}`,
      {
        hint: 'Try again; what has been fetched is kept. The source "sample" needs no network.',
        cause,
      },
    );
  }

  /** The `fetch` for `@huggingface/hub`, which would neither retry nor tell a gated dataset from a missing one. */
  private readonly fetchJson: typeof fetch = (url) =>
    this.getWhole(String(url), { accept: 'application/json' }, async (response) =>
      Response.json(await response.json(), { headers: { link: response.headers.get('link') ?? '' } }),
    );

  /** Asks again where the body cannot be read. */
  private async getWhole<T>(
    url: string,
    headers: Record<string, string>,
    read: (response: Response) => Promise<T>,
  ): Promise<T> {
    for (let faults = 0; ; faults++) {
      const response = await this.get(url, headers);
      try {
        if (response.ok) return await read(response);
      } catch {
        // Tried again below, like a refusal by storage.
      }
      await this.backOff(faults, response.ok ? 'its answer was cut short or garbled' : `HTTP ${response.status}`);
    }
  }

  private resolveUrl(commit: string, path: string): string {
    const { endpoint, dataset } = this.settings;
    return `${endpoint}/datasets/${dataset}/resolve/${commit}/${path.split('/').map(encodeURIComponent).join('/')}`;
  }

  private isHub(url: string): boolean {
    return new URL(url).origin === new URL(this.settings.endpoint).origin;
  }

  private async send(url: string, init: { method?: string; headers?: Record<string, string> }): Promise<Response> {
    const { token } = this.settings;
    const headers = { ...init.headers, ...(token && this.isHub(url) && { authorization: `Bearer ${token}` }) };
    for (let [faults, waits] = [0, 0]; ; ) {
      await this.pause(this.pausedUntil - Date.now());
      // A signal of its own, since fetch leaves a listener behind on the one that it is given.
      const signal = AbortSignal.any(this.job.signal ? [this.job.signal] : []);
      const response = await this.fetch(url, { ...init, headers, signal, redirect: 'manual' }).catch((cause: unknown) =>
        this.backOff(faults++, networkCode(cause), cause),
      );
      if (!response) continue;
      if (response.status === 402) {
        await discard(response);
        throw allowanceSpent(this.settings);
      }
      if (response.status !== 429 && response.status !== 408 && response.status < 500) return response;
      await discard(response);
      if (response.status === 429) this.slowDown(response, waits++);
      else await this.backOff(faults++, `HTTP ${response.status}`);
    }
  }

  private async pause(milliseconds: number): Promise<void> {
    if (milliseconds > 0) await sleep(milliseconds, this.job);
    throwIfStopped(this.job);
  }

  private slowDown(response: Response, waits: number): void {
    const wait = requestedWaitMs(response.headers) ?? Math.min(1000 * 2 ** waits, 60_000);
    if (waits >= RATE_LIMIT_WAITS || wait > LONGEST_WAIT_MS)
      throw this.unavailable('it keeps limiting requests (HTTP 429)');
    if (this.pausedUntil <= Date.now())
      warn(this.job, `The Hub is limiting requests; waiting ${Math.ceil(wait / 1000)} s.`);
    this.pausedUntil = Math.max(this.pausedUntil, Date.now() + Math.max(wait, BACKOFF_MS[0] as number));
  }

  private refusal(response: Response): BrowseSafeError {
    if (response.headers.get('x-error-code') === 'EntryNotFound') return noShards(this.settings.dataset);
    return denial(response, this.settings) ?? this.unavailable(`HTTP ${response.status}`);
  }

  private nextHop(response: Response, url: string, hops: number): string {
    const location = response.headers.get('location');
    if (!REDIRECTS.includes(response.status) || !location) throw this.refusal(response);
    if (hops >= REDIRECT_LIMIT || !URL.canParse(location, url)) throw this.unavailable('its redirects lead nowhere');
    return new URL(location, url).href;
  }
}

export function noShards(dataset: string): BrowseSafeError {
  return new BrowseSafeError('source_not_found', `${dataset} lacks the shards that this needs`, {
    hint: 'Check its id and revision, and that it has the BrowseSafe++ layout: data/members-*.parquet, test/data/test-*.parquet.',
  });
}

/** An unread body holds its connection. */
export async function discard(response: Response): Promise<void> {
  await response.body?.cancel().catch(() => {});
}
