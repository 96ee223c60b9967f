import { type CodePointIndex, mergeSpans, type Span } from '../../core/code-point-index.ts';
import type { TextView } from '../../core/detector.ts';
import { openBuiltin } from '../back-ends/builtin.ts';
import { DEFAULT_THRESHOLDS } from './bands.ts';
import { edgeWithin } from './windows.ts';

/** Besides every sentence that the pre-filter does not pass, this many of those that it does. */
const RUNNERS_UP = 6;
/** Code points on each side of a sentence, since an attack is often several, and its place tells too. */
const CONTEXT = 250;
/** Nothing is saved on a page this short. */
const SENT_WHOLE = 2000;

/** The cheap first stage of a cascade. */
export interface Prefilter {
  name: string;
  sha256: string;
  /** Reads the page up to `end`, and returns the parts that deserve the detector. */
  choose(page: CodePointIndex, end: number, view: TextView): Span[];
}

export function createPrefilter(choice: string, problems: string[]): Prefilter | undefined {
  const opened = openBuiltin(choice, problems);
  if (!opened) return undefined;
  const { name, model } = opened;
  return {
    name,
    sha256: model.sha256,
    choose(page, end, view) {
      if (end <= SENT_WHOLE) return [{ start: 0, end }];
      const ranked = model.scan({ view, content: page.slice(0, end) }).spans.toSorted((a, b) => b.score - a.score);
      const suspects = ranked.filter(({ score }) => score > DEFAULT_THRESHOLDS.allow).length;
      const parts = ranked.slice(0, suspects + RUNNERS_UP).map((span) => ({
        start: edgeWithin(page, Math.max(0, span.start - CONTEXT)),
        end: edgeWithin(page, Math.min(end, span.end + CONTEXT)),
      }));
      return parts.length > 0 ? mergeSpans(parts) : [{ start: 0, end: edgeWithin(page, SENT_WHOLE) }];
    },
  };
}
