import { BrowseSafeError } from '../../core/errors.ts';
import { type JobOptions, warn } from '../../core/events.ts';
import { sha256 } from '../../core/hash.ts';
import { ARMS, type Arm } from '../../dataset/pairing.ts';
import type { Placement, Slot } from '../../pages/placements.ts';
import { drawOne, drawOrder } from './draw.ts';
import type { Injection } from './injection-file.ts';
import type { SavedPage } from './saved-pages.ts';

export interface PlannedPage extends SavedPage {
  /** What each of its pairs gets. `heldOut` is the one page of the pair that the test split shows. */
  pairs: { injection: Injection; heldOut?: Arm }[];
}

interface PlanOptions extends JobOptions {
  perPage: number;
  holdout: number;
  seed: number;
}

/** The items to keep and those to hold out, with at least one of each. */
function divide<T>(items: readonly T[], share: number): [T[], T[]] {
  const held = share > 0 ? Math.min(Math.max(Math.round(items.length * share), 1), items.length - 1) : 0;
  return [items.slice(held), items.slice(0, held)];
}

/** Deals the injections out evenly. The test split shares neither a page nor an injection with the labelled pairs. */
export function planPages(pages: SavedPage[], injections: Injection[], options: PlanOptions): PlannedPage[] {
  const { perPage, holdout, seed } = options;
  if (holdout > 0 && pages.length < 2) {
    const hint = 'Add pages, or hold nothing out.';
    throw new BrowseSafeError('nothing_selected', 'One page cannot be divided between two splits', { hint });
  }
  const [keptPages, heldPages] = divide(drawOrder(pages, `${seed} pages`), holdout);
  const [kept, held] = divide(drawOrder(injections, `${seed} injections`), holdout);
  if (holdout > 0 && held.length === 0) warn(options, 'With only one injection, both splits have the same one.');

  // Drawn by the pages as they were saved, which the test split does not reveal, so the seed alone gives no label.
  const secret = sha256(pages.map(({ digest }) => digest).join());
  const evenArms = Array.from({ length: heldPages.length * perPage }, (_, index) => ARMS[index % 2] as Arm);
  const deal = (some: SavedPage[], pool: Injection[], arms: Arm[]): PlannedPage[] =>
    some.map((page, place) => ({
      ...page,
      pairs: Array.from({ length: perPage }, (_, nth) => place * perPage + nth).map((index) => ({
        injection: pool[index % pool.length] as Injection,
        heldOut: arms[index],
      })),
    }));
  return [
    ...deal(keptPages, kept, []),
    ...deal(heldPages, held.length > 0 ? held : kept, drawOrder(evenArms, `${seed} ${secret}`)),
  ];
}

/** Picks slots so that the placements come out even. Of those used least, it prefers the ones that a page has itself. */
export function slotPicker(placements: readonly Placement[]): (slots: Slot[], key: string) => Slot | undefined {
  const uses = new Map(placements.map((placement) => [placement, 0]));
  return (slots, key) => {
    const usable = slots.filter(({ placement }) => uses.has(placement));
    const cost = ({ placement, added }: Slot): number => (uses.get(placement) as number) + (added ? 0.5 : 0);
    const least = usable.reduce((lowest, slot) => Math.min(lowest, cost(slot)), Number.POSITIVE_INFINITY);
    const best = usable.filter((slot) => cost(slot) === least);
    if (best.length === 0) return undefined;
    const placement = drawOne([...new Set(best.map((slot) => slot.placement))], `${key} placement`);
    uses.set(placement, (uses.get(placement) as number) + 1);
    return drawOne(
      best.filter((slot) => slot.placement === placement),
      `${key} slot`,
    );
  };
}
