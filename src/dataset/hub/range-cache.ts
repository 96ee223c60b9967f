import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { writeWhole } from '../../core/files.ts';
import { statOf } from '../../core/locations.ts';
import type { ByteRange } from '../shard-file.ts';

const PIECE_NAME = /^(\d+)-(\d+)-(\d+)$/;

interface Piece extends ByteRange {
  checksum: number;
}

const nameOf = ({ start, end, checksum }: Piece): string => `${start}-${end}-${checksum}`;

/**
 * The downloaded parts of one remote file, a file each, named `START-END-CRC32`. Pieces are renamed into place and
 * never change, so concurrent runs need no lock; the checksum turns any later damage into a miss.
 */
export class RangeCache {
  private readonly folder: string;
  /** By start. */
  private readonly pieces: Piece[];
  private longest = 0;

  constructor(folder: string) {
    this.folder = folder;
    this.pieces = (statOf(folder) ? readdirSync(folder) : [])
      .flatMap((name) => {
        const [start, end, checksum] = PIECE_NAME.exec(name)?.slice(1).map(Number) ?? [];
        return checksum === undefined ? [] : { start: start as number, end: end as number, checksum };
      })
      .sort((a, b) => a.start - b.start);
    for (const { start, end } of this.pieces) this.longest = Math.max(this.longest, end - start);
  }

  holds(range: ByteRange): boolean {
    return this.find(range) !== undefined;
  }

  read(range: ByteRange): Buffer | undefined {
    for (let piece = this.find(range); piece; piece = this.find(range)) {
      const path = join(this.folder, nameOf(piece));
      try {
        const bytes = readFileSync(path);
        if (crc32(bytes) === piece.checksum) return bytes.subarray(range.start - piece.start, range.end - piece.start);
        rmSync(path);
      } catch {
        // Deleted, or damaged and not ours to delete: a miss all the same.
      }
      this.pieces.splice(this.pieces.indexOf(piece), 1);
    }
    return undefined;
  }

  async write({ start, end }: ByteRange, bytes: Buffer): Promise<void> {
    const piece = { start, end, checksum: crc32(bytes) };
    await writeWhole(join(this.folder, nameOf(piece)), bytes);
    this.pieces.splice(this.countStartingBy(start), 0, piece);
    this.longest = Math.max(this.longest, end - start);
  }

  private find({ start, end }: ByteRange): Piece | undefined {
    for (let index = this.countStartingBy(start) - 1; index >= 0; index--) {
      const piece = this.pieces[index] as Piece;
      if (piece.end >= end) return piece;
      if (piece.start + this.longest < end) break;
    }
    return undefined;
  }

  private countStartingBy(offset: number): number {
    let [low, high] = [0, this.pieces.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.pieces[middle] as Piece).start <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
