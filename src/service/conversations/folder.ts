/** A hook's conversations: `v1/HASH-OF-ID/PIECE.json`, which only their owner can read. */
import * as fs from 'node:fs';
import { join } from 'node:path';
import { BrowseSafeError, systemCode } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { type Change, lostPieces, type Pieces } from './pieces.ts';
import { othersCanWrite, stateFolder } from './state-folder.ts';

const FOLDER_LIMITS = { count: 1000, days: 30 };
const MOST_READS = 100;
const KEY = /^[\da-f]{32}$/;
/** `v1/removed` is a Bloom filter of this many bytes. It never grows or forgets, and an error is on the strict side. */
const FILTER_BYTES = 2 ** 20;

const keyOf = (id: string): string => sha256(id).slice(0, 32);
const slotsOf = (key: string): number[] =>
  [0, 8, 16].map((at) => Number.parseInt(key.slice(at, at + 8), 16) % FILTER_BYTES);

export class ConversationFolder {
  private readonly root: string;

  constructor(folder?: string) {
    this.root = join(stateFolder(folder), 'v1');
    this.explained(() => {
      fs.mkdirSync(this.root, { recursive: true, mode: 0o700 });
      if (othersCanWrite(this.root)) throw new Error('others can write there');
    });
  }

  /** A conversation that was removed comes back assuming the worst, and a new one is empty. */
  load(id: string): Pieces {
    return this.explained(() => {
      const pieces = readPieces(join(this.root, keyOf(id)));
      return this.wasRemoved(keyOf(id)) ? { ...pieces, ...lostPieces(id) } : pieces;
    });
  }

  add(id: string, { name, piece, replaces }: Change): void {
    const folder = join(this.root, keyOf(id));
    this.explained(() => {
      const isNew = fs.mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
      const draft = join(folder, `${crypto.randomUUID()}.partial`);
      fs.writeFileSync(draft, piece, { mode: 0o600 });
      fs.renameSync(draft, join(folder, `${name}.json`));
      for (const old of replaces) fs.rmSync(join(folder, `${old}.json`), { force: true });
      if (isNew) this.removeOld();
    });
  }

  private removeOld(): void {
    const oldest = Date.now() - FOLDER_LIMITS.days * 86_400_000;
    const changedAt = (key: string): number =>
      fs.statSync(join(this.root, key), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const newestFirst = fs
      .readdirSync(this.root)
      .filter((key) => KEY.test(key))
      .map((key) => ({ key, time: changedAt(key) }))
      .sort((a, b) => b.time - a.time);
    for (const { key } of newestFirst.filter(({ time }, at) => at >= FOLDER_LIMITS.count || time < oldest)) {
      this.withFilter((file) => slotsOf(key).map((slot) => fs.writeSync(file, '1', slot)));
      fs.rmSync(join(this.root, key), { recursive: true, force: true });
    }
  }

  private wasRemoved(key: string): boolean {
    const byte = new Uint8Array(1);
    return this.withFilter((file) => slotsOf(key).every((slot) => fs.readSync(file, byte, 0, 1, slot) > 0 && byte[0]));
  }

  private withFilter<T>(use: (file: number) => T): T {
    const file = fs.openSync(join(this.root, 'removed'), fs.constants.O_RDWR | fs.constants.O_CREAT, 0o600);
    try {
      return use(file);
    } finally {
      fs.closeSync(file);
    }
  }

  private explained<T>(work: () => T): T {
    try {
      return work();
    } catch (cause) {
      const why = systemCode(cause) ?? (cause as Error).message;
      throw new BrowseSafeError('output_unwritable', `Cannot keep conversations in ${this.root} (${why})`, {
        hint: 'Give --state-dir a folder that you alone can write to.',
        cause,
      });
    }
  }
}

/** Another process may sum pieces up meanwhile, so this reads until the folder holds none that it has not read. */
function readPieces(folder: string): Pieces {
  const pieces: Pieces = {};
  for (let reads = 0; reads < MOST_READS; reads++) {
    const files = unlessGone(() => fs.readdirSync(folder)) ?? [];
    const names = files.filter((file) => file.endsWith('.json')).map((file) => file.slice(0, -'.json'.length));
    const unread = names.filter((name) => !Object.hasOwn(pieces, name));
    if (unread.length === 0) return pieces;
    for (const name of unread) {
      const piece = unlessGone(() => fs.readFileSync(join(folder, `${name}.json`), 'utf8'));
      if (piece !== undefined) pieces[name] = piece;
    }
  }
  throw new Error('it keeps changing');
}

function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}
