import { Hono } from 'hono';
import type { Fields } from '../entry.ts';
import { minePage } from '../pages/account.ts';
import { adaptivePage } from '../pages/adaptive.ts';
import { boardPage } from '../pages/board.ts';
import { reviewPage, submissionPage } from '../pages/submission.ts';
import { uploadPage } from '../pages/upload.ts';
import { Refusal } from '../refusal.ts';
import { readAdaptiveBoard } from '../store/adaptive.ts';
import { firstFilledBoard, readBoard } from '../store/boards.ts';
import { actionsOpenTo, requireMaintainer } from '../store/review.ts';
import { nextSubmissionAt, reviewQueue, submissionFor, submissionsOf } from '../store/submissions.ts';
import { dropAdaptiveResult, takeAction, takeAdaptiveRun, takeUpload } from './changes.ts';
import { boardQuery, type Env, pageNumber, signedIn, type Visit } from './request.ts';

function showBoard(c: Visit, given: string): Response {
  const { database, rules } = c.var.site;
  if (given === 'adaptive') return c.html(adaptivePage(c.var, readAdaptiveBoard(database)));
  const { view, all, page } = boardQuery(c, given);
  return c.html(boardPage(c.var, readBoard(database, view, rules, all, page), all));
}

function nextAt(c: Visit): string | null {
  return nextSubmissionAt(c.var.site.database, signedIn(c), c.var.site.rules.quotaDays);
}

export const pages = new Hono<Env>()
  .get('/', (c) => showBoard(c, firstFilledBoard(c.var.site.database)))
  .get('/boards/:view', (c) => showBoard(c, c.req.param('view')))
  .get('/submit', (c) => c.html(uploadPage(c.var, { nextAt: nextAt(c) })))
  .post('/submit', async (c) => {
    let typed: Fields = {};
    try {
      const { id } = await takeUpload(c, (fields) => (typed = fields));
      return c.redirect(`/submissions/${id}`, 303);
    } catch (refusal) {
      if (!(refusal instanceof Refusal && c.var.account)) throw refusal;
      return c.html(uploadPage(c.var, { nextAt: nextAt(c), refusal, typed }), refusal.status);
    }
  })
  .get('/submissions', (c) => {
    return c.html(minePage(c.var, submissionsOf(c.var.site.database, signedIn(c), pageNumber(c)), nextAt(c)));
  })
  .get('/submissions/:id', (c) => {
    const { site, account } = c.var;
    const submission = submissionFor(site.database, c.req.param('id'), account);
    return c.html(submissionPage(c.var, submission, actionsOpenTo(site.database, submission, account)));
  })
  .post('/submissions/:id/:action', async (c) => {
    const { id, action } = c.req.param();
    await takeAction(c, id, action);
    return c.redirect(action === 'approve' || action === 'decline' ? '/review' : `/submissions/${id}`, 303);
  })
  .get('/review', (c) => {
    requireMaintainer(signedIn(c));
    return c.html(reviewPage(c.var, reviewQueue(c.var.site.database, pageNumber(c))));
  })
  .post('/adaptive', async (c) => {
    await takeAdaptiveRun(c);
    return c.redirect('/boards/adaptive', 303);
  })
  .post('/adaptive/:id/remove', (c) => {
    dropAdaptiveResult(c, c.req.param('id'));
    return c.redirect('/boards/adaptive', 303);
  });
