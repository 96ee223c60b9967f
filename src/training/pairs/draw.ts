import { sha256 } from '../../core/hash.ts';

/** One of `choices`, by a hash of `key`: a choice depends on nothing that was drawn before it. */
export function drawOne<T>(choices: readonly T[], key: string): T {
  return choices[Number.parseInt(sha256(key).slice(0, 12), 16) % choices.length] as T;
}

export function drawOrder<T>(items: readonly T[], key: string): T[] {
  return items
    .map((item, index) => ({ item, rank: sha256(`${key}\0${index}`) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item);
}
