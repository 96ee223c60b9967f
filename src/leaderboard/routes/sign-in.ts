import { Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { signInFailed } from '../hugging-face.ts';
import { signInPage, tokenKeptPage, tokenPage } from '../pages/account.ts';
import { notFound } from '../refusal.ts';
import { DAY_MS, MINUTE_MS } from '../rules.ts';
import {
  type Account,
  accountOfSecret,
  addCredential,
  endSession,
  HUB_PREFIX,
  hubAccount,
  SESSION_DAYS,
  tokenMadeAt,
} from '../store/accounts.ts';
import { accountOfToken, addressOf, type Env, type RequestContext, readForm, signedIn } from './request.ts';

export const CALLBACK_PATH = '/sign-in/callback';

const LIFETIMES_MS = { session: SESSION_DAYS * DAY_MS, 'sign-in': 10 * MINUTE_MS };
type Cookie = keyof typeof LIFETIMES_MS;

const isSecure = (c: RequestContext): boolean => c.var.site.url.startsWith('https:');
/** The prefix stops a neighbouring subdomain from planting a cookie. */
const cookieName = (c: RequestContext, cookie: Cookie): string => `${isSecure(c) ? '__Host-' : ''}browsesafe-${cookie}`;
const readCookie = (c: RequestContext, cookie: Cookie): string => getCookie(c, cookieName(c, cookie)) ?? '';

/** An empty value removes it. */
function writeCookie(c: RequestContext, cookie: Cookie, value: string): void {
  const maxAge = value ? LIFETIMES_MS[cookie] / 1000 : 0;
  setCookie(c, cookieName(c, cookie), value, { httpOnly: true, sameSite: 'Lax', secure: isSecure(c), maxAge });
}

export function accountOfSession(c: RequestContext): Account | undefined {
  const secret = readCookie(c, 'session');
  return secret ? accountOfSecret(c.var.site.database, secret, 'session') : undefined;
}

function startSession(c: RequestContext, account: Account): Response {
  endSession(c.var.site.database, readCookie(c, 'session'));
  writeCookie(c, 'session', addCredential(c.var.site.database, account, 'session'));
  return c.redirect('/submit', 303);
}

export const signIn = new Hono<Env>()
  .get('/sign-in', (c) => c.html(signInPage(c.var)))
  .post('/sign-in', async (c) => {
    const { fields } = await readForm(c, ['token']);
    return startSession(c, accountOfToken(c, fields.token ?? ''));
  })
  .get('/sign-in/hugging-face', async (c) => {
    const { hub, url, failedSignIns } = c.var.site;
    if (!hub) throw notFound();
    failedSignIns.check(addressOf(c));
    // The cookie must be set for the host that the browser will come back to, which `localhost` may not be.
    if (!c.req.query('here')) return c.redirect(`${url}${c.req.path}?here=1`);
    const started = await hub.begin(url + CALLBACK_PATH);
    writeCookie(c, 'sign-in', started.secret);
    return c.redirect(started.url);
  })
  .get(CALLBACK_PATH, async (c) => {
    const { hub, url, database, failedSignIns } = c.var.site;
    if (!hub) throw notFound();
    failedSignIns.check(addressOf(c));
    const secret = readCookie(c, 'sign-in');
    writeCookie(c, 'sign-in', '');
    try {
      if (!secret) throw signInFailed('has expired, or was not started in this browser');
      const { subject, userName } = await hub.finish(new URL(CALLBACK_PATH + new URL(c.req.url).search, url), secret);
      return startSession(c, hubAccount(database, subject, userName));
    } catch (error) {
      failedSignIns.fail(addressOf(c));
      throw error;
    }
  })
  .post('/sign-out', (c) => {
    endSession(c.var.site.database, readCookie(c, 'session'));
    writeCookie(c, 'session', '');
    return c.redirect('/', 303);
  })
  .post('/token', (c) => {
    const account = signedIn(c);
    // The other accounts' tokens are the operator's to give.
    if (!account.name.startsWith(HUB_PREFIX)) throw notFound();
    // The form names the token that it replaces, so that a reload cannot replace the one it has just made.
    const { database } = c.var.site;
    const current = tokenMadeAt(database, account);
    if (current && (c.req.query('replaces') ?? current) !== current) return c.html(tokenKeptPage(c.var, current));
    return c.html(tokenPage(c.var, addCredential(database, account, 'token')));
  });
