import type { View } from '../core/detector.ts';
import type { JobOptions } from '../core/events.ts';
import { sha256 } from '../core/hash.ts';
import { BENCHMARK_DATASET, datasetOf, detectorDefaults } from '../dataset/hub/settings.ts';
import type { Origin } from '../dataset/origin.ts';
import { fromLoadedContent } from '../dataset/read-content.ts';
import { openTestSplit, readTestView, type TestOptions, type TestPage } from '../dataset/test-split.ts';
import { journalId, type PageToAsk } from './ask-pages.ts';
import { dataIdentity } from './pair-feed.ts';
import type { Data, PageFeed } from './run-pages.ts';

export interface TestFeed extends PageFeed {
  origin: Origin;
  /** The pages asked about, in the dataset's order. */
  ids: string[];
  /** How many pages the split has, whatever the limit. */
  splitSize: number;
}

export function testPagesOfSource(options: TestOptions, views: readonly View[]): Data<TestFeed> {
  async function open(job: JobOptions): Promise<TestFeed> {
    const split = await openTestSplit(options, views, job);
    const total = split.ids.length * views.length;
    // A missing page would make a view unpublishable, so every one is read before any is paid for.
    let done = 0;
    for await (const _ of pages())
      job.onEvent?.({ type: 'progress', stage: 'Checking', done: ++done, total, unit: 'pages' });

    async function* pages(): AsyncGenerator<PageToAsk[]> {
      for (const view of views) {
        for await (const { id, content } of readTestView(split, view, job))
          yield [{ id: journalId(view, id), view, content }];
      }
    }
    // The limit is no part of the identity, so a trial run can be resumed into the whole one.
    const identity = { ...dataIdentity(split.origin), split: 'test', views };
    return { identity, total, pages: pages(), origin: split.origin, ids: split.ids, splitSize: split.size };
  }
  return { views, ...detectorDefaults(datasetOf(options), options), open };
}

export function loadedTestPages(loaded: readonly TestPage[]): Data<PageFeed> {
  async function* pages(): AsyncGenerator<PageToAsk[]> {
    for (const { id, view, content } of loaded)
      yield [{ id: journalId(view, id), view, content: await fromLoadedContent(view, content) }];
  }
  const digest = sha256(loaded.map(({ id, view, content }) => `${journalId(view, id)} ${sha256(content)}`).join());
  return {
    views: [...new Set(loaded.map(({ view }) => view))],
    ...detectorDefaults(loaded.find(({ dataset }) => dataset === BENCHMARK_DATASET)?.dataset),
    open: async () => ({ identity: { pages: digest }, total: loaded.length, pages: pages() }),
  };
}
