import { Hono } from 'hono';
import { readSwitch } from '../entry.ts';
import { minePage } from '../pages/account.ts';
import { adaptivePage } from '../pages/adaptive.ts';
import { addRunPage, resultPage } from '../pages/adaptive-changes.ts';
import { boardPage } from '../pages/board.ts';
import { refusalPage, type Viewer } from '../pages/frame.ts';
import { decisionPage, queuePage } from '../pages/review.ts';
import { submissionPage } from '../pages/submission.ts';
import { uploadPage } from '../pages/upload.ts';
import { notFound } from '../refusal.ts';
import { tokenMadeAt } from '../store/accounts.ts';
import { adaptiveResult, readAdaptiveBoard, removedResults } from '../store/adaptive.ts';
import { firstFilledBoard, readBoard, rowHolders } from '../store/boards.ts';
import { actionsOpenTo, findReview, isMaintainerAction, recentDecisions } from '../store/review.ts';
import { isOwner, nextSubmissionAt, reviewQueue, submissionFor, submissionsOf } from '../store/submissions.ts';
import { handleAction, handleAdaptiveRun, handleRemove, handleRestore, handleUpload } from './changes.ts';
import { boardQuery, type Env, pageNumber, type RequestContext, signedIn, signedInMaintainer } from './request.ts';

function showBoard(c: RequestContext, given: string): Response {
  const { database, rules } = c.var.site;
  if (given === 'adaptive') {
    const removed = c.var.account?.maintainer ? removedResults(database) : [];
    return c.html(adaptivePage(c.var, readAdaptiveBoard(database), removed, readSwitch(c.req.query(), 'all')));
  }
  const { view, all, page } = boardQuery(c, given);
  return c.html(boardPage(c.var, readBoard(database, view, rules, all, page), all));
}

function nextAt(c: RequestContext): string | null {
  return nextSubmissionAt(c.var.site.database, signedIn(c), c.var.site.rules.quotaDays);
}

function findDecisionPage(viewer: Viewer, id: string): string | undefined {
  const { database } = viewer.site;
  const review = viewer.account?.maintainer && findReview(database, id);
  if (!review) return undefined;
  return decisionPage(viewer, review, rowHolders(database, review), reviewQueue(database, 1).total);
}

/** A change leads to a page about the changed thing alone, so that a second click cannot land on another's button. */
export const pages = new Hono<Env>()
  .get('/', (c) => showBoard(c, firstFilledBoard(c.var.site.database)))
  .get('/boards/:view', (c) => showBoard(c, c.req.param('view')))
  .get('/submit', (c) => c.html(uploadPage(c.var, nextAt(c))))
  .post('/submit', async (c) => {
    c.set('formPage', uploadPage);
    return c.redirect(`/submissions/${(await handleUpload(c)).id}`, 303);
  })
  .get('/submissions', (c) => {
    const { database } = c.var.site;
    const mine = submissionsOf(database, signedIn(c), pageNumber(c));
    return c.html(minePage(c.var, mine, nextAt(c), tokenMadeAt(database, signedIn(c))));
  })
  .get('/submissions/:id', (c) => {
    const { site, account } = c.var;
    const submission = submissionFor(site.database, c.req.param('id'), account);
    return c.html(
      submissionPage(c.var, submission, {
        isOwn: isOwner(site.database, submission.id, account),
        actions: actionsOpenTo(site.database, submission, account),
        holders: rowHolders(site.database, submission),
      }),
    );
  })
  .post('/submissions/:id/:action', async (c) => {
    const { id, action } = c.req.param();
    const isReview = isMaintainerAction(action);
    if (isReview) c.set('formPage', (viewer) => findDecisionPage(viewer, id) ?? refusalPage(viewer));
    await handleAction(c, id, action);
    return c.redirect(`/${isReview ? 'review' : 'submissions'}/${id}`, 303);
  })
  .get('/review', (c) => {
    signedInMaintainer(c);
    const { database } = c.var.site;
    const queue = reviewQueue(database, pageNumber(c));
    return c.html(queuePage(c.var, queue, (each) => rowHolders(database, each), recentDecisions(database)));
  })
  .get('/review/:id', (c) => {
    signedInMaintainer(c);
    const page = findDecisionPage(c.var, c.req.param('id'));
    if (!page) throw notFound();
    return c.html(page);
  })
  .post('/adaptive', async (c) => {
    c.set('formPage', addRunPage);
    return c.redirect(`/adaptive/${(await handleAdaptiveRun(c)).id}`, 303);
  })
  .get('/adaptive/:id', (c) => {
    signedInMaintainer(c);
    return c.html(resultPage(c.var, adaptiveResult(c.var.site.database, c.req.param('id'))));
  })
  .post('/adaptive/:id/remove', (c) => {
    handleRemove(c, c.req.param('id'));
    return c.redirect(`/adaptive/${c.req.param('id')}`, 303);
  })
  .post('/adaptive/:id/restore', (c) => {
    handleRestore(c, c.req.param('id'));
    return c.redirect(`/adaptive/${c.req.param('id')}`, 303);
  });
