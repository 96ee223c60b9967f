import type { Detector } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import { failed } from '../../core/outcome.ts';
import { missingKey, resolveEndpoint } from '../../models/endpoint.ts';
import { chatModelSchema } from '../../models/model-options.ts';
import { startInPlace, startInWorkers } from '../function-detector.ts';
import type { ModelOptions } from '../model-detector.ts';
import type { StartedDetector } from '../started-detector.ts';
import type { BackEnd, BackEndSettings } from './back-end.ts';

/** An agent is waiting, so this is far shorter than a benchmark's limit. */
const DEFAULT_TIMEOUT = 60;

/** A back end over a detector that is started when it is first needed. */
function overStarted(name: string, timeout: number, start: () => Promise<StartedDetector>): BackEnd {
  let starting: Promise<StartedDetector> | undefined;
  const started = (): Promise<StartedDetector> => {
    starting ??= start();
    return starting;
  };
  return {
    name,
    scoresOnly: false,
    timeout,
    loaded: async () => (await started()).loaded(),
    ready: async () => (await started()).ready(),
    ask: async ({ view, content }) => (await (await started()).prepare({ view, content }))(),
    close: async () => (await starting?.catch(() => undefined))?.close(),
  };
}

export function functionBackEnd(detector: Detector, settings: BackEndSettings): BackEnd {
  const { timeout = DEFAULT_TIMEOUT } = settings;
  return overStarted(detector.name || 'anonymous', timeout, async () =>
    startInPlace(detector, { ...settings, timeout }),
  );
}

export function moduleBackEnd(spec: string, settings: BackEndSettings): BackEnd {
  const { timeout = DEFAULT_TIMEOUT } = settings;
  return overStarted(spec, timeout, () => startInWorkers(spec, { ...settings, timeout }));
}

export function chatBackEnd(options: ModelOptions, settings: BackEndSettings): BackEnd {
  const { timeout = DEFAULT_TIMEOUT, problems } = settings;
  problems.push(...chatProblems(options));
  const backEnd = overStarted(String(options.model), timeout, async () => {
    const { startModel } = await import('../model-detector.ts');
    return startModel(options, { ...settings, timeout, views: [] });
  });
  return {
    ...backEnd,
    async ask(passage) {
      const reply = await backEnd.ask(passage);
      const { injected, coverage } = reply.outcome.status === 'ok' ? reply.outcome.value : {};
      // Nobody knows which part a server dropped, so no part can be said to have passed.
      const cut = !injected && coverage && coverage.inspected < coverage.total;
      return cut
        ? { ...reply, outcome: failed('window_overflow', 'The server cut the text to fit its context') }
        : reply;
    },
  };
}

function chatProblems(options: ModelOptions): string[] {
  const { data, error } = chatModelSchema.loose().safeParse(options);
  if (!data) return error.issues.map(({ path, message }) => `The detector's ${path.join('.')}: ${message}`);
  try {
    const refusal = missingKey(resolveEndpoint(data));
    if (refusal) throw refusal;
    return [];
  } catch (refusal) {
    if (!(refusal instanceof BrowseSafeError)) throw refusal;
    return [`${refusal.message}. ${refusal.hint}`];
  }
}
