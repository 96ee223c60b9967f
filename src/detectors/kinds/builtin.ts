import pLimit from 'p-limit';
import { countCodePoints } from '../../core/code-points.ts';
import type { TextView } from '../../core/detector.ts';
import { nextTurn } from '../../core/events.ts';
import { lazy } from '../../core/lazy.ts';
import { fileName } from '../../core/locations.ts';
import { IS_INSTALLED, importInstalled } from '../../core/runtime.ts';
import type { TextPage } from '../../pages/segments/sentences.ts';
import type { Answer, Backend, KindSettings } from '../backend.ts';
import { type BuiltinModel, openBuiltin, type Scan } from '../builtin/model.ts';
import { trainedOnOf } from '../training-record.ts';
import { readWeightsFile, shippedWeights } from '../weights-on-disk.ts';

const DEFAULT_TIMEOUT = 60;
/** A longer page would hold up the caller's timers and requests, so it goes to a worker thread. In UTF-16 units. */
const LONGEST_ON_THIS_THREAD = { first: 200_000, both: 1000 };
/** Starting threads takes about this long, so they are worth it once pages have queued behind this much work. */
const BACKLOG_MS = 200;

type TimedScan = Scan & { latencyMs: number };

/** Opens `builtin` or `builtin-fast`, with the weights that follow a colon, else those given, else the shipped ones. */
export function openBuiltinModel(
  choice: string,
  settings: KindSettings,
): { name: string; model: BuiltinModel; weights: Uint8Array; stages: 'both' | 'first'; path?: string } {
  const [, kind = '', file] = /^([^:]+)(?::(.+))?$/s.exec(choice) ?? [];
  const stages = kind === 'builtin-fast' ? 'first' : 'both';
  const given = file ?? settings.weights ?? shippedWeights(settings.resuming);
  const bytes = typeof given === 'string' ? readWeightsFile(given) : given;
  const weights = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
  const model = openBuiltin(weights, typeof given === 'string' ? given : 'The weights option', stages);
  return {
    name: file ? `${kind}:${fileName(file)}` : kind,
    model,
    weights,
    stages,
    ...(typeof given === 'string' && { path: given }),
  };
}

/** It runs on the caller's thread while that is quicker, and on every core once pages are long or waiting. */
export function builtinDetector(choice: string, settings: KindSettings): Backend {
  const { name, model, path, ...data } = openBuiltinModel(choice, settings);
  const { timeout = DEFAULT_TIMEOUT, threads: count } = settings;
  const threads = lazy(
    async () => {
      const { startThreads } = await importInstalled<typeof import('../builtin-threads.ts')>(
        'detectors/builtin-threads',
        name,
      );
      return startThreads(data, count);
    },
    (started) => started.close(),
  );
  const inTurn = pLimit(1);
  let [inFlight, backlogMs] = [0, 0];

  function needsThread({ content }: TextPage): boolean {
    const isBusy = inFlight > 1 && backlogMs > BACKLOG_MS;
    if (!IS_INSTALLED || count !== undefined) return IS_INSTALLED && count !== 0;
    return isBusy || content.length > LONGEST_ON_THIS_THREAD[data.stages];
  }

  /** One page for each turn of the event loop, so that timers fire in between. */
  async function scanHere(page: TextPage): Promise<TimedScan | undefined> {
    await nextTurn();
    if (needsThread(page)) return undefined;
    const startedAt = performance.now();
    const scan = { ...model.scan(page), latencyMs: performance.now() - startedAt };
    if (inFlight > 1) backlogMs += scan.latencyMs;
    return scan;
  }

  return {
    name,
    traits: { timeout, scoresOnly: true, free: true, concurrency: Math.max(16, 2 * (count ?? 0)) },
    describe: async () => ({ identity: { detector: name, detectorSha256: model.sha256 } }),
    async ready() {
      if (count && IS_INSTALLED) await threads.get();
      const trainedOn = path && trainedOnOf(path, model.sha256);
      return { name, sha256: model.sha256, ...(trainedOn && { trainedOn }) };
    },
    async ask({ view, content }) {
      const page = { view: view as TextView, content: content.toString() };
      inFlight++;
      try {
        const here = needsThread(page) ? undefined : await inTurn(scanHere, page);
        return toAnswer(here ?? (await (await threads.get()).scan(page)), page);
      } finally {
        inFlight--;
      }
    },
    close: threads.close,
  };
}

/** From the first passage that the second stage had no room for, the page counts as unread. */
function toAnswer({ score, spans, unjudged, latencyMs }: TimedScan, { content }: TextPage): Answer {
  const findings = spans.map(({ start, end, score }) => ({ start, end, score }));
  const inspected = unjudged.reduce((first, { start }) => Math.min(first, start), content.length);
  const coverage = unjudged.length > 0 ? { inspected, total: countCodePoints(content) } : undefined;
  return { outcome: { status: 'ok', value: { injected: null, score, findings, coverage } }, latencyMs };
}
