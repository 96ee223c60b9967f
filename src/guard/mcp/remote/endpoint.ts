import { BrowseSafeError } from '../../../core/errors.ts';
import { networkCode, plainHttpUrl } from '../../../core/http.ts';
import { createFetch } from '../../../core/proxy.ts';
import { HEADER_NAME } from './headers.ts';

const MOST_REDIRECTS = 5;
/** Shorter words of a header, such as `Bearer`, are no secret. */
const SHORTEST_SECRET = 8;

/** Why a request got no answer. The message completes "The server at … ". */
export class Unanswered extends Error {}

/** A remote server's address and our credentials for it, which go nowhere else and are in no message. */
export class Endpoint {
  readonly url: URL;

  private readonly headers: Record<string, string>;
  private readonly fetch = createFetch(0);

  constructor(url: string, headers: Record<string, string>) {
    const parsed = plainHttpUrl(url);
    if (!parsed) {
      throw new BrowseSafeError('bad_option', "The server's address must be an http or https URL with no user name", {
        hint: 'Give it as https://example.com/mcp, and any key as a header (--header-env).',
      });
    }
    if (Object.entries(headers).some(([name, value]) => !HEADER_NAME.test(name) || /[^\t -~]/.test(value))) {
      throw new BrowseSafeError('bad_option', 'A header has a character that HTTP does not allow', {
        hint: 'Check its name, and that its value is one line of ASCII.',
      });
    }
    this.url = parsed;
    this.headers = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
  }

  /** Follows a redirect only within the origin, and only one that keeps the method. */
  async request(init: { method: string; headers: object; body?: string; signal: AbortSignal }): Promise<Response> {
    const headers = { ...this.headers, ...init.headers };
    let { url } = this;
    for (let hops = 0; ; hops++) {
      const response = await this.fetch(url, { ...init, headers, redirect: 'manual' }).catch((error: unknown) => {
        throw new Unanswered(`cannot be reached (${networkCode(error)})`);
      });
      if (response.status < 300 || response.status >= 400) return response;
      await response.body?.cancel();
      const location = response.headers.get('location') ?? '';
      const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
      if (next?.origin !== url.origin || ![307, 308].includes(response.status) || hops === MOST_REDIRECTS)
        throw new Unanswered(`redirects (HTTP ${response.status}), which is not followed. Give its final address`);
      url = next;
    }
  }

  /** A server that refuses a key may quote it. */
  withoutCredentials(text: string): string {
    const words = Object.values(this.headers).flatMap((value) => value.split(/\s+/));
    return words.reduce(
      (rest, word) => (word.length < SHORTEST_SECRET ? rest : rest.replaceAll(word, '[removed]')),
      text,
    );
  }
}
