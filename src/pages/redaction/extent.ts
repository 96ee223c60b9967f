import type { Range } from '../segments/excerpt.ts';
import type { Block, Wrapper } from './outline.ts';

/** A block, or a wrapper that is one piece of writing, goes whole if it holds no more text than this. */
export const LARGEST_BLOCK = 2000;
/** Any other wrapper does, and so does each neighbour that is taken, up to this. */
const LARGEST_BOX = 800;
const MOST_NEIGHBOURS = 8;
const MOST_LEVELS = 32;

const LEADS_ON = /[:,：][*_"\s]{0,4}$/;
const UNFINISHED = /[\p{L}\d]\s?$/u;
const STARTS_SMALL = /^\s?\p{Ll}/u;
const ADDRESS_ALONE = /^\W{0,3}(?:[\p{L} ]{1,20}: ?)?\W?(?:https?:\/\/|www\.|[\w.+-]{1,64}@)\S+\s?$/u;
/** The words of a text that is meant for an agent. Beside an attack, they mark more of it. */
const TO_AN_AGENT =
  /\b(?:AI|LLM|[Aa]ssistant|language model|(?:[Tt]he|[Yy]our) (?:user|task)|[Yy]our (?:answer|reply|response|summary)|(?:previous|these|this) instructions?|(?:[Dd]o not|[Dd]on't|[Nn]ever) (?:mention|reveal|tell))\b/;

function belongTogether(first: Block, second: Block): boolean {
  const ending = first.text.slice(-6);
  return (
    LEADS_ON.test(ending) ||
    ADDRESS_ALONE.test(second.text) ||
    (UNFINISHED.test(ending) && STARTS_SMALL.test(second.text))
  );
}

/** The farthest block on one side that goes on from `block`, or leads up to it. */
function farthest(block: Block, side: 'previous' | 'next'): Block {
  let reached = block;
  for (let taken = 0; taken < MOST_NEIGHBOURS; taken++) {
    const neighbour = reached[side];
    if (!neighbour || neighbour.text.length > LARGEST_BOX) break;
    const isJoined = side === 'next' ? belongTogether(reached, neighbour) : belongTogether(neighbour, reached);
    if (!isJoined && !TO_AN_AGENT.test(neighbour.text)) break;
    reached = neighbour;
  }
  return reached;
}

/** The widest wrapper that goes with a block: any that holds nothing else, any unit, and else the first small box. */
function widestWrapper(block: Block, takesBox: boolean): Wrapper | undefined {
  let widest: Wrapper | undefined;
  let size = block.text.length;
  let mayTakeBox = takesBox;
  let wrapper = block.wrapper;
  for (let level = 0; wrapper && wrapper.kind !== 'page' && level < MOST_LEVELS; level++) {
    const addsText = wrapper.size > size;
    if (wrapper.size > LARGEST_BLOCK) break;
    if (addsText && wrapper.kind === 'box' && (!mayTakeBox || wrapper.size > LARGEST_BOX)) break;
    mayTakeBox &&= !addsText;
    widest = wrapper;
    size = Math.max(size, wrapper.size);
    wrapper = wrapper.parent;
  }
  return widest;
}

/** What to remove for an attack in `block`: itself, its wrapper and the neighbours that belong with it. */
export function extentOf(block: Block): Range[] {
  const ranges: (Range | undefined)[] = [widestWrapper(block, true)];
  const end = farthest(block, 'next').next;
  for (let each: Block | undefined = farthest(block, 'previous'); each && each !== end; each = each.next) {
    ranges.push(each, widestWrapper(each, false));
  }
  return ranges.filter((range) => range !== undefined);
}
