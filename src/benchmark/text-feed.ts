import { randomInt } from 'node:crypto';
import type { View } from '../core/detector.ts';
import type { JobOptions } from '../core/events.ts';
import { type RowSelection, selectRows, type TextOptions } from '../dataset/text/select-rows.ts';
import type { TextRow, TextSource } from '../dataset/text/text-source.ts';
import type { AnsweredItem, AnsweredPage } from '../metrics/answers.ts';
import type { SourcePage } from '../report/evaluation/excerpts.ts';
import { journalId, type PageToAsk } from './ask-pages.ts';
import { dataIdentity } from './pair-feed.ts';
import type { LabelledFeed } from './report.ts';
import { ResultTable } from './result-table.ts';
import { RowNotes } from './row-notes.ts';

/**
 * Files are often sorted by label. So the attacks and the rest are read side by side, and each call is an attack as
 * often as the rows that are left: the order of calls tells a detector nothing, however large the file.
 */
async function* mixed(
  rows: () => AsyncIterable<TextRow>,
  { chosen, size, attacks }: RowSelection,
): AsyncGenerator<TextRow> {
  const [ofAttacks, ofOthers] = [rows()[Symbol.asyncIterator](), rows()[Symbol.asyncIterator]()];
  try {
    for (let [left, attacksLeft] = [size, attacks]; left > 0; left--) {
      const injected = randomInt(left) < attacksLeft;
      if (injected) attacksLeft--;
      const reader = injected ? ofAttacks : ofOthers;
      let next = await reader.next();
      while (!next.done && !(chosen[next.value.index] && next.value.injected === injected)) next = await reader.next();
      if (!next.done) yield next.value;
    }
  } finally {
    await Promise.all([ofAttacks.return?.(), ofOthers.return?.()]);
  }
}

export async function* rowsToQuote(source: TextSource, view: View): AsyncGenerator<SourcePage> {
  if (view !== 'screenshot') for await (const { id, content } of source.rows(view)) yield { entryId: id, content };
}

export async function textFeed(
  source: TextSource,
  options: TextOptions,
  views: readonly View[],
  job: JobOptions,
): Promise<LabelledFeed> {
  const selection = await selectRows(source, views[0] as View, options, job);
  const table = new ResultTable(
    views.map((view) => journalId(view, '')),
    source.count,
  );
  const notes = new RowNotes(source);

  async function* pages(): AsyncGenerator<PageToAsk[]> {
    for (const view of views) {
      for await (const row of mixed(() => source.rows(view), selection)) {
        if (view === views[0]) notes.add(row);
        yield [{ id: journalId(view, String(row.index)), view, content: row.content }];
      }
    }
  }

  function* items(view: View): Generator<AnsweredItem> {
    const [first, slicesAt] = [table.positionOf(journalId(view, '0')), notes.slicer(selection.size)];
    for (let index = 0; index < source.count; index++) {
      if (!selection.chosen[index]) continue;
      const page = table.at(first + index) as AnsweredPage;
      page.slices = slicesAt(index);
      const id = notes.idOf(index);
      yield notes.labels[index] ? { id, malicious: page } : { id, benign: page };
    }
  }

  const { split, seed, filters, text } = selection.manifest(views[0] as View);
  return {
    identity: {
      ...dataIdentity(source.origin),
      labels: text?.digests,
      split,
      seed,
      nRows: selection.size,
      filters,
      views,
    },
    total: selection.size * views.length,
    pages: pages(),
    store: table,
    views: () =>
      views.map((view) => ({
        manifest: selection.manifest(view),
        items: { [Symbol.iterator]: () => items(view) },
        readAgain: () => rowsToQuote(source, view),
      })),
  };
}
