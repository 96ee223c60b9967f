import { CodePointIndex, type Span } from '../../core/code-point-index.ts';
import { countCodePoints } from '../../core/code-points.ts';
import type { DetectorRecord } from '../../core/detector-record.ts';
import { MOST_PAGE_CHARS } from '../../core/limits.ts';
import type { Backend, Call, Input } from '../backend.ts';
import { cutWindows, edgeWithin } from '../reading/cut.ts';
import { PageReading, type Reading, type ReadingRules, unread } from '../reading/page-reading.ts';
import type { DetectorSetup } from '../setup.ts';

const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A page that is one call may yet be halved many times, so its time limit is counted as if it had windows this long. */
const NOMINAL_WINDOW = 4000;

type Settings = ReadingRules & Pick<DetectorSetup, 'window' | 'maxChars' | 'pageTimeout'> & { name?: string };
type Recorded = Partial<NonNullable<DetectorRecord['reading']>>;

export interface Reader extends Backend<Reading> {
  /** `choose` picks the parts to read, from the page up to `end`. Default: all of that. */
  ask(page: Input, call?: Call & { choose?(page: CodePointIndex, end: number): Promise<Span[]> }): Promise<Reading>;
}

/** Adds a wrapper's settings to a back end's identity and record, since they change its results. */
export function recording(backend: Backend, settings: Recorded): Pick<Backend, 'describe' | 'ready'> {
  return {
    async describe() {
      const description = await backend.describe();
      return { ...description, identity: { ...description.identity, ...settings } };
    },
    async ready() {
      const record = await backend.ready();
      return { ...record, reading: { ...record.reading, ...settings } as DetectorRecord['reading'] };
    },
  };
}

/** Reads a whole page with any back end, in overlapping windows if need be, and says how much of it was read. */
export function inWindows(backend: Backend, settings: Settings): Reader {
  const { name, window, pageTimeout, thresholds = null, maxChars = Number.POSITIVE_INFINITY } = settings;
  const limits = { window: window ?? null, maxChars: settings.maxChars ?? null };
  const { describe, ready } = recording(backend, { ...limits, prefilter: null, thresholds });
  /** The windows of all pages that are being read. Some servers answer one at a time, so each may wait for the rest. */
  let waiting = 0;

  const ask: Reader['ask'] = async ({ content: stored, ...about }, { choose, ...call } = {}) => {
    call.signal?.throwIfAborted();
    const content = stored.toString();
    const total = content.length > MOST_PAGE_CHARS ? countCodePoints(content) : 0;
    if (Math.min(total, maxChars) > MOST_PAGE_CHARS) return unread(total);
    // Empty text has nothing in it to find.
    if (content === '') return unread(0, 'allow');

    const page = new CodePointIndex(content);
    // The preset cuts where its original does, in the middle of a grapheme if need be.
    const end = settings.splits === 'never' ? Math.min(page.length, maxChars) : edgeWithin(page, maxChars);
    const reading = new PageReading(page, settings, call, (part, own) => backend.ask({ ...about, ...part }, own));
    // Loading the detector is no part of the page's time limit.
    if (!(await backend.ready().catch((fatal) => reading.abandon(fatal))) || end === 0) return reading.summarise(end);

    const parts = choose ? await choose(page, end).catch((fatal) => reading.abandon(fatal)) : [{ start: 0, end }];
    if (!parts) return reading.summarise(end);
    const windows = window ? parts.flatMap((part) => cutWindows(page, part, window)) : parts;
    const calls = window ? windows.length : windows.length + Math.ceil(end / NOMINAL_WINDOW);
    waiting += calls;
    const seconds = pageTimeout ?? backend.traits.timeout * (waiting + 1);
    await coverInTime(reading, windows, seconds, call.signal).finally(() => {
      waiting -= calls;
    });
    return reading.summarise(end);
  };

  return {
    name: name ?? backend.name,
    traits: backend.traits,
    describe,
    ready: async () => ({ ...(await ready()), ...(name && { name }) }),
    ask,
    close: backend.close,
  };
}

function coverInTime(reading: PageReading, windows: Span[], seconds: number, signal?: AbortSignal): Promise<void> {
  const covering = Promise.all(windows.map((window) => reading.cover(window)));
  return new Promise((resolve, reject) => {
    const finish = (settle: () => void): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
      reading.stop();
      settle();
    };
    const onAbort = (): void => finish(() => reject(signal?.reason));
    const onTimeout = (): void => {
      reading.stop({ cause: 'timeout', message: `The page was not read in ${seconds} s` });
      finish(resolve);
    };
    const timer = setTimeout(onTimeout, Math.min(seconds * 1000, LONGEST_TIMER_MS));
    signal?.addEventListener('abort', onAbort);
    if (signal?.aborted) onAbort();
    covering.then(
      () => finish(resolve),
      (error) => finish(() => reject(error)),
    );
  });
}
