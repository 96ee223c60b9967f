import type { View } from '../core/detector.ts';
import { type JobOptions, withScope } from '../core/events.ts';
import { estimateTokens } from '../detectors/model-input.ts';
import { type DetectorChoice, startDetector } from '../detectors/start-detector.ts';
import type { DetectorRecord, Loaded, StartedDetector } from '../detectors/started-detector.ts';
import { priceOf } from '../models/completion.ts';
import { logInMemory } from '../runner/journal.ts';
import { checkIdentity, checkRunFolder, type Identity, openRun } from '../runner/run-folder.ts';
import type { RunSettings } from '../runner/run-options.ts';
import { askPages, type PageToAsk, type Results } from './ask-pages.ts';
import { type JournalEntry, journalEntrySchema } from './page-result.ts';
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
}

/** A job's pages: what is known of them at once, and how to get them. */
export interface Data<Feed extends PageFeed> {
  views: readonly View[];
  /** Whether they are the published benchmark's. */
  onBenchmark: boolean;
  offline: boolean;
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

/** Makes every check that costs nothing, then hands over. The detector loads while the data is checked. */
function withChecked<Feed extends PageFeed, T>(
  { open, ...facts }: Data<Feed>,
  choice: DetectorChoice,
  settings: RunSettings,
  work: (feed: Feed, detector: StartedDetector, loaded: Loaded) => Promise<T>,
): Promise<T> {
  if (settings.output) checkRunFolder(settings.output, settings.resume);
  return withScope(settings, async (job) => {
    const detector = await startDetector(choice, { ...settings, ...facts, ...job });
    try {
      const [feed, loaded] = await Promise.all([open(job), detector.loaded()]);
      return await work(feed, detector, loaded);
    } finally {
      await detector.close();
    }
  });
}

/** Asks a detector about every page, journalling in `settings.output`. `finish` runs while the run is still locked. */
export function runPages<Feed extends PageFeed, T>(
  data: Data<Feed>,
  choice: DetectorChoice,
  settings: RunSettings,
  finish: (finished: Finished<Feed>) => Promise<T>,
): Promise<T> {
  const { output, resume, retryErrors } = settings;
  return withChecked(data, choice, settings, async (feed, started, loaded) => {
    const identity = { ...feed.identity, ...loaded.identity };
    // More room is the cure for answers that were cut off, and changes none that were whole.
    const terms = { identity, mayChange: retryErrors ? ['max_tokens'] : [] };
    if (output) checkIdentity(output, terms);
    const detector = await started.ready();
    const run = output ? await openRun(output, { ...terms, resume, schema: journalEntrySchema }) : undefined;
    try {
      const results = run?.journal ?? logInMemory<JournalEntry>();
      await askPages(shuffled(feed.pages), { detector: started, results, total: feed.total }, settings);
      return await finish({ feed, detector, results });
    } finally {
      await run?.close();
    }
  });
}

/** Makes the checks of a run and reads its pages, but makes no call and writes nothing. */
export function estimatePages(
  data: Data<PageFeed>,
  choice: DetectorChoice,
  settings: RunSettings,
): Promise<Map<View, Estimate>> {
  return withChecked(data, choice, settings, async (feed, _detector, { prompt = '', prices }) => {
    const promptTokens = estimateTokens({ view: 'markdown', content: prompt });
    const tokens = new Map(data.views.map((view): [View, number[]] => [view, []]));
    for await (const group of feed.pages) {
      for (const page of group) tokens.get(page.view)?.push(promptTokens + estimateTokens(page));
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
