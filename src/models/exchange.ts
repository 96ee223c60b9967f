import { type Dispatcher, request } from 'undici';
import { networkCode, requestedWaitMs } from '../core/http.ts';
import { failed, type Outcome } from '../core/outcome.ts';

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
  body?: Buffer;
  headers?: Record<string, string>;
  dispatcher: Dispatcher;
  /** Seconds, from connecting to the last byte. */
  timeout: number;
  /** When those seconds end, by `performance.now()`, if they began before this request. */
  deadline?: number;
}

/** One request to a model's server. Redirects are not followed, so the key and the page go to the one address. */
export async function exchange(
  url: URL,
  { body, headers, dispatcher, timeout, deadline }: Exchange,
): Promise<Outcome<HttpAnswer>> {
  const limit = new AbortController();
  const timer = setTimeout(
    () => limit.abort(),
    deadline === undefined ? timeout * 1000 : Math.max(0, deadline - performance.now()),
  );
  try {
    const response = await request(url, {
      method: body ? 'POST' : 'GET',
      headers: { ...(body && { 'content-type': 'application/json' }), ...headers },
      body,
      dispatcher,
      signal: limit.signal,
    });
    const parts: Buffer[] = [];
    let size = 0;
    for await (const part of response.body) {
      parts.push(part);
      size += part.length;
      if (size > ANSWER_LIMIT_MB * 2 ** 20) return failed('server', `The answer is over ${ANSWER_LIMIT_MB} MB`);
    }
    const waitMs = requestedWaitMs({ get: (name) => response.headers[name]?.toString() ?? null });
    const text = new TextDecoder().decode(Buffer.concat(parts));
    return { status: 'ok', value: { status: response.statusCode, text, waitMs } };
  } catch (error) {
    if (limit.signal.aborted) return failed('timeout', `No answer in ${timeout} s`);
    return failed('network', `The request failed (${networkCode(error)})`);
  } finally {
    clearTimeout(timer);
  }
}
