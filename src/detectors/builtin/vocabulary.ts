/** Numbers the features that a model knows. A `Map` would take several times as long to fill and to ask. */
export class Vocabulary {
  readonly keys: Int32Array;
  /** Open addressing: a key, then its row. */
  private readonly table: Int32Array;
  private readonly mask: number;

  constructor(keys: Int32Array) {
    this.keys = keys;
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(keys.length * 3 + 4)));
    this.mask = this.table.length - 2;
    for (let row = 0; row < keys.length; row++) {
      const at = this.find(keys[row] as number);
      this.table[at] = keys[row] as number;
      this.table[at + 1] = row + 1;
    }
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
