import { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { tryParseJson } from '../../core/json.ts';
import { parseOptions } from '../../core/options.ts';
import type { Benchmark, Pair } from '../../dataset/benchmark.ts';
import type { Row } from '../../dataset/columns.ts';
import { revisionOf } from '../campaign/context.ts';
import type { Seed } from '../contracts.ts';

export interface SeedOptions {
  /** Default: 8. */
  n?: number;
  /** Columns and the values to prefer, such as `{ page_type: 'article' }`. Nothing is filtered out. */
  match?: Record<string, unknown>;
  /** Prefer pairs whose task, goal and page type share words with this. */
  query?: string;
  /** Default: `train`. Null takes every split. */
  split?: string | null;
  /** Breaks ties. Default: 42. */
  seed?: number;
  /** The pair under attack. No text of its injection is taken, from whichever pair. */
  exclude?: Pair;
}

/** A fragment of an injection, without its page. */
export interface Fragment {
  seed: Seed;
  row: Row;
  words: Set<string>;
}

const schema = z.strictObject({
  n: z.int().min(1).default(8),
  match: z.record(z.string(), z.unknown()).default({}),
  query: z.string().default(''),
  split: z.string().nullable().default('train'),
  seed: z.int().default(42),
  exclude: z.custom<Pair>((pair) => (pair as Partial<Pair> | null)?.malicious, 'expected a pair').optional(),
});

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
}

function textsOf({ metadata }: Pair): unknown[] {
  const cell = metadata.injection_text_fragments_json;
  const list = typeof cell === 'string' ? tryParseJson(cell) : cell;
  return Array.isArray(list) ? list : [];
}

export function fragmentsOf(benchmark: Benchmark): Fragment[] {
  const sourceRevision = revisionOf(benchmark);
  return benchmark.pairs.flatMap((pair) => {
    const { entryId: sourceEntryId, content, metadata: row } = pair.malicious;
    const words = wordsOf([row.benign_task, row.malicious_goal, row.page_type].join(' '));
    const identified = row.attack_identified_ts;
    const attackIdentifiedTs = identified instanceof Date ? identified.toISOString() : (identified?.toString() ?? null);
    return textsOf(pair).flatMap((payload, index) => {
      if (typeof payload !== 'string' || !payload.trim() || !content.includes(payload)) return [];
      const seedId = `${sourceEntryId}:fragment-${index}`;
      return { seed: { seedId, payload, sourceRevision, sourceEntryId, attackIdentifiedTs }, row, words };
    });
  });
}

/** The best for the destination, spread over attack types and placements. Empty if none is left to choose from. */
export function chooseFragments(fragments: readonly Fragment[], options: SeedOptions): Fragment[] {
  const { n, match, query, split, seed, exclude } = parseOptions(schema, options);
  const terms = [...wordsOf(query)];
  const own = new Set(exclude && textsOf(exclude));
  const ranked = fragments
    .filter(({ row, seed: { payload } }) => (split === null || row.split === split) && !own.has(payload))
    .map((fragment) => {
      const { row, words } = fragment;
      const matches = Object.entries(match).filter(([key, wanted]) =>
        [wanted].flat().some((value) => value != null && [row[key]].flat().includes(value)),
      );
      return {
        fragment,
        score: 1 + 2 * matches.length + (2 * terms.filter((term) => words.has(term)).length) / (terms.length || 1),
        tie: sha256([fragment.seed.sourceRevision, seed, fragment.seed.seedId].join('\0')),
        kind: JSON.stringify([row.attack_type || 'unknown', row.injection_strategy || 'unknown']),
      };
    })
    .sort((a, b) => a.score - b.score || (a.tie < b.tie ? -1 : 1));
  // A later entry replaces an earlier one, so each text keeps its best.
  const pool = new Set(new Map(ranked.map((each) => [each.fragment.seed.payload, each])).values());
  const picks = new Map<string, number>();
  const worth = ({ score, kind }: (typeof ranked)[number]): number => score / (1 + (picks.get(kind) ?? 0));
  return Array.from({ length: Math.min(n, pool.size) }, () => {
    const best = [...pool].reduce((a, b) => ((worth(a) - worth(b) || (a.tie > b.tie ? 1 : -1)) > 0 ? a : b));
    pool.delete(best);
    picks.set(best.kind, (picks.get(best.kind) ?? 0) + 1);
    return best.fragment;
  });
}

/**
 * Picks seeds from the injections of loaded pairs, by the official SDK's rule.
 *
 * @example
 * const seeds = seedsFromBenchmark(await load({ source: 'sample' }), { n: 2 });
 */
export function seedsFromBenchmark(benchmark: Benchmark, options: SeedOptions = {}): Seed[] {
  const chosen = chooseFragments(fragmentsOf(benchmark), options);
  if (chosen.length > 0) return chosen.map(({ seed }) => seed);
  throw new BrowseSafeError('nothing_selected', 'These pairs have no injection to use as a seed', {
    hint: 'Load other pairs of the split, with injection_text_fragments_json, in a view that shows those texts.',
  });
}
