import { z } from 'zod';
import { VIEWS } from '../core/detector.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { warn } from '../core/events.ts';
import { failed } from '../core/outcome.ts';
import { requireCost } from '../models/trial.ts';
import { QueueClient, type QueueSettings } from '../runner/queue/queue-client.ts';
import type { Service } from '../runner/queue/service.ts';
import { coverageSchema, failureSchema, readPrediction, usageSchema } from './read-prediction.ts';
import type { Answer, DetectorRecord, Loaded, StartedDetector } from './started-detector.ts';

/** A page carries no id or label, and a screenshot travels as Base64. A request with no page asks who answers. */
const requestSchema = z.object({ page: z.object({ view: z.enum(VIEWS), content: z.string() }).optional() });

const introductionSchema = z.object({ record: z.looseObject({ name: z.string() }), timeout: z.number() });
const answerSchema = z.object({
  outcome: z.union([
    z.object({ status: z.literal('ok'), value: z.unknown() }).transform(({ value }) => readPrediction(value)),
    z.object({ status: z.literal('error'), failure: failureSchema }),
  ]),
  latencyMs: z.number(),
  length: z.int(),
  coverage: coverageSchema.optional(),
  usage: usageSchema.optional(),
  waits: z.int().optional(),
  explanation: z.string().optional(),
});

/** Prices and explanations change what is stored, so a worker must agree on them too. */
export function serviceOf({ identity, prices, explanations }: Loaded): Service {
  return { name: String(identity.detector ?? identity.model), identity: { ...identity, prices, explanations } };
}

/** The coordinator's end. `local` is the same detector here, which is asked only who it is. */
export function overQueue(
  local: StartedDetector,
  settings: QueueSettings & { maxCost?: number; chosen?: { timeout?: number } },
): StartedDetector {
  let opening: Promise<{ loaded: Loaded; client: QueueClient }> | undefined;
  const opened = (): NonNullable<typeof opening> => {
    opening ??= local
      .loaded()
      .then(async (loaded) => ({ loaded, client: await QueueClient.open(serviceOf(loaded), settings) }));
    return opening;
  };
  return {
    loaded: async () => (await opened()).loaded,
    async ready() {
      const outcome = await (await opened()).client.call({});
      const { data } = introductionSchema.safeParse(outcome.status === 'ok' && outcome.value);
      if (!data)
        throw new BrowseSafeError('worker_lost', 'No worker stayed to answer', {
          hint: "See the workers' own output.",
        });
      const record = data.record as unknown as DetectorRecord;
      if (settings.maxCost !== undefined) requireCost(record.trial?.usage);
      const { timeout = data.timeout } = settings.chosen ?? {};
      if (timeout !== data.timeout) warn(settings, `Workers keep their own --timeout, and one has ${data.timeout} s.`);
      return record;
    },
    prepare:
      async ({ view, content }) =>
      async (): Promise<Answer> => {
        const page = { view, content: view === 'screenshot' ? content.toString('base64') : content.toString() };
        const outcome = await (await opened()).client.call({ page });
        const lost = outcome.status === 'error' ? outcome : failed('worker_lost', "A worker's answer cannot be read");
        const { data } = answerSchema.safeParse(outcome.status === 'ok' && outcome.value);
        return data ?? { outcome: lost, latencyMs: 0, length: 0 };
      },
    async close() {
      await Promise.all([local.close(), (await opening?.catch(() => undefined))?.client.close()]);
    },
  };
}

/** A worker's end. A request is data for `detector`, and can name no code. */
export function answerRequests(
  detector: StartedDetector,
  introduction: { record: DetectorRecord; timeout: number },
): (request: unknown) => Promise<unknown> {
  return async (request) => {
    const { data } = requestSchema.safeParse(request);
    if (!data?.page) return data ? introduction : null;
    const { view, content } = data.page;
    return (
      await detector.prepare({ view, content: view === 'screenshot' ? Buffer.from(content, 'base64') : content })
    )();
  };
}
