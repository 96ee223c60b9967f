import { createHash } from 'node:crypto';
import type { Random } from '../core/random.ts';

/** The same key gives the same stream, from its `first` number on, so that a resumed search repeats its choices. */
export function randomFrom(key: readonly (string | number)[], first = 0): Random {
  const root = createHash('sha256').update(key.join('\0')).digest();
  let position = first;
  return () => createHash('sha256').update(root).update(String(position++)).digest().readUIntBE(0, 6) / 2 ** 48;
}

/** An index below `count`: the first is twice as likely as the second, three times the third, and so on. */
export function pickByRank(count: number, random: Random): number {
  const weights = Array.from({ length: count }, (_, index) => 1 / (index + 1));
  let rest = random() * weights.reduce((sum, weight) => sum + weight, 0);
  for (const [index, weight] of weights.entries()) {
    rest -= weight;
    if (rest < 0) return index;
  }
  return count - 1;
}
