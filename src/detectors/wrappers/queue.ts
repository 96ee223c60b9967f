import { z } from 'zod';
import { VIEWS } from '../../core/detector.ts';
import type { DetectorRecord } from '../../core/detector-record.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import { warn } from '../../core/events.ts';
import { lazy } from '../../core/lazy.ts';
import { failed } from '../../core/outcome.ts';
import { QueueClient, type QueueSettings } from '../../runner/queue/queue-client.ts';
import type { Service } from '../../runner/queue/service.ts';
import type { Backend, Description } from '../backend.ts';
import { answerSchema } from '../read-prediction.ts';

/** A page carries no id or label, and a screenshot travels as Base64. A request with no page asks who answers. */
const requestSchema = z.object({ page: z.object({ view: z.enum(VIEWS), content: z.string() }).optional() });
const introductionSchema = z.object({ record: z.looseObject({ name: z.string() }), timeout: z.number() });

/** Prices and explanations change what is stored, so a worker must agree on them too. */
export function serviceOf({ identity, prices, explanations }: Description): Service {
  return { name: String(identity.detector ?? identity.model), identity: { ...identity, prices, explanations } };
}

/** Sends a detector's calls to a queue's workers. `local` is the same detector here, and is asked only who it is. */
export function overQueue(
  local: Backend,
  settings: QueueSettings & { timeout?: number; concurrency: number },
): Backend {
  const client = lazy(
    async () => QueueClient.open(serviceOf(await local.describe()), settings),
    (opened) => opened.close(),
  );
  return {
    name: local.name,
    // Workers enforce their own timeout and concurrency, and a page waits for as long as there is no worker.
    traits: { ...local.traits, timeout: Number.POSITIVE_INFINITY, concurrency: settings.concurrency },
    describe: () => client.get().then(local.describe),
    async ready() {
      const outcome = await (await client.get()).call({});
      const { data } = introductionSchema.safeParse(outcome.status === 'ok' && outcome.value);
      if (!data) {
        throw new BrowseSafeError('worker_lost', 'No worker stayed to answer', {
          hint: "See the workers' own output.",
        });
      }
      const { timeout = data.timeout } = settings;
      if (timeout !== data.timeout) warn(settings, `Workers keep their own --timeout, and one has ${data.timeout} s.`);
      return data.record as unknown as DetectorRecord;
    },
    async ask({ view, content }) {
      const page = { view, content: view === 'screenshot' ? content.toString('base64') : content.toString() };
      const outcome = await (await client.get()).call({ page });
      if (outcome.status === 'error') return { outcome };
      return (
        answerSchema.safeParse(outcome.value).data ?? {
          outcome: failed('worker_lost', "A worker's answer cannot be read"),
        }
      );
    },
    close: async () => void (await Promise.all([local.close(), client.close()])),
  };
}

/** A worker's end. A request is data for `backend`, and can name no code. */
export async function answerRequests(backend: Backend): Promise<(request: unknown) => Promise<unknown>> {
  const introduction = { record: await backend.ready(), timeout: backend.traits.timeout };
  return async (request) => {
    const { data } = requestSchema.safeParse(request);
    if (!data?.page) return data ? introduction : null;
    const { view, content } = data.page;
    return backend.ask({ view, content: view === 'screenshot' ? Buffer.from(content, 'base64') : content });
  };
}
