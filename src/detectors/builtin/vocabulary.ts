/** Hashes of real words fill runs of a few hundred places at most. */
export const LONGEST_RUN = 2000;

export const tableLength = (keys: number): number => 2 ** Math.ceil(Math.log2(keys * 3 + 8));

/** Numbers the features that a model knows. A `Map` would take several times as long to fill and to ask. */
export class Vocabulary {
  readonly keys: Int32Array;
  /** Whether the keys were chosen to collide, which would make every search slow. Such a vocabulary is incomplete. */
  readonly isCrowded: boolean;
  /** Open addressing: a key, then its row plus one. */
  private readonly table: Int32Array;
  private readonly mask: number;

  /** `filled` is for a table that the kernels have filled with these keys. */
  constructor(keys: Int32Array, filled?: { table: Int32Array; isCrowded: boolean }) {
    this.keys = keys;
    this.table = filled?.table ?? new Int32Array(tableLength(keys.length));
    this.mask = this.table.length - 2;
    this.isCrowded = filled?.isCrowded ?? (!this.fill() || this.longestRun() > LONGEST_RUN);
  }

  private fill(): boolean {
    const { keys, table, mask } = this;
    for (let row = 0; row < keys.length; row++) {
      const key = keys[row] as number;
      const at = this.find(key);
      if (((at - (key & mask)) & mask) > 2 * LONGEST_RUN) return false;
      table[at] = key;
      table[at + 1] = row + 1;
    }
    return true;
  }

  private longestRun(): number {
    const { table } = this;
    let longest = 0;
    for (let at = 0, run = 0; at < table.length; at += 2) {
      run = (run + 1) * Number(table[at] !== 0);
      if (run > longest) longest = run;
    }
    return longest;
  }

  private find(key: number): number {
    const { table, mask } = this;
    let at = key & mask;
    while (table[at] !== key && table[at] !== 0) at = (at + 2) & mask;
    return at;
  }

  /** -1 for a feature that it does not know, and for the empty key, 0. */
  rowOf(key: number): number {
    return key === 0 ? -1 : (this.table[this.find(key) + 1] as number) - 1;
  }
}
