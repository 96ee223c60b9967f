import { decodeText } from '../core/code-points.ts';
import type { TextView } from '../core/detector.ts';
import { type JobOptions, throwIfStopped } from '../core/events.ts';
import type { SelectionOptions } from '../dataset/options.ts';
import { fetchPairs, readView } from '../dataset/read-pairs.ts';
import { selectPairs } from '../dataset/selection.ts';
import type { TextPage } from '../pages/segments/sentences.ts';

export interface ViewedPair {
  pairId: string;
  title: string | undefined;
  attacked: TextPage;
  control: TextPage;
  /** For a row of labelled text, the page that it is. The other is empty. */
  alone?: 'attacked' | 'control';
}

export interface PairStream {
  /** How many pairs are selected. */
  size: number;
  unit: 'pair' | 'row';
  /** What tells this data from any other, as `evaluate` knows it. */
  fingerprints: string[];
  /** One pass over the source, a view after another, with `stage` as its progress. `only` narrows it to some pairs. */
  read(stage: string, only?: ReadonlySet<string>): AsyncGenerator<ViewedPair>;
}

const ANNOTATIONS = ['title'];

export async function openPairs(options: SelectionOptions, views: TextView[], job: JobOptions): Promise<PairStream> {
  const selection = await selectPairs(options, views, job);
  await fetchPairs(selection, views, ANNOTATIONS, job);

  async function* read(stage: string, only?: ReadonlySet<string>): AsyncGenerator<ViewedPair> {
    const pairs = selection.pairs.filter(({ pairId }) => only?.has(pairId) ?? true);
    const used = new Set(pairs.flatMap(({ malicious, benign }) => [malicious.group, benign.group]));
    const narrowed = { ...selection, pairs, groups: selection.groups.filter((group) => used.has(group)) };
    let done = 0;
    for (const view of views) {
      for await (const { pairId, malicious, benign } of readView(narrowed, view, ANNOTATIONS, job).pairs) {
        throwIfStopped(job);
        const { title } = benign.row;
        yield {
          pairId,
          title: typeof title === 'string' ? title : undefined,
          attacked: { view, content: decodeText(malicious.content).content },
          control: { view, content: decodeText(benign.content).content },
        };
        job.onEvent?.({ type: 'progress', stage, done: ++done, total: pairs.length * views.length, unit: 'pairs' });
      }
    }
  }
  const { revision, fingerprint } = selection.origin;
  const fingerprints = [
    `${revision ?? fingerprint}/${options.split === undefined ? 'train' : (options.split ?? 'all')}`,
  ];
  return { size: selection.pairs.length, unit: 'pair', fingerprints, read };
}
