import { setImmediate as nextTurn } from 'node:timers/promises';
import { pMapIterable } from 'p-map';
import { isBlank } from '../core/code-points.ts';
import type { View } from '../core/detector.ts';
import { type JobOptions, throwIfStopped } from '../core/events.ts';
import { EVIDENCE_COLUMNS, type Row, VIEW_COLUMNS } from './columns.ts';
import { type Evidence, findEvidence } from './evidence.ts';
import { ARMS, type Arm } from './pairing.ts';
import { prefetch } from './prefetch.ts';
import type { Selection } from './selection.ts';
import { type RowGroup, readBytes, readRows } from './shard.ts';
import { Spool } from './spool.ts';

export interface StoredPage {
  content: Buffer;
  row: Row;
  evidence: Evidence;
}

export type StoredPair = { pairId: string } & Record<Arm, StoredPage>;

/** What only reading a view can tell. It is whole once every pair has been read. */
export interface ViewTally {
  /** For each pair that has the view, how well its attacked page's evidence was found. */
  loaded: Map<string, { references: number; bound: number; malformedFields: number }>;
  missingMembers: number;
}

export interface ViewReader {
  /** In the source's order. A pair that lacks the view on either page is left out. */
  pairs: AsyncIterable<StoredPair>;
  tally: ViewTally;
}

/** Undefined where the page lacks the view. */
type MaybePage = StoredPage | undefined;

/** Groups are decoded while the pages of an earlier one are in use. */
const READ_AHEAD = { concurrency: 2, backpressure: 2 };

interface Wanted {
  pairId: string;
  arm: Arm;
  index: number;
}

/** Downloads all that these views need, so that the network is done with before the first page is used. */
export function fetchViews(
  selection: Selection,
  views: readonly View[],
  annotations: readonly string[],
  job: JobOptions,
): Promise<void> {
  const columns = [...views.map((view) => VIEW_COLUMNS[view]), ...EVIDENCE_COLUMNS, ...annotations];
  return prefetch(selection.groups, columns, 'Downloading', job);
}

/** Streams the selected pairs, decoding each row group once. `annotations` are the columns wanted in each `row`. */
export function readView(
  selection: Selection,
  view: View,
  annotations: readonly string[],
  job: JobOptions,
): ViewReader {
  const tally: ViewTally = { loaded: new Map(), missingMembers: 0 };

  async function read([group, members]: [RowGroup, Wanted[]]): Promise<{ members: Wanted[]; pages: MaybePage[] }> {
    await nextTurn();
    return { members, pages: await readPages(group, members, view, annotations) };
  }

  async function* pairs(): AsyncGenerator<StoredPair> {
    const spool = new Spool();
    /** The first page of each pair whose second lies in a later group. */
    const waiting = new Map<string, () => MaybePage>();
    try {
      for await (const { members, pages } of pMapIterable(wantedByGroup(selection), read, READ_AHEAD)) {
        throwIfStopped(job);
        tally.missingMembers += pages.filter((page) => !page).length;
        for (const [position, { pairId, arm }] of members.entries()) {
          const [page, twin] = [pages[position], waiting.get(pairId)];
          if (!twin) {
            const twinIsNext = members[position + 1]?.pairId === pairId;
            waiting.set(pairId, page && !twinIsNext ? spooled(page, spool) : held(page));
            continue;
          }
          waiting.delete(pairId);
          const [malicious, benign] = arm === 'malicious' ? [page, twin()] : [twin(), page];
          if (!malicious || !benign) continue;
          const { references, strings, malformedFields } = malicious.evidence;
          tally.loaded.set(pairId, { references, bound: strings.length, malformedFields });
          yield { pairId, malicious, benign };
        }
      }
    } finally {
      spool.close();
    }
  }
  return { pairs: pairs(), tally };
}

/** Within a group, the two pages of a pair come one after the other. */
function wantedByGroup({ groups, pairs }: Selection): Map<RowGroup, Wanted[]> {
  const wanted = new Map(groups.map((group): [RowGroup, Wanted[]] => [group, []]));
  for (const pair of pairs) {
    for (const arm of ARMS) wanted.get(pair[arm].group)?.push({ pairId: pair.pairId, arm, index: pair[arm].index });
  }
  return wanted;
}

async function readPages(
  group: RowGroup,
  members: readonly Wanted[],
  view: View,
  annotations: readonly string[],
): Promise<MaybePage[]> {
  const rows = await readRows(group, [...EVIDENCE_COLUMNS, ...annotations]);
  const cells = await readBytes(group, VIEW_COLUMNS[view]);
  // A cell keeps its whole group in memory, which is a waste when little of the group is wanted.
  const sparse = members.length * 2 < group.rowCount;
  return members.map(({ index }) => {
    const [cell, row = {}] = [cells[index], rows[index]];
    if (!cell || isBlank(cell)) return undefined;
    return { content: sparse ? Buffer.from(cell) : cell, row, evidence: findEvidence(row, cell) };
  });
}

function held(page: MaybePage): () => MaybePage {
  return () => page;
}

/** Parks a page's content in the spool, and returns the function that gives the page back. */
export function spooled({ content, ...rest }: StoredPage, spool: Spool): () => StoredPage {
  const recall = spool.keep(content);
  return () => ({ ...rest, content: recall() });
}
