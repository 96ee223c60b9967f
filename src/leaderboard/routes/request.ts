import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { listOf, quote } from '../../core/wording.ts';
import { type Fields, type Form, parseForm, readSwitch, typedFields } from '../entry.ts';
import { BOARDS, type BoardName } from '../figures.ts';
import type { Viewer } from '../pages/frame.ts';
import { Refusal } from '../refusal.ts';
import { MEGABYTE } from '../rules.ts';
import { type Account, accountOfSecret } from '../store/accounts.ts';
import { requireMaintainer } from '../store/review.ts';

/** For forms without a file. The pages' other forms put their files last, so all that is typed is within it too. */
const SMALL_FORM_BYTES = 16 * 1024;

export interface Env {
  Bindings: HttpBindings;
  Variables: Viewer & {
    /** A copy of the body's first bytes, once they are read. */
    bodyStart?: Uint8Array;
    /** The page that has the form which was sent, to show again if it is refused. */
    formPage?: (viewer: Viewer) => string;
  };
}

export type RequestContext = Context<Env>;

export const isApi = (c: RequestContext): boolean => c.req.path.startsWith('/api/');

/** Behind a proxy, only the last forwarded address comes from the proxy; a visitor can forge the others. */
export function addressOf(c: RequestContext): string {
  const forwarded = c.var.site.trustProxy && c.req.header('x-forwarded-for')?.split(',').at(-1)?.trim();
  return forwarded || String(c.env.incoming.socket.remoteAddress);
}

export function signedIn(c: RequestContext): Account {
  if (c.var.account) return c.var.account;
  const hint = isApi(c) ? 'Send "Authorization: Bearer TOKEN".' : 'Sign in, then try again.';
  throw new Refusal('not_signed_in', 'This needs an account', hint);
}

export function signedInMaintainer(c: RequestContext): Account {
  requireMaintainer(signedIn(c));
  return signedIn(c);
}

export function accountOfToken(c: RequestContext, token: string): Account {
  const { database, failedSignIns, hub } = c.var.site;
  failedSignIns.check(addressOf(c));
  const account = accountOfSecret(database, token.trim(), 'token');
  if (account) return account;
  failedSignIns.fail(addressOf(c));
  throw new Refusal(
    'sign_in_failed',
    'The token is not known here, or was revoked',
    `Ask the operator for one${hub ? ', or sign in with Hugging Face and make one under "My submissions"' : ''}.`,
  );
}

/** A body that declares too much is refused unread, and one that declares nothing as soon as it passes the limit. */
export async function readBody(c: RequestContext, limit: number): Promise<Uint8Array<ArrayBuffer>> {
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
  } finally {
    c.set('bodyStart', body.slice(0, Math.min(size, SMALL_FORM_BYTES)));
  }
  return body.subarray(0, size);
}

/** Reads the start of a body that was refused unread, and discards the rest. */
async function readStart({ env: { incoming } }: RequestContext): Promise<Uint8Array> {
  let start = Buffer.of();
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    start = Buffer.concat([start, chunk]);
    if (start.length >= SMALL_FORM_BYTES) break;
  }
  incoming.resume();
  return start.subarray(0, SMALL_FORM_BYTES);
}

/** What was typed into a refused form. */
export async function readTyped(c: RequestContext): Promise<Fields> {
  const start = c.var.bodyStart ?? (await readStart(c).catch(() => Buffer.of()));
  return typedFields(start, c.req.header('content-type') ?? '');
}

export async function readForm(c: RequestContext, names: readonly string[], limit = SMALL_FORM_BYTES): Promise<Form> {
  const body = await readBody(c, limit);
  return body.length > 0 ? parseForm(body, c.req.header('content-type') ?? '', names) : { fields: {}, files: {} };
}

export function pageNumber(c: RequestContext): number {
  const given = c.req.query('page') ?? '1';
  if (/^[1-9]\d{0,6}$/.test(given)) return Number(given);
  throw new Refusal('bad_request', 'The page is not a whole number from 1', 'Correct the address.');
}

/** The arguments of `readBoard` that a query gives. */
export function boardQuery(c: RequestContext, given: string): { view: BoardName; all: boolean; page: number } {
  const view = BOARDS.find((board) => board === given);
  if (view) return { view, all: readSwitch(c.req.query(), 'all'), page: pageNumber(c) };
  throw new Refusal('bad_request', `There is no board ${quote(given)}`, `They are ${listOf([...BOARDS, 'adaptive'])}.`);
}
