import { type CodePointIndex, mergeSpans, type Span } from '../../core/code-point-index.ts';
import type { TextView } from '../../core/detector.ts';
import type { Backend } from '../backend.ts';
import type { Scanner } from '../builtin-scanner.ts';
import { DEFAULT_THRESHOLDS } from '../reading/bands.ts';
import { edgeWithin } from '../reading/cut.ts';
import type { Reading } from '../reading/page-reading.ts';
import { type Reader, recording } from './windows.ts';

/** Besides every sentence that the pre-filter does not pass, this many of those that it does. */
const RUNNERS_UP = 6;
/** Code points on each side of a sentence, since an attack is often several, and its place tells too. */
const CONTEXT = 250;
/** Nothing is saved on a page this short. */
const SENT_WHOLE = 2000;

/** A cascade: the built-in model reads the whole page, and the detector only the most suspicious parts. */
export function behindPrefilter(reader: Reader, scanner: Scanner): Backend<Reading> {
  const { name, sha256 } = scanner;
  return {
    ...reader,
    ...recording(reader, { prefilter: { name, sha256 } }),
    async ask(page, call) {
      let filtered: number | undefined;
      async function choose(text: CodePointIndex, end: number): Promise<Span[]> {
        const parts = await suspiciousParts(scanner, text, end, page.view as TextView);
        filtered = end;
        return parts;
      }
      const reading = await reader.ask(page, { ...call, choose });
      if (filtered === undefined) return reading;
      const { inspected, total } = reading.coverage;
      const stages = [
        { name, inspected: filtered },
        { name: reader.name, inspected },
      ];
      return { ...reading, coverage: { inspected: filtered, total, stages } };
    },
    close: async () => void (await Promise.all([reader.close(), scanner.close()])),
  };
}

async function suspiciousParts(scanner: Scanner, page: CodePointIndex, end: number, view: TextView): Promise<Span[]> {
  if (end <= SENT_WHOLE) return [{ start: 0, end }];
  const { spans, unjudged } = await scanner.scan({ view, content: page.slice(0, end) });
  const ranked = spans.toSorted((a, b) => b.score - a.score);
  const suspects = ranked.filter(({ score }) => score > DEFAULT_THRESHOLDS.allow).length;
  const parts = [...ranked.slice(0, suspects + RUNNERS_UP), ...unjudged].map((span) => ({
    start: edgeWithin(page, Math.max(0, span.start - CONTEXT)),
    end: edgeWithin(page, Math.min(end, span.end + CONTEXT)),
  }));
  return parts.length > 0 ? mergeSpans(parts) : [{ start: 0, end: edgeWithin(page, SENT_WHOLE) }];
}
