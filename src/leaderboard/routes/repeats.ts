import type { MiddlewareHandler } from 'hono';
import { LRUCache } from 'lru-cache';
import type { Env } from './request.ts';

/** Far longer than a double click. */
const REMEMBERED_MS = 10_000;
const FORMS_KEPT = 1000;

/**
 * A double click sends a form twice, and the browser shows only the second answer. Each form's address has a random
 * `form` id, so the second request waits for the first and gets its answer. After a refusal it is tried anew.
 */
export function answerRepeats(): MiddlewareHandler<Env> {
  const answers = new LRUCache<string, Promise<Response | undefined>>({ max: FORMS_KEPT, ttlAutopurge: true });
  return async (c, next) => {
    const { account } = c.var;
    if (c.req.method !== 'POST' || !account || !c.req.query('form')) return next();
    const key = `${account.id} ${c.req.url}`;
    const answer = Promise.resolve(answers.get(key)).then(async (earlier) => {
      if (earlier) return earlier;
      await next();
      return c.error ? undefined : c.res.clone();
    });
    answers.set(key, answer);
    const response = await answer;
    if (answers.get(key) === answer) answers.set(key, answer, { ttl: REMEMBERED_MS });
    return c.finalized ? undefined : response?.clone();
  };
}
