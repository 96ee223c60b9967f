import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { type JobOptions, warn } from '../../core/events.ts';
import { VERSION } from '../../core/version.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import { uncheckedResult } from '../conversations/pieces.ts';
import type { Storage } from '../conversations/store.ts';
import { Refusal, STATUSES, toRefusal } from '../refusal.ts';
import { refuseWebPages, requireToken } from './access.ts';
import type { Admission } from './admission.ts';
import { dispatch, type Parts } from './dispatch.ts';
import { openApi } from './openapi.ts';
import { CONVERSATION_PATH, ROUTES, type RouteName } from './routes.ts';

export interface Site extends Parts, Pick<JobOptions, 'onEvent'> {
  token: string | undefined;
  admission: Admission;
  storage: Storage;
}

type Env = { Bindings: HttpBindings; Variables: { route?: RouteName } };

const RETRY_SECONDS = '1';
const OPEN_PATHS = ['/health', '/openapi.json'];
const JSON_TYPE = { 'content-type': 'application/json' };

export function createApp(site: Site): Hono<Env> {
  const { token, admission, metrics, storage, threads, conversations } = site;
  const routes = Object.keys(ROUTES) as RouteName[];
  const description = openApi();
  const app = new Hono<Env>();

  for (const route of routes) {
    app.use(ROUTES[route].path, (c, next) => {
      c.set('route', route);
      return next();
    });
  }
  app.use(async (c, next) => {
    const startedAt = performance.now();
    await next();
    metrics.countRequest(c.get('route') ?? 'other', c.res.status, (performance.now() - startedAt) / 1000);
  });
  app.use((c, next) => {
    refuseWebPages(c.env.incoming, token !== undefined);
    if (token !== undefined && !OPEN_PATHS.includes(c.req.path)) requireToken(c.env.incoming, token);
    return next();
  });

  app.get('/health', (c) =>
    c.json({ status: storage.isReachable() ? 'ok' : 'degraded', version: VERSION, detector: threads.detector }),
  );
  app.get('/metrics', (c) =>
    c.body(metrics.text(admission.requests), 200, { 'content-type': 'text/plain; version=0.0.4; charset=utf-8' }),
  );
  app.get('/openapi.json', (c) => c.json(description));
  app.delete(CONVERSATION_PATH, async (c) => {
    await conversations.remove(c.req.param('id'));
    return c.body(null, 204);
  });
  for (const route of routes) app.post(ROUTES[route].path, (c) => answer(c, route, site));

  app.notFound((c) => {
    const wrong = c.get('route')
      ? new Refusal('wrong_method', 'This route takes a POST', 'Send one, with JSON as its body.')
      : new Refusal('no_route', 'There is no such route', '/openapi.json lists them. POST /v1/check checks a text.');
    return refuse(c, wrong);
  });
  app.onError((error, c) => {
    if (!(error instanceof Refusal) && !c.env.incoming.readableAborted) warn(site, oneLine(describeThrown(error)));
    return refuse(c, error);
  });
  return app;
}

async function answer(c: Context<Env>, route: RouteName, site: Site): Promise<Response> {
  const id = c.req.param('id');
  try {
    const bytes = await site.admission.withBody(c.env.incoming, (body) => dispatch(site, route, body, id));
    return c.body(bytes, ROUTES[route].status ?? 200, JSON_TYPE);
  } catch (error) {
    if (route === 'result' && id) await site.conversations.add(id, uncheckedResult(id)).catch(() => {});
    throw error;
  }
}

function refuse(c: Context<Env>, cause: unknown): Response {
  const error = toRefusal(cause);
  const route = c.get('route');
  // LiteLLM takes 503 for "unreachable", which it can be told to let through.
  const status = route === 'litellm' && error.code === 'unavailable' ? 429 : STATUSES[error.code];
  if (status === 429 || status === 503) c.header('retry-after', RETRY_SECONDS);
  if (status === 401) c.header('www-authenticate', 'Bearer');
  if (status === 405) c.header('allow', 'POST');
  return c.json({ action: (route && ROUTES[route].refusesWith) ?? 'block', error }, status);
}
