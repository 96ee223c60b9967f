import {
  closeSync,
  fdatasync,
  ftruncateSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import type { z } from 'zod';
import { BrowseSafeError } from '../core/errors.ts';
import { PARTIAL_SUFFIX, writeError } from '../core/files.ts';
import { fromFileKeys, toJsonLine, tryParseJson } from '../core/json.ts';

/** A written line survives the death of the process at once, and a power cut after at most this long. */
const SYNC_INTERVAL_MS = 1000;
const NEWLINE = 0x0a;

/** An append-only file of finished items, a JSON line each. A later line for an id replaces an earlier one. */
export class Journal<Entry extends { id: string }> {
  readonly entries = new Map<string, Entry>();

  private readonly path: string;
  private file: number;
  private readonly syncTimer: NodeJS.Timeout;
  private syncing: Promise<unknown> = Promise.resolve();
  private unsynced = false;
  private failure?: unknown;

  constructor(path: string, schema: z.ZodType<Entry>) {
    this.path = path;
    this.file = this.guarded(() => openSync(path, 'a+'));
    try {
      this.replay(readFileSync(this.file), schema);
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

  private replay(bytes: Buffer, schema: z.ZodType<Entry>): void {
    for (let start = 0, line = 1; start < bytes.length; line++) {
      const newline = bytes.indexOf(NEWLINE, start);
      const end = newline < 0 ? bytes.length : newline + 1;
      const text = bytes.toString('utf8', start, end).trim();
      const { data: entry } = schema.safeParse(fromFileKeys(tryParseJson(text)));
      if (entry) this.entries.set(entry.id, entry);
      if (newline < 0) {
        // The process died in this write. Either end the line or drop it, so that the next one starts clean.
        if (entry) this.write('\n');
        else this.guarded(() => ftruncateSync(this.file, start));
      } else if (!entry && text) {
        throw new BrowseSafeError('run_damaged', `Line ${line} of ${this.path} is damaged`, {
          hint: 'Delete that line and resume; only its page is asked again.',
        });
      }
      start = end;
    }
  }

  private write(text: string): void {
    const bytes = Buffer.from(text);
    this.guarded(() => {
      for (let sent = 0; sent < bytes.length; ) sent += writeSync(this.file, bytes, sent);
    });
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

/** What a job needs of a journal. */
export type Log<Entry extends { id: string }> = Pick<Journal<Entry>, 'entries' | 'append'>;

/** For a run with no output. */
export function logInMemory<Entry extends { id: string }>(): Log<Entry> {
  const entries = new Map<string, Entry>();
  return { entries, append: (entry) => entries.set(entry.id, entry) };
}
