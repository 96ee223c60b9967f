import { CodePointIndex, type Span } from '../../core/code-point-index.ts';
import { countCodePoints } from '../../core/code-points.ts';
import { MOST_PAGE_CHARS } from '../../core/limits.ts';
import type { BackEnd, BackEndSettings, Passage } from '../back-ends/back-end.ts';
import { chooseBackEnd } from '../back-ends/choose-back-end.ts';
import { s1aPreset } from '../back-ends/s1a.ts';
import type { DetectorRecord, Loaded } from '../started-detector.ts';
import { DEFAULT_THRESHOLDS } from './bands.ts';
import { CallQueue } from './call-queue.ts';
import { fatalFailure, PageReading, type Reading, type ReadingRules } from './page-reading.ts';
import { createPrefilter, type Prefilter } from './prefilter.ts';
import { checkSetup, type DetectorSetup, refuseIfAny } from './setup.ts';
import { cutWindows, edgeWithin } from './windows.ts';

const DEFAULT_CONCURRENCY = 8;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface ReadOptions {
  pinpoint?: boolean;
  /** Gives up on the page: `read` then rejects with its reason. */
  signal?: AbortSignal;
}

/** A set-up at work: it reads whole pages with any back end, and says how much it read. */
export class PageReader {
  readonly name: string;
  readonly onFailure: DetectorSetup['onFailure'];
  readonly queue: CallQueue;

  private readonly setup: DetectorSetup;
  private readonly backEnd: BackEnd;
  private readonly prefilter?: Prefilter;
  private readonly window?: number;
  private readonly rules: Omit<ReadingRules, 'pinpoint'>;
  private starting?: Promise<DetectorRecord>;

  /** Checks every setting, reports all problems together, and starts nothing. */
  constructor(options: DetectorSetup, context: Omit<BackEndSettings, 'problems'>) {
    const problems: string[] = [];
    const checked = checkSetup(options, problems);
    const preset = checked.detector === 's1a';
    const setup = preset ? s1aPreset(checked, problems) : checked;
    const backEnd = chooseBackEnd(
      setup.detector,
      { ...context, timeout: setup.timeout ?? context.timeout, problems },
      preset,
    );
    this.prefilter = setup.prefilter ? createPrefilter(setup.prefilter, problems) : undefined;
    refuseIfAny(problems);

    this.setup = setup;
    this.backEnd = backEnd as BackEnd;
    this.name = preset ? `s1a:${this.backEnd.name}` : this.backEnd.name;
    this.onFailure = setup.onFailure;
    this.window = preset ? undefined : (setup.window ?? this.backEnd.window);
    const concurrency = setup.concurrency ?? this.backEnd.concurrency ?? DEFAULT_CONCURRENCY;
    const inParts = this.window !== undefined || this.prefilter !== undefined;
    this.queue = new CallQueue(this.backEnd, concurrency, inParts);
    const { allow, act } = { ...DEFAULT_THRESHOLDS, ...setup };
    const byScore = this.backEnd.scoresOnly || setup.allow !== undefined || setup.act !== undefined;
    this.rules = {
      thresholds: byScore ? { allow, act } : undefined,
      splits: preset ? 'never' : inParts ? 'always' : 'overflows',
    };
  }

  async loaded(): Promise<Loaded> {
    const loaded = await this.backEnd.loaded();
    return { ...loaded, identity: { ...loaded.identity, ...this.describe() } };
  }

  /** Loads what has to be loaded. After a failure, the next call tries again. */
  ready(): Promise<DetectorRecord> {
    this.starting ??= this.backEnd.ready().then(
      (record) => ({
        ...record,
        ...(this.name !== this.backEnd.name && { name: this.name }),
        reading: this.describe(),
      }),
      (error: unknown) => {
        this.starting = undefined;
        throw error;
      },
    );
    return this.starting;
  }

  async read({ content, ...about }: Passage, { pinpoint = false, signal }: ReadOptions = {}): Promise<Reading> {
    signal?.throwIfAborted();
    const { maxChars = Number.POSITIVE_INFINITY } = this.setup;
    const total = content.length > MOST_PAGE_CHARS ? countCodePoints(content) : 0;
    if (Math.min(total, maxChars) > MOST_PAGE_CHARS) return unread(total);
    // Empty text has nothing in it to find.
    if (content === '') return { ...unread(0), band: 'allow' };

    const page = new CodePointIndex(content);
    // The preset cuts where its original does, in the middle of a grapheme if need be.
    const end = this.rules.splits === 'never' ? Math.min(page.length, maxChars) : edgeWithin(page, maxChars);
    try {
      await this.ready();
    } catch (fatal) {
      return { ...unread(page.length), readUpTo: end, fatal, failure: fatalFailure(fatal) };
    }
    const parts = this.prefilter?.choose(page, end, about.view) ?? [{ start: 0, end }];
    const { window } = this;
    const windows = window ? parts.flatMap((part) => cutWindows(page, part, window)) : parts;
    const reading = new PageReading(page, about, this.queue, { ...this.rules, pinpoint });
    if (end > 0) await this.coverInTime(reading, windows, signal);
    const result = reading.summarise(end);
    if (!this.prefilter) return result;
    const stages = [
      { name: this.prefilter.name, inspected: end },
      { name: this.name, inspected: result.coverage.inspected },
    ];
    return { ...result, coverage: { inspected: end, total: page.length, stages } };
  }

  close(): Promise<void> {
    return this.backEnd.close();
  }

  private coverInTime(reading: PageReading, windows: readonly Span[], signal?: AbortSignal): Promise<void> {
    const calls = (): number => this.queue.outstanding + 1;
    const covering = Promise.all(windows.map((window) => reading.cover(window)));
    const { pageTimeout } = this.setup;
    // A page that is one call may yet be halved many times, so its allowance is counted as if it had windows.
    const pieces = this.window ? 0 : Math.ceil((windows.at(-1)?.end ?? 0) / 4000);
    const seconds = pageTimeout ?? this.backEnd.timeout * (calls() + pieces);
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

  /** The settings that change results. */
  private describe(): NonNullable<DetectorRecord['reading']> {
    return {
      window: this.window ?? null,
      maxChars: this.setup.maxChars ?? null,
      prefilter: this.prefilter ? { name: this.prefilter.name, sha256: this.prefilter.sha256 } : null,
      thresholds: this.rules.thresholds ?? null,
      failsClosed: this.onFailure === 'closed',
    };
  }
}

function unread(total: number): Reading {
  return { score: null, findings: [], coverage: { inspected: 0, total }, readUpTo: 0, latencyMs: 0 };
}
