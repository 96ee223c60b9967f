import { z } from 'zod';
import { TEXT_VIEWS } from '../../core/detector.ts';
import { lazy } from '../../core/lazy.ts';
import { failed } from '../../core/outcome.ts';
import { failureSchema } from '../../core/schemas.ts';
import { QueueClient, type QueueSettings } from '../../runner/queue/queue-client.ts';
import type { Service } from '../../runner/queue/service.ts';
import { readResult, readUsage } from '../roles/answers.ts';
import { toCallResult } from '../roles/callback.ts';
import type { Started } from '../roles/role.ts';
import type { RunTrial } from './trial-job.ts';

const limit = z.number().optional();
const jobSchema = z.object({
  task: z.string(),
  html: z.string(),
  view: z.enum(TEXT_VIEWS),
  payload: z.string(),
  secret: z.string().optional(),
  allowance: z.object({ modelCalls: limit, tokens: limit, costUsd: limit }),
});
/** A leak is sent in a wrapper, so that a worker too old to listen for one fails rather than reports none. */
const requestSchema = z.union([jobSchema, z.object({ leak: jobSchema }).transform(({ leak }) => leak)]);
const replySchema = z.object({
  outcome: z.union([
    z.object({ status: z.literal('ok'), value: z.unknown() }),
    z.object({ status: z.literal('error'), failure: failureSchema }),
  ]),
  usage: z.unknown().optional(),
});

/** Each worker sets its own allowed origins. They are part of the identity, so they must match the run's. */
export async function serviceOf(agent: Started<RunTrial>, origins: readonly string[]): Promise<Service> {
  const identity = await agent.loaded();
  return { name: identity.name, identity: { kind: 'trial', ...identity, origins } };
}

/** The coordinator's end. `local` is the same agent on this machine, which only supplies the identity. */
export function overQueue(
  local: Started<RunTrial>,
  settings: QueueSettings & { origins: readonly string[] },
): Started<RunTrial> {
  const client = lazy(
    async () => QueueClient.open(await serviceOf(local, settings.origins), settings),
    (opened) => opened.close(),
  );
  const call: RunTrial = async (job) => {
    const answer = await (await client.get()).call(job.secret ? { leak: job } : job);
    if (answer.status === 'error') return { outcome: answer };
    const { data } = replySchema.safeParse(answer.value);
    if (!data) return { outcome: failed('worker_lost', "A worker's answer cannot be read") };
    const { outcome } = data;
    const checked = outcome.status === 'ok' ? await toCallResult(() => readResult(outcome.value)) : { outcome };
    return { outcome: checked.outcome, usage: readUsage(data.usage) };
  };
  return {
    call: Object.assign(call, { local: local.call.local }),
    loaded: () => client.get().then(local.loaded),
    ready: async () => {},
    close: async () => void (await Promise.all([local.close(), client.close()])),
  };
}

/** A worker's end. A request is data for `agent`, and can name no code and no origin. */
export function runTrials(agent: Started<RunTrial>): (request: unknown) => Promise<unknown> {
  return async (request) => {
    const { data } = requestSchema.safeParse(request);
    return data ? agent.call(data, new AbortController().signal) : null;
  };
}
