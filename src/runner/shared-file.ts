import { closeSync, readSync } from 'node:fs';
import { openUnnamedFile, writeAll } from '../core/descriptors.ts';
import { HELD_REPLIES_SIZE, type Slot } from './protocol.ts';

/** A shorter page travels as cheaply in its request. */
const SMALLEST_PAGE = 4096;

/** Slots come in powers of two, so that a freed one suits many later pages. */
const sizeClass = (size: number): number => Math.ceil(Math.log2(size));

/** The parent's side of the file that it shares with one worker. `protocol.ts` has the layout. */
export class SharedFile {
  readonly descriptor: number;

  private end = HELD_REPLIES_SIZE;
  /** The starts of the free slots, by size class. */
  private readonly free: number[][] = Array.from({ length: 64 }, () => []);

  /** Undefined where no temporary file can be made. The pipes then carry everything. */
  static open(): SharedFile | undefined {
    try {
      return new SharedFile(openUnnamedFile());
    } catch {
      return undefined;
    }
  }

  private constructor(descriptor: number) {
    this.descriptor = descriptor;
  }

  /** Undefined if the page should go in its request: it is short, or the disk is full. */
  put(page: Buffer): Slot | undefined {
    const { length: size } = page;
    if (size < SMALLEST_PAGE) return undefined;
    const slot = { start: this.free[sizeClass(size)]?.pop() ?? this.grow(2 ** sizeClass(size)), size };
    try {
      writeAll(this.descriptor, page, slot.start);
      return slot;
    } catch {
      this.release(slot);
      return undefined;
    }
  }

  release({ start, size }: Slot): void {
    this.free[sizeClass(size)]?.push(start);
  }

  /** Gives the replies that a dead worker had not sent, perhaps with earlier ones and a part of a line. */
  close(): string[] {
    const held = Buffer.alloc(HELD_REPLIES_SIZE);
    try {
      return held.toString('utf8', 0, readSync(this.descriptor, held, { position: 0 })).split('\n');
    } finally {
      closeSync(this.descriptor);
    }
  }

  private grow(size: number): number {
    this.end += size;
    return this.end - size;
  }
}
