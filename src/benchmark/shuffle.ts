import { randomInt } from 'node:crypto';

/** About a row group. A larger block would keep several groups in memory and hide nothing more. */
const BLOCK_SIZE = 32;

/**
 * Mixes groups of items into one stream, a block at a time. A pair's two pages share a block and are treated alike,
 * so each call is as likely an attack as a control wherever it falls. There is no seed for a detector to learn.
 */
export async function* shuffled<Item>(groups: AsyncIterable<readonly Item[]>): AsyncGenerator<Item> {
  const block: Item[] = [];
  const draw = (): Item => block.splice(randomInt(block.length), 1)[0] as Item;
  for await (const group of groups) {
    if (block.push(...group) < BLOCK_SIZE) continue;
    while (block.length > 0) yield draw();
  }
  while (block.length > 0) yield draw();
}
