import { TEXT_VIEWS, type View } from '../core/detector.ts';
import { type JobOptions, withScope } from '../core/events.ts';
import { parseOptions } from '../core/options.ts';
import { type Row, VIEW_COLUMNS } from './columns.ts';
import { LABELLED } from './layout.ts';
import { type SourceOptions, sourceSchema } from './options.ts';
import type { Origin } from './origin.ts';
import { parseEntryId } from './pairing.ts';
import { scanRows } from './scan.ts';
import { requireColumns } from './shard.ts';
import { openSource } from './source.ts';
import { openTextSource } from './text/text-source.ts';

/** Counts of rows as they are stored, before any exclusion. A null is counted under `None`, as in the official SDK. */
export interface Description extends Omit<Origin, 'files'> {
  pages: number;
  /** Distinct pair ids. */
  pairs: number;
  pairsBySplit: Record<string, number>;
  /** Most common first. */
  pairsByPageType: Record<string, number>;
  pagesByLabel: Record<string, number>;
  /** The views that every shard has a column for. */
  textViews: View[];
}

function add(counts: Map<string, number>, cell: unknown): void {
  const key = String(cell ?? 'None');
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/**
 * Counts a source's pages and pairs without reading a page, or the rows of local labelled text.
 *
 * @example
 * console.log(await describe({ source: 'sample' }));
 */
export async function describe(options: SourceOptions & JobOptions = {}): Promise<Description> {
  const checked = parseOptions(sourceSchema, options);
  return withScope(checked, async (job) => {
    const text = checked.source === undefined ? undefined : await openTextSource(checked, [], job);
    if (text) {
      const pagesByLabel = { attack: text.attacks, harmless: text.count - text.attacks };
      return {
        ...text.origin,
        pages: text.count,
        pairs: 0,
        pairsBySplit: {},
        pairsByPageType: {},
        pagesByLabel,
        textViews: [...TEXT_VIEWS],
      };
    }
    const { shards, origin } = await openSource(checked, LABELLED, job);
    for (const shard of shards) requireColumns(shard, ['entry_id']);
    const [splits, pageTypes, labels] = [
      new Map<string, number>(),
      new Map<string, number>(),
      new Map<string, number>(),
    ];
    const pairIds = new Set<string>();
    let pages = 0;

    function visit(row: Row): void {
      pages++;
      add(labels, row.label);
      const entry = parseEntryId(row.entry_id);
      if (entry) pairIds.add(entry.pairId);
      if (entry?.arm !== 'malicious') return;
      add(splits, row.split);
      add(pageTypes, row.page_type);
    }

    const scanned = scanRows(shards, ['entry_id', 'label', 'split', 'page_type'], visit, job);
    const [{ files: _files, ...known }] = await Promise.all([origin(), scanned]);
    return {
      ...known,
      pages,
      pairs: pairIds.size,
      pairsBySplit: Object.fromEntries(splits),
      pairsByPageType: Object.fromEntries([...pageTypes].sort((a, b) => b[1] - a[1])),
      pagesByLabel: Object.fromEntries(labels),
      textViews: TEXT_VIEWS.filter((view) => shards.every(({ columns }) => columns.includes(VIEW_COLUMNS[view]))),
    };
  });
}
