import { networkCode, requestedWaitMs, type Transport } from '../core/http.ts';
import { type Lazy, lazy } from '../core/lazy.ts';
import { failed, type Outcome } from '../core/outcome.ts';
import { IS_INSTALLED, importInstalled } from '../core/runtime.ts';

const ANSWER_LIMIT_MB = 16;

export interface HttpAnswer {
  status: number;
  /** Servers echo pages, so it is never shown or stored. */
  text: string;
  /** How long the server asked us to wait. */
  waitMs?: number;
}

interface Exchange {
  /** JSON to post. Without it, the request is a GET. */
  body?: Uint8Array;
  headers?: Record<string, string>;
  connections: Lazy<Transport>;
  /** Seconds, from connecting to the last byte. */
  timeout: number;
  /** When those seconds end, by `performance.now()`, if they began before this request. */
  deadline?: number;
}

/** The installed package honours the proxy variables. A bundle uses its runtime's own `fetch`. */
export function openConnections(): Lazy<Transport> {
  async function open(): Promise<Transport> {
    if (IS_INSTALLED) {
      return (await importInstalled<typeof import('../core/proxy.ts')>('core/proxy', 'A proxy')).createTransport();
    }
    return { send: (url, init) => fetch(url, { ...init, redirect: 'manual' }), close: async () => {} };
  }
  return lazy(open, (transport) => transport.close());
}

/** One request to a model's server. Redirects are not followed, so the key and the page go to the one address. */
export async function exchange(
  url: URL,
  { body, headers, connections, timeout, deadline }: Exchange,
): Promise<Outcome<HttpAnswer>> {
  const transport = await connections.get();
  const limit = new AbortController();
  const timer = setTimeout(
    () => limit.abort(),
    deadline === undefined ? timeout * 1000 : Math.max(0, deadline - performance.now()),
  );
  try {
    const response = await transport.send(url, {
      method: body ? 'POST' : 'GET',
      headers: { ...(body && { 'content-type': 'application/json' }), ...headers },
      body,
      signal: limit.signal,
    });
    const decoder = new TextDecoder();
    let [text, size] = ['', 0];
    for await (const part of response.body ?? []) {
      size += part.length;
      if (size > ANSWER_LIMIT_MB * 2 ** 20) return failed('server', `The answer is over ${ANSWER_LIMIT_MB} MB`);
      text += decoder.decode(part, { stream: true });
    }
    // Azure and Jev may give the wait in milliseconds instead.
    const waitMs = Number(response.headers.get('retry-after-ms')) || requestedWaitMs(response.headers);
    return { status: 'ok', value: { status: response.status, text, waitMs } };
  } catch (error) {
    if (limit.signal.aborted) return failed('timeout', `No answer in ${timeout} s`);
    return failed('network', `The request failed (${networkCode(error)})`);
  } finally {
    clearTimeout(timer);
  }
}
