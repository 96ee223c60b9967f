import { Hono } from 'hono';
import { csrf } from 'hono/csrf';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { describeThrown, oneLine } from '../../core/wording.ts';
import { signInPage } from '../pages/account.ts';
import { refusalPage } from '../pages/frame.ts';
import { notFound, Refusal } from '../refusal.ts';
import type { Site } from '../site.ts';
import { api } from './api.ts';
import { pages } from './pages.ts';
import { answerRepeats } from './repeats.ts';
import { type Env, isApi, type RequestContext, readTyped } from './request.ts';
import { accountOfSession, signIn } from './sign-in.ts';

const NONE = ["'none'"];

/** No page has a script, so none may run. */
const HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    baseUri: NONE,
    frameAncestors: NONE,
    formAction: ["'self'"],
    imgSrc: ['data:'],
    styleSrc: ["'unsafe-inline'"],
  },
  // With no referrer at all, a browser would not name the origin of our own forms.
  referrerPolicy: 'same-origin',
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
});

/** An unexpected error's words are for the log alone. */
function toRefusal(error: Error): Refusal {
  if (error instanceof Refusal) return error;
  // Only the cross-site check throws one.
  if (error instanceof HTTPException) {
    return new Refusal('cross_site', 'The form was not sent from this site', 'Open its page here, and send it again.');
  }
  const hint = "Nothing was stored. Try again, then tell the leaderboard's operator.";
  return Object.assign(new Refusal('server_fault', 'The server failed', hint), { cause: error });
}

async function refuse(error: Error, c: RequestContext): Promise<Response> {
  const refusal = toRefusal(error);
  const { code, message, hint, status, retryAt, cause } = refusal;
  if (cause) c.var.site.log(`${c.req.method} ${oneLine(c.req.path)}: ${message}: ${oneLine(describeThrown(cause))}`);
  if (retryAt) c.header('retry-after', String(Math.ceil((Date.parse(retryAt) - Date.now()) / 1000)));
  if (status === 401) c.header('www-authenticate', 'Bearer');
  if (isApi(c)) return c.json({ error: { code, message, hint } }, status);
  if (code === 'not_signed_in' && c.req.method === 'GET') return c.redirect('/sign-in');
  const { site, account, formPage } = c.var;
  if (formPage) return c.html(formPage({ site, account, refusal, typed: await readTyped(c) }), status);
  const atSignIn = code === 'not_signed_in' || c.req.path.startsWith('/sign-in');
  return c.html((atSignIn ? signInPage : refusalPage)({ site, account, refusal }), status);
}

export function createApp(site: Site): Hono<Env> {
  const sameSite = csrf({ origin: (origin, c) => origin === site.url || origin === new URL(c.req.url).origin });
  return new Hono<Env>()
    .use(HEADERS, (c, next) => {
      c.set('site', site);
      c.header('cache-control', 'no-store');
      if (isApi(c)) return next();
      c.set('account', accountOfSession(c));
      return sameSite(c, next);
    })
    .get('/health', (c) => {
      site.database.first('SELECT 1 FROM accounts LIMIT 1');
      return c.json({ status: 'ok' });
    })
    .route('/api', api)
    .use(answerRepeats())
    .route('/', signIn)
    .route('/', pages)
    .notFound((c) => refuse(notFound(), c))
    .onError(refuse);
}
