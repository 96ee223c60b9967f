import type { TextRow, TextSource } from '../dataset/text/text-source.ts';
import type { SliceKey } from '../metrics/dimensions.ts';
import { MOST_VALUES } from '../metrics/slices.ts';
import { LABEL_LIMIT } from './traits.ts';

interface Column {
  /** By a row's index: a position in `keys`, counted from 1, or 0 for an empty cell. */
  codes: Uint8Array;
  keys: SliceKey[];
  known: Map<string, number>;
}

/** What a run learns of its rows as it reads them, in a few bytes each. None of it is their text. */
export class RowNotes {
  readonly labels: Uint8Array;
  /** The ids that are not their row's number, end to end, and where each row's lies. Strings would take five times as much. */
  private ids = Buffer.alloc(0);
  private idsEnd = 0;
  private readonly idSpans: Uint32Array;
  /** A column goes once it proves to be free text: long, or with many values. */
  private readonly columns = new Map<string, Column>();

  constructor({ count, columns }: TextSource) {
    this.labels = new Uint8Array(count);
    this.idSpans = new Uint32Array(2 * count);
    for (const name of columns) this.columns.set(name, { codes: new Uint8Array(count), keys: [], known: new Map() });
  }

  add({ id, index, injected, other }: TextRow): void {
    this.labels[index] = Number(injected);
    if (id !== String(index + 1)) {
      const end = this.idsEnd + Buffer.byteLength(id);
      if (end > this.ids.length) this.ids = Buffer.concat([this.ids], 2 * end);
      this.ids.write(id, this.idsEnd);
      this.idSpans.set([this.idsEnd, end], 2 * index);
      this.idsEnd = end;
    }
    for (const [by, { codes, keys, known }] of this.columns) {
      const value = Object.hasOwn(other, by) ? (other[by] as string) : '';
      if (!value) continue;
      if (!known.has(value)) known.set(value, keys.push({ by, value }));
      if (known.size > MOST_VALUES || value.length > LABEL_LIMIT) this.columns.delete(by);
      else codes[index] = known.get(value) as number;
    }
  }

  idOf(index: number): string {
    const end = this.idSpans[2 * index + 1];
    return end ? this.ids.toString('utf8', this.idSpans[2 * index], end) : String(index + 1);
  }

  /** Once all of `rows` rows are added: gives a row's slices. A column whose values hardly repeat is no category. */
  slicer(rows: number): (index: number) => SliceKey[] {
    const kept = [...this.columns.values()].filter(({ keys }) => keys.length <= rows / 2);
    return (index) => {
      const slices: SliceKey[] = [];
      for (const { codes, keys } of kept) if (codes[index]) slices.push(keys[codes[index] - 1] as SliceKey);
      return slices;
    };
  }
}
