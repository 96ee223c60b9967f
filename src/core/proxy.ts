import { type Dispatcher, EnvHttpProxyAgent, request, fetch as undiciFetch } from 'undici';
import type { Transport } from './http.ts';

/**
 * Connections that honour `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`, which Node's own do not.
 * A request fails after `silenceMs` without a byte from the server; 0 leaves the limit to the caller.
 */
function createDispatcher(silenceMs: number): Dispatcher {
  return new EnvHttpProxyAgent({ headersTimeout: silenceMs, bodyTimeout: silenceMs, proxyTunnel: false });
}

export function createFetch(silenceMs: number): typeof fetch {
  const dispatcher = createDispatcher(silenceMs);
  // The package and Node's types declare the same interface twice, so the compiler cannot see that they agree.
  const send = undiciFetch as unknown as (input: unknown, init: object) => Promise<Response>;
  return (input, init) => send(input, { ...init, dispatcher });
}

export function createTransport(): Transport {
  const dispatcher = createDispatcher(0);
  return {
    async send(url, init) {
      const { statusCode: status, headers, body } = await request(url, { ...init, dispatcher });
      return { status, headers: { get: (name) => headers[name]?.toString() ?? null }, body };
    },
    close: () => dispatcher.destroy(),
  };
}
