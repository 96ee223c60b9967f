import { LRUCache } from 'lru-cache';
import type { Change, Pieces } from './pieces.ts';

const MOST_CHARACTERS = 128_000_000;

export interface StoreLimits {
  /** Past this many conversations, the one that was used longest ago goes. */
  count: number;
  /** How long one lasts after its last use. */
  seconds: number;
}

/** A conversation goes whole or not at all, and only `start` can bring an id back. */
export interface Store {
  start(id: string, change: Change): Promise<void>;
  load(id: string): Promise<Pieces | undefined>;
  /** False if the conversation is gone. */
  add(id: string, change: Change): Promise<boolean>;
  remove(id: string): Promise<void>;
}

export interface Storage {
  open(name: string, limits: StoreLimits): Store;
  isReachable(): boolean;
  close(): void;
}

export const inMemory: Storage = {
  open(_, { count, seconds }) {
    const held = new LRUCache<string, Pieces>({
      max: count,
      ttl: Math.ceil(seconds * 1000),
      updateAgeOnGet: true,
      maxSize: MOST_CHARACTERS,
      sizeCalculation: (pieces) => Object.values(pieces).reduce((sum, { length }) => sum + length, 1),
    });
    return {
      start: async (id, { name, piece }) => void held.set(id, { [name]: piece }),
      load: async (id) => held.get(id),
      async add(id, { name, piece, replaces }) {
        const before = held.get(id);
        if (!before) return false;
        const kept = Object.entries(before).filter(([each]) => !replaces.includes(each));
        return held.set(id, { ...Object.fromEntries(kept), [name]: piece }).has(id);
      },
      remove: async (id) => void held.delete(id),
    };
  },
  isReachable: () => true,
  close() {},
};
