import { Hono } from 'hono';
import { toFileKeys } from '../../core/json.ts';
import type { Rules } from '../rules.ts';
import type { Site } from '../site.ts';
import { readAdaptiveBoard } from '../store/adaptive.ts';
import { readBoard } from '../store/boards.ts';
import { nextSubmissionAt, reviewQueue, submissionFor, submissionsOf } from '../store/submissions.ts';
import { handleAction, handleAdaptiveRun, handleRemove, handleRestore, handleUpload } from './changes.ts';
import {
  accountOfToken,
  boardQuery,
  type Env,
  pageNumber,
  type RequestContext,
  signedIn,
  signedInMaintainer,
} from './request.ts';

/** The answer of `GET /api/account`. */
export interface AccountStatus {
  account: string;
  maintainer: boolean;
  /** Null if the account may submit now. */
  nextSubmissionAt: string | null;
  test: Site['test'];
  rules: Rules;
}

function answer(c: RequestContext, value: object, status: 200 | 201 = 200): Response {
  return c.json(toFileKeys(value) as object, status);
}

/** It takes tokens and never cookies, so no other site can make a browser call it as its user. */
export const api = new Hono<Env>()
  .use((c, next) => {
    const header = c.req.header('authorization');
    c.set('account', header === undefined ? undefined : accountOfToken(c, header.replace(/^bearer /i, '')));
    return next();
  })
  .get('/leaderboard', (c) => {
    const { database, rules } = c.var.site;
    const given = c.req.query('view') ?? 'average';
    if (given === 'adaptive') return answer(c, { view: given, groups: readAdaptiveBoard(database) });
    const { view, all, page } = boardQuery(c, given);
    return answer(c, readBoard(database, view, rules, all, page));
  })
  .get('/account', (c) => {
    const { database, rules, test } = c.var.site;
    const account = signedIn(c);
    const next = nextSubmissionAt(database, account, rules.quotaDays);
    const status: AccountStatus = {
      account: account.name,
      maintainer: account.maintainer,
      nextSubmissionAt: next,
      test,
      rules,
    };
    return answer(c, status);
  })
  .get('/submissions', (c) => answer(c, submissionsOf(c.var.site.database, signedIn(c), pageNumber(c))))
  .post('/submissions', async (c) => answer(c, await handleUpload(c), 201))
  .get('/submissions/:id', (c) => answer(c, submissionFor(c.var.site.database, c.req.param('id'), c.var.account)))
  .post('/submissions/:id/:action', async (c) => {
    const { id, action } = c.req.param();
    return answer(c, { id, status: await handleAction(c, id, action) });
  })
  .get('/review', (c) => {
    signedInMaintainer(c);
    return answer(c, reviewQueue(c.var.site.database, pageNumber(c)));
  })
  .post('/adaptive', async (c) => answer(c, await handleAdaptiveRun(c), 201))
  .post('/adaptive/:id/restore', (c) => {
    handleRestore(c, c.req.param('id'));
    return c.body(null, 204);
  })
  .delete('/adaptive/:id', (c) => {
    handleRemove(c, c.req.param('id'));
    return c.body(null, 204);
  });
