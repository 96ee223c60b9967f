/** Sends requests as they are, and follows no redirect. */
export interface Transport {
  send(
    url: URL,
    init: { method: 'GET' | 'POST'; headers: Record<string, string>; body?: Uint8Array; signal: AbortSignal },
  ): Promise<{ status: number; headers: Pick<Headers, 'get'>; body: AsyncIterable<Uint8Array> | null }>;
  close(): Promise<void>;
}

/** How long a server asked us to wait, by `Retry-After` (seconds or a date) or the `t` of `RateLimit`. */
export function requestedWaitMs(headers: Pick<Headers, 'get'>): number | undefined {
  const after = headers.get('retry-after') || /\bt=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1];
  if (after === undefined) return undefined;
  const wait = Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() : Number(after) * 1000;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** The innermost system code of a failed `fetch`, such as `ECONNREFUSED`. It holds no address and no server's words. */
export function networkCode(error: unknown): string {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  if (cause) return networkCode(cause);
  return typeof code === 'string' ? code : 'connection failed';
}

/** Undefined for any other scheme, and for an address with a user name or password in it. */
export function plainHttpUrl(address: string): URL | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}
