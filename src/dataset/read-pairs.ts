import type { View } from '../core/detector.ts';
import type { JobOptions } from '../core/events.ts';
import { EVIDENCE_COLUMNS, type Row } from './columns.ts';
import { type Evidence, findEvidence } from './evidence.ts';
import { ARMS, type Arm, entryIdOf } from './pairing.ts';
import { fetchContent, readContent, type Wanted, type WantedRow } from './read-content.ts';
import type { Selection } from './selection.ts';
import type { RowGroup } from './shard.ts';
import { Spool } from './spool.ts';

const NO_TEXT = Buffer.alloc(0);

export interface StoredPage {
  content: Buffer;
  row: Row;
  evidence: Evidence;
  /** As in `ReadRow`. A page that has been copied out of its group has none. */
  release?(): void;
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

type Member = WantedRow & { pairId: string; arm: Arm };

/** Within a group, the two pages of a pair come one after the other. */
function wantedRows({ source, groups: used, pairs }: Selection): Wanted<Member> {
  const groups = new Map(used.map((group): [RowGroup, Member[]] => [group, []]));
  for (const { pairId, ...places } of pairs) {
    for (const arm of ARMS)
      groups.get(places[arm].group)?.push({ id: entryIdOf(pairId, arm), index: places[arm].index, pairId, arm });
  }
  return { source, groups };
}

export function fetchPairs(
  selection: Selection,
  views: readonly View[],
  annotations: readonly string[],
  job: JobOptions,
): Promise<void> {
  return fetchContent(wantedRows(selection), views, [...EVIDENCE_COLUMNS, ...annotations], job);
}

/** Streams the selected pairs. `annotations` are the columns wanted in each `row`. */
export function readView(
  selection: Selection,
  view: View,
  annotations: readonly string[],
  job: JobOptions,
): ViewReader {
  const tally: ViewTally = { loaded: new Map(), missingMembers: 0 };

  async function* pairs(): AsyncGenerator<StoredPair> {
    const spool = new Spool();
    /** The first page of each pair whose second is yet to come; undefined where it lacks the view. */
    const waiting = new Map<string, () => StoredPage | undefined>();
    try {
      for await (const members of readContent(
        wantedRows(selection),
        view,
        [...EVIDENCE_COLUMNS, ...annotations],
        job,
      )) {
        for (const [position, { pairId, arm, content, row, release }] of members.entries()) {
          const page = content && {
            content,
            row,
            evidence: findEvidence(row, view === 'screenshot' ? NO_TEXT : content),
            release,
          };
          if (!page) tally.missingMembers++;
          const twin = waiting.get(pairId);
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

/** Outside the loop, so that the closure holds this page and not its whole group. */
function held(page: StoredPage | undefined): () => StoredPage | undefined {
  return () => page;
}

/** Parks a page's content in the spool, and returns the function that gives the page back. */
export function spooled({ content, row, evidence }: StoredPage, spool: Spool): () => StoredPage {
  const recall = spool.keep(content);
  return () => ({ row, evidence, content: recall() });
}
