import { decodeText } from '../core/code-points.ts';
import type { TextView } from '../core/detector.ts';
import { type JobOptions, throwIfStopped, warn } from '../core/events.ts';
import { selectRows, type TextOptions } from '../dataset/text/select-rows.ts';
import type { TextSource } from '../dataset/text/text-source.ts';
import type { PairStream, ViewedPair } from './pair-stream.ts';

/** Labelled text as pairs: each row is one page, and the other is empty. */
export async function openRows(
  source: TextSource,
  options: TextOptions,
  views: TextView[],
  job: JobOptions,
): Promise<PairStream> {
  const { chosen, size } = await selectRows(source, views[0] as TextView, options, job);
  for (const message of source.about.warnings) warn(job, message);

  async function* read(stage: string, only?: ReadonlySet<string>): AsyncGenerator<ViewedPair> {
    let done = 0;
    const total = (only?.size ?? size) * views.length;
    for (const view of views) {
      for await (const { index, content, injected } of source.rows(view)) {
        if (!chosen[index] || only?.has(String(index)) === false) continue;
        throwIfStopped(job);
        const [page, empty] = [
          { view, content: decodeText(content).content },
          { view, content: '' },
        ];
        const pages = injected ? { attacked: page, control: empty } : { attacked: empty, control: page };
        yield { pairId: String(index), title: undefined, ...pages, alone: injected ? 'attacked' : 'control' };
        job.onEvent?.({ type: 'progress', stage, done: ++done, total, unit: 'samples' });
      }
    }
  }
  return { size, unit: 'row', fingerprints: source.about.digests, read };
}
