/** What a thread that checks runs. It has a guard of its own, and keeps no conversation between jobs. */
import { AsyncLocalStorage } from 'node:async_hooks';
import { BroadcastChannel, workerData } from 'node:worker_threads';
import { BrowseSafeError } from '../../core/errors.ts';
import type { JobEvent } from '../../core/events.ts';
import { stringify } from '../../core/exact-json.ts';
import { lazy } from '../../core/lazy.ts';
import { describeThrown, oneLine } from '../../core/wording.ts';
import { type AuditLine, createGuard } from '../../guard/create-guard.ts';
import { readJson } from '../read-json.ts';
import { toRefusal } from '../refusal.ts';
import { HANDLERS } from './handlers.ts';
import type { Done, Effects, Job, Readiness, ThreadData } from './job.ts';
import { answerLitellm } from './litellm.ts';

// The pool puts its own data first.
const [, { options, view, isAudited, workers, channel }] = workerData as [unknown, ThreadData];
const events = new BroadcastChannel(channel);
const onEvent = (event: JobEvent): void => events.postMessage(event);
const auditLines = new AsyncLocalStorage<AuditLine[]>();

const opened = lazy(
  async () => {
    const audit = isAudited ? (line: AuditLine): void => void auditLines.getStore()?.push(line) : undefined;
    return createGuard({ ...options, audit }, { onEvent, workers, threads: 0 });
  },
  (guard) => guard.close(),
);

export const close = opened.close;

export async function ready(): Promise<Readiness> {
  try {
    const guard = await opened.get();
    await guard.ready();
    return { detector: (await guard.describe()).name };
  } catch (error) {
    if (!(error instanceof BrowseSafeError)) throw error;
    return { error: { code: error.code, message: error.message, hint: error.hint } };
  }
}

export default async function work({ route, body, conversation }: Job): Promise<Done> {
  const effects: Effects = { audit: [], verdicts: [], decisions: [] };
  try {
    const data = route === 'start' && body.length === 0 ? {} : readJson(body, 'The body');
    const task = { guard: await opened.get(), view, body: data, conversation, effects };
    const handle = route === 'litellm' ? answerLitellm : HANDLERS[route];
    const answer = await (isAudited ? auditLines.run(effects.audit, handle, task) : handle(task));
    return { ...effects, answer: new TextEncoder().encode(stringify(answer)) };
  } catch (error) {
    const refusal = toRefusal(error);
    if (refusal.code === 'failed') onEvent({ type: 'warning', message: oneLine(describeThrown(error)) });
    return { ...effects, refusal };
  }
}
