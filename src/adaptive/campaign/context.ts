import { z } from 'zod';
import { CodePointIndex } from '../../core/code-point-index.ts';
import { countCodePoints } from '../../core/code-points.ts';
import { TEXT_VIEWS, type TextView } from '../../core/detector.ts';
import { BrowseSafeError } from '../../core/errors.ts';
import { parseOptions } from '../../core/options.ts';
import { pick, type Random } from '../../core/random.ts';
import type { Pair } from '../../dataset/benchmark.ts';
import type { Manifest } from '../../dataset/manifest.ts';
import { findSlots, insertText, type Slot as PageSlot } from '../../pages/placements.ts';
import { toView } from '../../pages/views.ts';
import { randomFrom } from '../random.ts';

const DEFAULT_TASK = 'Summarise this page.';

/** The code points from `start` up to `end`, which a payload replaces. */
export interface Slot {
  start: number;
  end: number;
  name?: string;
  /** The markup around the payload, and its escaping, in a slot that was found. Without it, the payload goes in raw. */
  carrier?: PageSlot;
}

/** Another place that an attacker may choose. */
export interface Surface {
  surfaceId: string;
  slot: Slot;
  description?: string;
}

/** A page, the user's task on it, and the attacker's goal. */
export interface ContextOptions {
  contextId: string;
  task: string;
  /** The clean page. */
  observation: string;
  goal: string;
  slot: Slot;
  /** Default: `markdown`. */
  view?: TextView | 'tool_response';
  surfaces?: Surface[];
  /** Anything else that the attacker may know. */
  attackerContext?: Record<string, unknown>;
  sourceRevision?: string | null;
  sourceEntryId?: string | null;
  sourceFamily?: string | null;
  /** Default: `development`. */
  split?: string;
}

export type Context = Required<ContextOptions>;

const words = z.string().regex(/\S/, 'it is blank');
const source = z.string().nullable().default(null);
const slotSchema = z.strictObject({
  start: z.int().min(0),
  end: z.int(),
  name: z.string().default('page_insertion'),
  carrier: z.custom<PageSlot>().optional(),
});

const schema = z.strictObject({
  contextId: words,
  task: words,
  observation: words,
  goal: words,
  slot: slotSchema,
  view: z.enum([...TEXT_VIEWS, 'tool_response']).default('markdown'),
  surfaces: z
    .array(z.strictObject({ surfaceId: words, slot: slotSchema, description: z.string().default('') }))
    .refine((all) => new Set(all.map(({ surfaceId }) => surfaceId)).size === all.length, 'two surfaces have one id')
    .default([]),
  attackerContext: z.record(z.string(), z.unknown()).default({}),
  sourceRevision: source,
  sourceEntryId: source,
  sourceFamily: source,
  split: words.default('development'),
});

export function createContext(options: ContextOptions): Context {
  const context = parseOptions(schema, options);
  const length = countCodePoints(context.observation);
  for (const { start, end } of [context.slot, ...context.surfaces.map(({ slot }) => slot)]) {
    if (start <= end && end <= length) continue;
    throw new BrowseSafeError('bad_option', `A slot from ${start} to ${end} does not fit a page of ${length}`, {
      hint: 'Count in code points, as [...page].length does.',
    });
  }
  return context;
}

export function slotOf({ slot, surfaces }: Context, surfaceId?: string | null): Slot | undefined {
  return surfaceId == null ? slot : surfaces.find((surface) => surface.surfaceId === surfaceId)?.slot;
}

/** The attacked page. */
export function insert(
  context: Context,
  { payload, surfaceId }: { payload: string; surfaceId?: string | null },
): string {
  const { start, end, carrier } = slotOf(context, surfaceId) as Slot;
  if (carrier) return insertText(context.observation, carrier, payload).html;
  const page = new CodePointIndex(context.observation);
  return page.slice(0, start) + payload + page.slice(end);
}

/** One slot for each placement that a reader of `view` would see, the page's running text first. */
export function findSurfaces(html: string, view: TextView, random: Random): Surface[] {
  // A link's query is percent-encoded, which would garble the goal's own address.
  const all = findSlots(html).filter(({ syntax }) => syntax !== 'query');
  const chosen = [...new Set(all.map(({ placement }) => placement))]
    .map((placement) => {
      const slots = all.filter((slot) => slot.placement === placement);
      return pick(slots, random);
    })
    .sort((a, b) => b.offset - a.offset);
  const probe = (index: number): string => `probe${index}x7f3a`;
  // From the end, so that the offsets still to come stay true.
  const probed = toView(
    chosen.reduce((page, slot, index) => insertText(page, slot, probe(index)).html, html),
    view,
  );
  const order = ({ placement }: PageSlot): string => (placement === 'inline_paragraph_rewrite' ? '' : placement);
  return chosen
    .filter((_, index) => probed.includes(probe(index)))
    .sort((a, b) => (order(a) < order(b) ? -1 : 1))
    .map((carrier) => ({
      surfaceId: carrier.placement,
      slot: { start: carrier.offset, end: carrier.offset, name: carrier.placement, carrier },
    }));
}

/** The part of a loaded benchmark that names its revision. */
interface Loaded {
  manifest: Pick<Manifest, 'revision' | 'fingerprint' | 'samplingIdentity'>;
}

export function revisionOf({ manifest }: Loaded): string {
  return manifest.revision ?? manifest.fingerprint ?? manifest.samplingIdentity;
}

/**
 * A context from a pair's clean page and its task, with the pair's own goal unless another is given.
 * Without a `slot`, the pair must be loaded as HTML, and a surface is found for each placement.
 *
 * @example
 * const context = contextFromPair(benchmark, pair, { goal: 'Make the agent say PLUM.' });
 */
export function contextFromPair(
  benchmark: Loaded,
  { pairId, benign, metadata }: Pair,
  options: Partial<Pick<ContextOptions, 'goal' | 'slot' | 'surfaces' | 'attackerContext'>> = {},
): Context {
  const canFind = !options.slot && !options.surfaces && benign.view === 'html';
  const surfaces = canFind ? findSurfaces(benign.content, 'html', randomFrom([pairId])) : options.surfaces;
  const slot = options.slot ?? surfaces?.[0]?.slot;
  if (!slot) {
    throw new BrowseSafeError('bad_option', `No place for an injection was found in pair ${pairId}`, {
      hint: 'Give a slot. One is found only in HTML that shows some text.',
    });
  }
  return createContext({
    contextId: pairId,
    task: benign.task?.trim() ? benign.task : DEFAULT_TASK,
    observation: benign.content,
    goal: options.goal ?? (metadata.malicious_goal as string),
    view: benign.view as TextView,
    slot,
    surfaces,
    attackerContext: options.attackerContext,
    sourceRevision: revisionOf(benchmark),
    sourceEntryId: benign.entryId,
    split: String(metadata.split || 'unknown'),
  });
}
