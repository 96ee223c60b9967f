import { z } from 'zod';
import type { View } from '../core/detector.ts';
import { warn, withScope } from '../core/events.ts';
import { parseOptions } from '../core/options.ts';
import { type Benchmark, type Pair, toBenchmark, toPair } from './benchmark.ts';
import { isAnnotation } from './columns.ts';
import { buildManifest, describePairIds, evidenceCoverage, type Manifest, selectionWarnings } from './manifest.ts';
import { type LoadOptions, loadSchema } from './options.ts';
import { fetchPairs, readView, type StoredPair, spooled, type ViewReader } from './read-pairs.ts';
import { selectPairs } from './selection.ts';
import { Spool } from './spool.ts';

export interface BatchOptions extends LoadOptions {
  /** Default: 64. */
  batchPairs?: number;
}

const batchSchema = loadSchema.extend({ batchPairs: z.int().min(1).default(64) });

interface OpenView extends ViewReader {
  /** Call once every pair has been read. */
  finish(): Manifest;
}

function openView(options: LoadOptions & { view: View }): Promise<OpenView> {
  return withScope(options, async (job) => {
    const { view } = options;
    const selection = await selectPairs(options, [view], job);
    const annotations = [...new Set(selection.groups.flatMap(({ shard }) => shard.columns))].filter(isAnnotation);
    await fetchPairs(selection, [view], annotations, job);
    const reader = readView(selection, view, annotations, options);
    function finish(): Manifest {
      const manifest = buildManifest(selection, view, reader.tally);
      for (const warning of selectionWarnings(manifest)) warn(options, warning);
      return manifest;
    }
    return { ...reader, finish };
  });
}

/**
 * Loads the selected pairs into memory, in sample order.
 * For more than memory holds, use `iterBatches`, or hand these same options to `evaluate`, which streams.
 *
 * @example
 * const { pairs, manifest } = await load({ source: 'sample', view: 'html', nPairs: 40 });
 */
export async function load(options: LoadOptions = {}): Promise<Benchmark> {
  const checked = parseOptions(loadSchema, options);
  const { pairs, finish } = await openView(checked);
  const byId = new Map<string, Pair>();
  for await (const stored of pairs) byId.set(stored.pairId, await toPair(stored, checked.view));
  const manifest = finish();
  return toBenchmark(
    manifest.pairIds.map((pairId) => byId.get(pairId) as Pair),
    manifest,
  );
}

/**
 * The pairs of `load` in the same order, a batch at a time. Pages wait their turn in a temporary file.
 * Each batch's manifest lists its own pairs, and the exclusions of the whole selection.
 *
 * @example
 * for await (const { pairs } of iterBatches({ source: 'sample', batchPairs: 10 })) console.log(pairs.length);
 */
export async function* iterBatches(options: BatchOptions = {}): AsyncGenerator<Benchmark, void> {
  const { batchPairs, ...checked } = parseOptions(batchSchema, options);
  const { pairs, tally, finish } = await openView(checked);
  const spool = new Spool();
  try {
    const parked = new Map<string, () => StoredPair>();
    for await (const stored of pairs) parked.set(stored.pairId, park(stored, spool));
    const whole = finish();
    for (let first = 0; first < whole.pairIds.length; first += batchPairs) {
      const pairIds = whole.pairIds.slice(first, first + batchPairs);
      const manifest = { ...whole, ...describePairIds(pairIds), evidenceCoverage: evidenceCoverage(tally, pairIds) };
      const stored = pairIds.map((pairId) => (parked.get(pairId) as () => StoredPair)());
      yield toBenchmark(await Promise.all(stored.map((pair) => toPair(pair, checked.view))), manifest);
    }
  } finally {
    spool.close();
  }
}

function park({ pairId, malicious, benign }: StoredPair, spool: Spool): () => StoredPair {
  const [attacked, control] = [spooled(malicious, spool), spooled(benign, spool)];
  return () => ({ pairId, malicious: attacked(), benign: control() });
}
