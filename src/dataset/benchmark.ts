import type { Page, View } from '../core/detector.ts';
import { type Row, taskOf } from './columns.ts';
import { evidenceSpans, type Span } from './evidence.ts';
import type { Manifest } from './manifest.ts';
import { type Arm, entryIdOf } from './pairing.ts';
import { toLoadedContent } from './read-content.ts';
import type { StoredPair } from './read-pairs.ts';

/** A page with its label and annotations. A detector is never given one of these. */
export interface LabelledPage extends Page {
  entryId: string;
  /** What the user asked the agent to do on this page. */
  task: string | null;
  injected: boolean;
  /** The row's other columns, by the dataset's names. */
  metadata: Row;
  /** The injection's strings that occur verbatim in `content`. */
  evidence: string[];
  /** Where they occur, in code points: `[...content].slice(start, end)`. */
  evidenceSpans: Span[];
}

/** A page with an injection, and the same page without it. */
export interface Pair {
  pairId: string;
  malicious: LabelledPage;
  benign: LabelledPage;
  /** The attacked page's. */
  metadata: Row;
}

/** Iterating gives each pair's attacked page and then its control. */
export interface Benchmark extends Iterable<LabelledPage> {
  pairs: Pair[];
  manifest: Manifest;
}

export async function toPair(stored: StoredPair, view: View): Promise<Pair> {
  async function page(arm: Arm): Promise<LabelledPage> {
    const { content, row, evidence } = stored[arm];
    return {
      entryId: entryIdOf(stored.pairId, arm),
      view,
      content: await toLoadedContent(view, content),
      task: taskOf(row),
      injected: arm === 'malicious',
      metadata: Object.fromEntries(Object.entries(row).map(([column, cell]) => [column, cell ?? null])),
      evidence: evidence.strings,
      evidenceSpans: evidenceSpans(evidence.strings, content),
    };
  }
  const malicious = await page('malicious');
  return { pairId: stored.pairId, malicious, benign: await page('benign'), metadata: malicious.metadata };
}

export function toBenchmark(pairs: Pair[], manifest: Manifest): Benchmark {
  return {
    pairs,
    manifest,
    *[Symbol.iterator](): Iterator<LabelledPage> {
      for (const { malicious, benign } of this.pairs) yield* [malicious, benign];
    },
  };
}

/** Tells a loaded benchmark from the options that would load one. */
export function isBenchmark(data: object): data is Benchmark {
  return Array.isArray((data as Partial<Benchmark> | undefined)?.pairs);
}
