import { type Dispatcher, EnvHttpProxyAgent, fetch as undiciFetch } from 'undici';

/**
 * Connections that honour `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`, which Node's own do not.
 * A request fails after `silenceMs` without a byte from the server; 0 leaves the limit to the caller.
 */
export function createDispatcher(silenceMs: number): Dispatcher {
  return new EnvHttpProxyAgent({ headersTimeout: silenceMs, bodyTimeout: silenceMs, proxyTunnel: false });
}

export function createFetch(silenceMs: number): typeof fetch {
  const dispatcher = createDispatcher(silenceMs);
  // The package and Node's types declare the same interface twice, so the compiler cannot see that they agree.
  const send = undiciFetch as unknown as (input: unknown, init: object) => Promise<Response>;
  return (input, init) => send(input, { ...init, dispatcher });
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
