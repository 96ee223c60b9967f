import pLimit from 'p-limit';
import { nextTurn } from '../core/events.ts';
import { lazy } from '../core/lazy.ts';
import { fileName } from '../core/locations.ts';
import { IS_INSTALLED, importInstalled } from '../core/runtime.ts';
import type { TextPage } from '../pages/segments/sentences.ts';
import type { KindSettings } from './backend.ts';
import { type BuiltinModel, openBuiltin, type Scan } from './builtin/model.ts';
import { readWeightsFile, shippedWeights } from './weights-on-disk.ts';

/** A longer page would hold up the caller's timers and requests, so it goes to a worker thread. In UTF-16 units. */
const LONGEST_ON_THIS_THREAD = { first: 200_000, both: 1000 };
/** Starting threads takes about this long, so they are worth it once pages have queued behind this much work. */
const BACKLOG_MS = 200;

export type TimedScan = Scan & { latencyMs: number };

/** The built-in model at work, as a detector or as a pre-filter. */
export interface Scanner extends Pick<BuiltinModel, 'sha256'> {
  name: string;
  /** Of the weights, unless they were given as bytes. */
  path?: string;
  /** Starts the threads now, if their number is fixed. */
  ready(): Promise<void>;
  scan(page: TextPage): Promise<TimedScan>;
  close(): Promise<void>;
}

/**
 * Opens `builtin` or `builtin-fast`, with the weights that follow a colon, else those given, else the shipped ones. It
 * runs on the caller's thread while that is quicker, and on every core once pages are long or waiting.
 */
export function openScanner(choice: string, settings: KindSettings): Scanner {
  const [, kind = '', file] = /^([^:]+)(?::(.+))?$/s.exec(choice) ?? [];
  const name = file ? `${kind}:${fileName(file)}` : kind;
  const stages = kind === 'builtin-fast' ? 'first' : 'both';
  const given = file ?? settings.weights ?? shippedWeights(settings.resuming);
  const path = typeof given === 'string' ? given : undefined;
  const bytes = typeof given === 'string' ? readWeightsFile(given) : given;
  const weights = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
  const model = openBuiltin(weights, path ?? 'The weights option', stages);

  const count = IS_INSTALLED ? settings.threads : 0;
  const threads = lazy(
    async () => {
      const { startThreads } = await importInstalled<typeof import('./builtin-threads.ts')>(
        'detectors/builtin-threads',
        name,
      );
      return startThreads({ weights, stages }, count);
    },
    (started) => started.close(),
  );
  const inTurn = pLimit(1);
  let [inFlight, backlogMs] = [0, 0];

  function needsThread({ content }: TextPage): boolean {
    if (count !== undefined) return count > 0;
    return (inFlight > 1 && backlogMs > BACKLOG_MS) || content.length > LONGEST_ON_THIS_THREAD[stages];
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
    path,
    get sha256() {
      return model.sha256;
    },
    ready: async () => void (count && (await threads.get())),
    async scan(page) {
      inFlight++;
      try {
        const here = needsThread(page) ? undefined : await inTurn(scanHere, page);
        return here ?? (await (await threads.get()).scan(page));
      } finally {
        inFlight--;
      }
    },
    close: threads.close,
  };
}
