import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { listOf, quote } from '../../core/wording.ts';
import { type Form, parseForm, readSwitch } from '../entry.ts';
import { BOARDS, type BoardName } from '../figures.ts';
import { Refusal } from '../refusal.ts';
import { MEGABYTE } from '../rules.ts';
import type { Site } from '../site.ts';
import { type Account, holderOf } from '../store/accounts.ts';

/** For forms without a file. */
const SMALL_FORM_BYTES = 16 * 1024;

export interface Env {
  Bindings: HttpBindings;
  Variables: { site: Site; account?: Account };
}

export type Visit = Context<Env>;

/** Behind a proxy, the last forwarded address is the proxy's own word; those before it are the visitor's. */
export function addressOf(c: Visit): string {
  const forwarded = c.var.site.trustProxy && c.req.header('x-forwarded-for')?.split(',').at(-1)?.trim();
  return forwarded || String(c.env.incoming.socket.remoteAddress);
}

export function signedIn(c: Visit): Account {
  if (c.var.account) return c.var.account;
  const hint = c.req.path.startsWith('/api/') ? 'Send "Authorization: Bearer TOKEN".' : 'Sign in, then try again.';
  throw new Refusal('not_signed_in', 'This needs an account', hint);
}

export function accountOfToken(c: Visit, token: string): Account {
  const { database, failedSignIns, hub } = c.var.site;
  failedSignIns.check(addressOf(c));
  const account = holderOf(database, token.trim(), 'token');
  if (account) return account;
  failedSignIns.fail(addressOf(c));
  throw new Refusal(
    'sign_in_failed',
    'The token is not known here, or was revoked',
    `Ask the operator for one${hub ? ', or sign in with Hugging Face and make one under "My submissions"' : ''}.`,
  );
}

/** A body that declares too much is refused unread, and one that declares nothing as soon as it passes the limit. */
export async function readBody(c: Visit, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  function check(size: number): void {
    if (size <= limit) return;
    const stated = limit < MEGABYTE ? `${limit / 1024} KB` : `${limit / MEGABYTE} MB`;
    throw new Refusal('too_large', `The upload is over the limit of ${stated}`, 'Check that it is the file you meant.');
  }
  check(Number(c.req.header('content-length') ?? 0));
  if (/100-continue/i.test(c.req.header('expect') ?? '')) c.env.outgoing.writeContinue();
  // One buffer, since a body sent a byte at a time would otherwise cost far more memory than its size.
  let [body, size] = [new Uint8Array(0), 0];
  try {
    for await (const chunk of c.env.incoming.iterator({ destroyOnReturn: false })) {
      check(size + chunk.length);
      if (size + chunk.length > body.length) {
        const larger = new Uint8Array(Math.min(limit, 2 * (size + chunk.length)));
        larger.set(body);
        body = larger;
      }
      body.set(chunk, size);
      size += chunk.length;
    }
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('bad_request', 'The upload broke off', 'Send it again.');
  }
  return body.subarray(0, size);
}

export async function readForm(c: Visit, names: readonly string[], limit = SMALL_FORM_BYTES): Promise<Form> {
  const body = await readBody(c, limit);
  return body.length > 0 ? parseForm(body, c.req.header('content-type') ?? '', names) : { fields: {}, files: {} };
}

export function pageNumber(c: Visit): number {
  const given = c.req.query('page') ?? '1';
  if (/^[1-9]\d{0,6}$/.test(given)) return Number(given);
  throw new Refusal('bad_request', 'The page is not a whole number from 1', 'Correct the address.');
}

/** The arguments of `readBoard` that a query gives. */
export function boardQuery(c: Visit, given: string): { view: BoardName; all: boolean; page: number } {
  const view = BOARDS.find((board) => board === given);
  if (view) return { view, all: readSwitch(c.req.query(), 'all'), page: pageNumber(c) };
  throw new Refusal('bad_request', `There is no board ${quote(given)}`, `They are ${listOf([...BOARDS, 'adaptive'])}.`);
}
