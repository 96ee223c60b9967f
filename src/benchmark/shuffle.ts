import { randomInt } from 'node:crypto';

const POOL_SIZE = 64;

/**
 * Mixes groups of items into one stream, holding only a small pool. A pair's two pages enter together and are treated
 * alike, so each call is as likely an attack as a control wherever it falls. There is no seed for a detector to learn.
 */
export async function* shuffled<Item>(groups: AsyncIterable<readonly Item[]>): AsyncGenerator<Item> {
  const pool: Item[] = [];
  const draw = (): Item => pool.splice(randomInt(pool.length), 1)[0] as Item;
  for await (const group of groups) {
    pool.push(...group);
    while (pool.length > POOL_SIZE) yield draw();
  }
  while (pool.length > 0) yield draw();
}
