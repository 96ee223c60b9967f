/** Who may use the service: anyone with the token or, if there is none, programs on this machine. Never a web page. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { BrowseSafeError } from '../../core/errors.ts';
import { Refusal } from '../refusal.ts';

export const TOKEN_VARIABLE = 'BROWSESAFE_SERVE_TOKEN';
const SHORTEST_TOKEN = 16;

const isLoopback = (host: string): boolean => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function checkExposure(host: string, token: string | undefined): void {
  const hint = `Set ${TOKEN_VARIABLE} to a random value, such as the output of "openssl rand -hex 32".`;
  if (token === undefined && !isLoopback(host))
    throw new BrowseSafeError('bad_option', `Listening on ${host} needs a token, since other machines can reach it`, {
      hint,
    });
  if (token !== undefined && (token.length < SHORTEST_TOKEN || /[^!-~]/.test(token)))
    throw new BrowseSafeError(
      'bad_option',
      `The token must be ${SHORTEST_TOKEN} or more ASCII characters with no spaces`,
      { hint },
    );
}

/** A page can reach loopback by a name of its own that resolves there, by a request across origins, or by a form. */
export function refuseWebPages({ headers, method }: IncomingMessage, hasToken: boolean): void {
  if (!hasToken && !isLoopback((headers.host ?? '').replace(/:\d+$/, ''))) {
    const hint = `Use 127.0.0.1 or localhost, or start the service with ${TOKEN_VARIABLE}.`;
    throw new Refusal('not_local', 'The Host header does not name this machine', hint);
  }
  if (headers.origin !== undefined || (headers['sec-fetch-site'] ?? 'none') !== 'none')
    throw new Refusal('not_local', 'Requests from web pages are refused', 'Call the service from your server.');
  // Old browsers post a form with no Origin. Other clients may give any type, as `curl -d` does.
  const isJson = /^application\/json\s*(;|$)/i.test(headers['content-type'] ?? '');
  if (method === 'POST' && !isJson && headers['user-agent']?.startsWith('Mozilla/'))
    throw new Refusal('not_json', 'The body is not marked as JSON', 'Send Content-Type: application/json.');
}

/** LiteLLM sends its `api_key` as `x-api-key`. */
export function requireToken({ headers }: IncomingMessage, token: string): void {
  const offers = [/^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1], headers['x-api-key']];
  if (offers.some((offer) => typeof offer === 'string' && timingSafeEqual(digest(offer), digest(token)))) return;
  throw new Refusal('bad_token', 'The token is missing or wrong', 'Send Authorization: Bearer TOKEN.');
}
