import { join } from 'node:path';
import type { View } from '../core/detector.ts';
import type { DetectorRecord } from '../core/detector-record.ts';
import type { JobOptions } from '../core/events.ts';
import type { Backend, Description } from '../detectors/backend.ts';
import { estimateTextTokens } from '../detectors/chat/model-input.ts';
import { estimateImageTokens } from '../detectors/chat/screenshots.ts';
import { type DataContext, resolveForRun } from '../detectors/for-run.ts';
import type { DetectorChoice } from '../detectors/resolve.ts';
import { journalEntrySchema } from '../metrics/page-result.ts';
import { priceOf } from '../models/completion.ts';
import { requireCost } from '../models/trial.ts';
import { Journal } from '../runner/journal.ts';
import { type Run, withRun } from '../runner/run.ts';
import type { Identity } from '../runner/run-folder.ts';
import type { RunSettings } from '../runner/run-options.ts';
import { askPages, type PageToAsk, type Results } from './ask-pages.ts';
import { CALLS_FILE, CallMeter, savedCallSchema } from './call-meter.ts';
import { shuffled } from './shuffle.ts';

/** A tool call with a short explanation. A reasoning model takes many times more. */
const ANSWER_TOKENS = 100;

/** The pages of a run, checked and ready to read with no network. */
export interface PageFeed {
  identity: Identity;
  /** At most this many, over all views. */
  total: number;
  /** In groups that are shuffled together. It can be read once. */
  pages: AsyncIterable<PageToAsk[]>;
  /** Keeps the results in less memory than a plain map does. */
  store?: Results['entries'];
}

/** A job's pages: what is known of them at once, and how to get them. */
export interface Data<Feed extends PageFeed> extends DataContext {
  views: readonly View[];
  open(job: JobOptions): Promise<Feed>;
}

export interface Finished<Feed> {
  feed: Feed;
  detector: DetectorRecord;
  results: Results;
}

export interface Estimate {
  pages: number;
  estimatedInputTokens: number;
  estimatedOutputTokens: number;
  /** Null without prices. */
  estimatedCostUsd: number | null;
}

/** Makes every check that costs nothing. The detector loads while the data is checked. */
async function prepare<Feed extends PageFeed>(
  { open, ...data }: Data<Feed>,
  choice: DetectorChoice,
  settings: RunSettings,
  { job, keep }: Run,
): Promise<{ feed: Feed; detector: Backend; description: Description; bare: Backend }> {
  const { decider, bare } = await resolveForRun(choice, { ...settings, ...job }, data);
  const [feed, description] = await Promise.all([open(job), keep(decider).describe()]);
  return { feed, detector: decider, description, bare };
}

/** A batch is shared among the workers, and neither a budget nor a stop can hold back a part of it. */
function mayBatch({ views }: Data<PageFeed>, { maxCost, concurrency, workers }: RunSettings): boolean {
  return maxCost === undefined && concurrency >= workers && !views.includes('screenshot');
}

/** Asks a detector about every page, journalling in `settings.output`. `finish` runs while the run is still locked. */
export function runPages<Feed extends PageFeed, T>(
  data: Data<Feed>,
  choice: DetectorChoice,
  settings: RunSettings,
  finish: (finished: Finished<Feed>) => Promise<T>,
): Promise<T> {
  const { output, retryErrors, maxCost } = settings;
  return withRun(settings, async (run) => {
    const { feed, detector, description, bare } = await prepare(data, choice, settings, run);
    // A higher token limit fixes answers that were cut off, and changes none that were whole.
    const terms = {
      identity: { ...feed.identity, ...description.identity },
      mayChange: retryErrors ? ['max_tokens'] : [],
    };
    run.check(terms);
    const record = await detector.ready();
    if (maxCost !== undefined) requireCost(record.trial?.usage);
    await run.begin(terms);
    const results = run.journal(journalEntrySchema, feed.store);
    const savesCalls = detector !== bare && !bare.traits.free;
    const calls = output && savesCalls ? run.keep(new Journal(join(output, CALLS_FILE), savedCallSchema)) : undefined;
    const meter = new CallMeter(results, calls, settings);
    const batchSize = (detector === bare && mayBatch(data, settings) && bare.batchSize) || ((): number => 1);
    await askPages(shuffled(feed.pages), { detector, meter, results, total: feed.total, batchSize }, settings);
    return finish({ feed, detector: record, results });
  });
}

/** Makes the checks of a run and reads its pages, but makes no call and writes nothing. */
export function estimatePages(
  data: Data<PageFeed>,
  choice: DetectorChoice,
  settings: RunSettings,
): Promise<Map<View, Estimate>> {
  return withRun(settings, async (run) => {
    const { feed, description } = await prepare(data, choice, settings, run);
    const { prompt = '', prices } = description;
    const promptTokens = estimateTextTokens(prompt);
    const tokens = new Map(data.views.map((view): [View, number[]] => [view, []]));
    for await (const group of feed.pages) {
      for (const { view, content } of group) {
        const estimate = view === 'screenshot' ? estimateImageTokens(content as Buffer) : estimateTextTokens(content);
        tokens.get(view)?.push(promptTokens + estimate);
      }
    }
    return new Map(
      [...tokens].map(([view, counts]) => {
        const [input, output] = [counts.reduce((sum, count) => sum + count, 0), counts.length * ANSWER_TOKENS];
        const estimatedCostUsd = prices ? priceOf(input, output, prices) : null;
        return [
          view,
          { pages: counts.length, estimatedInputTokens: input, estimatedOutputTokens: output, estimatedCostUsd },
        ];
      }),
    );
  });
}
