/** Takes a request's bytes to a thread, with its conversation, and stores what came of it before anyone is answered. */
import type { AuditLine, GuardOptions } from '../../guard/options.ts';
import { lostPieces } from '../conversations/pieces.ts';
import type { Store } from '../conversations/store.ts';
import { Refusal } from '../refusal.ts';
import type { Done, Job } from './job.ts';
import type { Metrics } from './metrics.ts';
import type { RouteName } from './routes.ts';
import type { Threads } from './threads.ts';

export interface Parts {
  threads: Threads;
  conversations: Store;
  /** LiteLLM's, which last from before a model's call until after it. They must not push the others out. */
  modelCalls: Store;
  metrics: Metrics;
  audit: GuardOptions<AuditLine>['audit'];
}

function gone(): Refusal {
  const hint = 'It may have expired. Start another, and send it the task and every result that the agent still has.';
  return new Refusal('no_conversation', 'There is no such conversation', hint);
}

async function run({ threads, modelCalls }: Parts, job: Job): Promise<Done> {
  const done = await threads.run(job);
  const { needs: id } = done;
  if (id === undefined) return done;
  return threads.run({ ...job, conversation: { id, pieces: (await modelCalls.load(id)) ?? lostPieces(id) } });
}

export async function dispatch(
  parts: Parts,
  route: RouteName,
  body: Uint8Array,
  id: string | undefined,
): Promise<Uint8Array<ArrayBuffer>> {
  const store = route === 'litellm' ? parts.modelCalls : parts.conversations;
  const pieces = id === undefined ? undefined : await store.load(id);
  if (id !== undefined && !pieces) throw gone();
  const done = await run(parts, { route, body, conversation: id && pieces ? { id, pieces } : undefined });
  parts.metrics.countChecks(done);
  if (done.started) await store.start(done.started.id, done.started.change);
  if (id && done.change && !(await store.add(id, done.change))) throw gone();
  for (const line of done.audit) await parts.audit?.(line);
  if ('refusal' in done) throw new Refusal(done.refusal.code, done.refusal.message, done.refusal.hint);
  return done.answer;
}
