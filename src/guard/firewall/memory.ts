/**
 * All that a conversation knows, as sets that only grow and flags that only turn on, so that two copies merge by union.
 * What permits a call is dropped oldest first at its limit. What forbids one is never dropped.
 */
import { z } from 'zod';
import { BrowseSafeError } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import type { SecretMark } from './secrets.ts';

/** In entries. `user`: words and approvals. `vouched`: links and fields. `seen`: other addresses, to name a source. */
export const MEMORY_LIMITS = { user: 20_000, vouched: 25_000, seen: 5000, private: 50_000 };

const HASH_DIGITS = 20;
const FACT_LISTS = ['user', 'vouched', 'seen'] as const;
const FLAGS = ['read', 'detected', 'private_overflow'] as const;

export type FactList = (typeof FACT_LISTS)[number];

const packed = (digits: number): z.ZodString =>
  z.string().refine((text) => text.length % digits === 0 && !/[^\da-f]/.test(text));
/** Oldest first: the tool whose result held them, and hashes end to end. */
const runs = z.array(z.tuple([z.string(), packed(HASH_DIGITS)]));

const savedSchema = z.strictObject({
  version: z.literal(1),
  id: z.string(),
  flags: z.array(z.enum(FLAGS)),
  user: runs,
  vouched: runs,
  seen: runs,
  private: packed(8),
  secrets: z.array(z.tuple([z.int().min(1).max(64), z.int(), packed(HASH_DIGITS)])),
  /** When the page last changed, and its origin. */
  page: z.tuple([z.number(), z.string().nullable()]).optional(),
});

/** JSON data with no text of the conversation but its id, the tools' names and the current page's origin. */
export type SavedConversation = z.output<typeof savedSchema>;

export function checkSaved(data: unknown): SavedConversation {
  const parsed = savedSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  const isNewer = Number((data as { version?: unknown } | null | undefined)?.version) > 1;
  throw new BrowseSafeError(
    'bad_conversation',
    `The saved conversation is ${isNewer ? 'of a newer version' : 'damaged'}`,
    {
      hint: isNewer
        ? 'Upgrade browsesafe-ts.'
        : 'Give what save() returned, as an object, or start a new conversation.',
    },
  );
}

export class Memory {
  readonly id: string;
  readonly flags = new Set<(typeof FLAGS)[number]>();
  readonly private = new Set<number>();
  readonly secrets = new Map<string, SecretMark>();
  page: SavedConversation['page'];

  /** From a fact's hash to the tool whose result held it. */
  private readonly lists: Record<FactList, Map<string, string>> = {
    user: new Map(),
    vouched: new Map(),
    seen: new Map(),
  };

  constructor(id: string) {
    this.id = id;
  }

  readonly hash = (text: string): string => sha256(`${this.id}\n${text}`).slice(0, HASH_DIGITS);

  /** The tool whose result held a fact: empty if the user gave it, and undefined if the fact is not known. */
  sourceOf(list: FactList, fact: string): string | undefined {
    return this.lists[list].size > 0 ? this.lists[list].get(this.hash(fact)) : undefined;
  }

  /** Of more facts than fit, it keeps the first. */
  add(list: FactList, facts: Iterable<string>, tool = ''): void {
    for (const fact of facts) {
      if (this.lists[list].size >= MEMORY_LIMITS[list]) return;
      this.lists[list].set(this.hash(fact), tool);
    }
  }

  /** Past the limit, all text counts as private, so the fingerprints are no longer needed. */
  addPrivate(fingerprints: Iterable<number>): void {
    for (const fingerprint of fingerprints) {
      if (this.private.size >= MEMORY_LIMITS.private) this.flags.add('private_overflow');
      if (this.flags.has('private_overflow')) break;
      this.private.add(fingerprint);
    }
    if (this.flags.has('private_overflow')) this.private.clear();
  }

  absorb(other: Memory): void {
    for (const flag of other.flags) this.flags.add(flag);
    for (const [hash, mark] of other.secrets) this.secrets.set(hash, mark);
    this.addPrivate(other.private);
    if (other.page && other.page[0] >= (this.page?.[0] ?? 0)) this.page = other.page;
    for (const name of FACT_LISTS) {
      const list = this.lists[name];
      for (const [hash, tool] of other.lists[name]) {
        list.delete(hash);
        list.set(hash, tool);
      }
      if (list.size <= MEMORY_LIMITS[name]) continue;
      for (const hash of list.keys()) if (list.delete(hash) && list.size <= MEMORY_LIMITS[name]) break;
    }
  }

  save(): SavedConversation {
    const pack = (name: FactList): [string, string][] => {
      const all: [string, string][] = [];
      for (const [hash, tool] of this.lists[name]) {
        const last = all.at(-1);
        if (last?.[0] === tool) last[1] += hash;
        else all.push([tool, hash]);
      }
      return all;
    };
    return {
      version: 1,
      id: this.id,
      flags: [...this.flags],
      user: pack('user'),
      vouched: pack('vouched'),
      seen: pack('seen'),
      private: Array.from(this.private, (each) => each.toString(16).padStart(8, '0')).join(''),
      secrets: [...this.secrets.values()],
      ...(this.page && { page: this.page }),
    };
  }

  static from(saved: SavedConversation): Memory {
    const memory = new Memory(saved.id);
    for (const flag of saved.flags) memory.flags.add(flag);
    for (const mark of saved.secrets) memory.secrets.set(mark[2], mark);
    memory.addPrivate(saved.private.match(/.{8}/g)?.map((hex) => Number.parseInt(hex, 16)) ?? []);
    memory.page = saved.page;
    for (const name of FACT_LISTS) {
      for (const [tool, hashes] of saved[name]) {
        for (let at = 0; at < hashes.length; at += HASH_DIGITS)
          memory.lists[name].set(hashes.slice(at, at + HASH_DIGITS), tool);
      }
    }
    return memory;
  }
}
