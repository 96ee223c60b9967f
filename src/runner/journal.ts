import { closeSync, fdatasync, ftruncateSync, openSync, readSync, renameSync, writeFileSync } from 'node:fs';
import type { z } from 'zod';
import { writeAll } from '../core/descriptors.ts';
import { BrowseSafeError } from '../core/errors.ts';
import { PARTIAL_SUFFIX, writeError } from '../core/files.ts';
import { fromFileKeys, toJsonLine, tryParseJson } from '../core/json.ts';

/** A written line survives the death of the process at once, and a power cut after at most this long. */
const SYNC_INTERVAL_MS = 1000;
const NEWLINE = 0x0a;
const CHUNK_BYTES = 2 ** 20;

/** An append-only file of finished items, a JSON line each. A later line for an id replaces an earlier one. */
export class Journal<Entry extends { id: string }> {
  readonly entries: Map<string, Entry>;

  private readonly path: string;
  private file: number;
  private readonly syncTimer: NodeJS.Timeout;
  private syncing: Promise<unknown> = Promise.resolve();
  private unsynced = false;
  private failure?: unknown;

  /** `entries` may be a map that keeps them in less memory. */
  constructor(path: string, schema: z.ZodType<Entry>, entries = new Map<string, Entry>()) {
    this.entries = entries;
    this.path = path;
    this.file = this.guarded(() => openSync(path, 'a+'));
    try {
      this.replay(schema);
    } catch (error) {
      closeSync(this.file);
      throw error;
    }
    this.syncTimer = setInterval(() => this.sync(), SYNC_INTERVAL_MS).unref();
  }

  append(entry: Entry): void {
    this.write(toJsonLine(entry));
    this.entries.set(entry.id, entry);
  }

  /** Drops the other entries, from the file too. The file is replaced in one step, so a crash loses nothing. */
  keepOnly(isKept: (entry: Entry, index: number) => boolean): void {
    const kept = [...this.entries.values()].filter(isKept);
    this.entries.clear();
    for (const entry of kept) this.entries.set(entry.id, entry);
    const [replaced, draft] = [this.file, this.path + PARTIAL_SUFFIX];
    this.file = this.guarded(() => {
      writeFileSync(draft, kept.map(toJsonLine).join(''), { flush: true });
      renameSync(draft, this.path);
      return openSync(this.path, 'a');
    });
    this.syncing = this.syncing.then(() => closeSync(replaced));
  }

  async close(): Promise<void> {
    clearInterval(this.syncTimer);
    this.sync();
    await this.syncing;
    closeSync(this.file);
  }

  private replay(schema: z.ZodType<Entry>): void {
    let [start, line] = [0, 0];
    for (const bytes of linesOf(this.file)) {
      const text = bytes.toString().trim();
      const { data: entry } = schema.safeParse(fromFileKeys(tryParseJson(text)));
      if (entry) this.entries.set(entry.id, entry);
      line++;
      if (bytes.at(-1) !== NEWLINE) {
        // The process died in this write. Either end the line or drop it, so that the next one starts clean.
        if (entry) this.write('\n');
        else this.guarded(() => ftruncateSync(this.file, start));
      } else if (!entry && text) {
        throw new BrowseSafeError('run_damaged', `Line ${line} of ${this.path} is damaged`, {
          hint: 'Delete that line and resume; only its page is asked again.',
        });
      }
      start += bytes.length;
    }
  }

  private write(text: string): void {
    this.guarded(() => writeAll(this.file, Buffer.from(text)));
    this.unsynced = true;
  }

  /** A failed write may leave half a line, which is harmless only as the last. So nothing is written after it. */
  private guarded<T>(action: () => T): T {
    if (this.failure) throw this.failure;
    try {
      return action();
    } catch (cause) {
      this.failure = writeError(this.path, cause);
      throw this.failure;
    }
  }

  private sync(): void {
    if (!this.unsynced) return;
    this.unsynced = false;
    // Some file systems cannot sync; the journal is still good against everything but a power cut there.
    this.syncing = this.syncing.then(() => new Promise((done) => fdatasync(this.file, done)));
  }
}

/** Each line with its ending, which the last may lack. The file is never in memory whole. */
function* linesOf(file: number): Generator<Buffer> {
  let begun: Buffer[] = [];
  for (let position = 0; ; ) {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let rest = buffer.subarray(0, readSync(file, buffer, { position }));
    if (rest.length === 0) break;
    position += rest.length;
    for (let end = rest.indexOf(NEWLINE) + 1; end > 0; end = rest.indexOf(NEWLINE) + 1) {
      yield Buffer.concat([...begun, rest.subarray(0, end)]);
      [begun, rest] = [[], rest.subarray(end)];
    }
    if (rest.length > 0) begun.push(rest);
  }
  if (begun.length > 0) yield Buffer.concat(begun);
}

/** What a job needs of a journal. */
export type Log<Entry extends { id: string }> = Pick<Journal<Entry>, 'entries' | 'append'>;

/** For a run with no output. */
export function logInMemory<Entry extends { id: string }>(entries = new Map<string, Entry>()): Log<Entry> {
  return { entries, append: (entry) => entries.set(entry.id, entry) };
}
