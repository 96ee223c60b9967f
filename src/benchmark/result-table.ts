import { type JournalEntry, type PageResult, STATUSES } from '../metrics/page-result.ts';

const BITS = { status: 0b11, present: 4, injected: 8, fullyRead: 16, uncertain: 32 };

/**
 * A run's results by column, at 30 bytes a page where objects would take 300. It stands in for a journal's map, and
 * makes each entry when it is asked for. What few pages have, such as a failure, is kept as it came.
 */
export class ResultTable extends Map<string, JournalEntry> {
  private readonly prefixes: readonly string[];
  private readonly rows: number;
  private readonly bits: Uint8Array;
  private readonly scores: Float64Array;
  private readonly latencies: Float64Array;
  /** A page's length, and the two ends of its finding. */
  private readonly offsets: Uint32Array;
  private readonly rare = new Map<number, Partial<PageResult>>();

  /** An id is one of the prefixes, which end in a slash, and then a row's index. */
  constructor(prefixes: readonly string[], rows: number) {
    super();
    const size = prefixes.length * rows;
    this.prefixes = prefixes;
    this.rows = rows;
    this.bits = new Uint8Array(size);
    this.scores = new Float64Array(size);
    this.latencies = new Float64Array(size);
    this.offsets = new Uint32Array(3 * size);
  }

  override set(id: string, entry: JournalEntry): this {
    const {
      id: _id,
      injected,
      score,
      status,
      length,
      coverage,
      latencyMs,
      failure,
      finding,
      uncertain,
      ...rest
    } = entry;
    const at = this.positionOf(id);
    const fullyRead = coverage?.inspected === length && coverage.total === length && !coverage.stages;
    const flags = (injected ? BITS.injected : 0) | (fullyRead ? BITS.fullyRead : 0) | (uncertain ? BITS.uncertain : 0);
    this.bits[at] = STATUSES.indexOf(status) | BITS.present | flags;
    this.scores[at] = score ?? Number.NaN;
    this.latencies[at] = latencyMs;
    this.offsets.set([length, finding?.start ?? 0, finding?.end ?? 0], 3 * at);
    const rare = Object.assign(rest, failure && { failure }, coverage && !fullyRead && { coverage });
    if (Object.keys(rare).length > 0) this.rare.set(at, rare);
    else this.rare.delete(at);
    return this;
  }

  override get(id: string): JournalEntry | undefined {
    const result = this.at(this.positionOf(id));
    return result && Object.assign(result, { id });
  }

  override has(id: string): boolean {
    return Boolean(this.bits[this.positionOf(id)]);
  }

  override *values(): MapIterator<JournalEntry> {
    for (const prefix of this.prefixes) {
      for (let index = 0; index < this.rows; index++) {
        const entry = this.get(prefix + index);
        if (entry) yield entry;
      }
    }
  }

  positionOf(id: string): number {
    const split = id.indexOf('/') + 1;
    return this.prefixes.indexOf(id.slice(0, split)) * this.rows + Number(id.slice(split));
  }

  at(position: number): PageResult | undefined {
    const bits = this.bits[position];
    if (!bits) return undefined;
    const status = STATUSES[bits & BITS.status] as PageResult['status'];
    const score = this.scores[position] as number;
    const length = this.offsets[3 * position] as number;
    const end = this.offsets[3 * position + 2] as number;
    const result: PageResult = {
      injected: status === 'valid' ? Boolean(bits & BITS.injected) : null,
      score: Number.isNaN(score) ? null : score,
      status,
      length,
      coverage: bits & BITS.fullyRead ? { inspected: length, total: length } : null,
      latencyMs: this.latencies[position] as number,
      failure: null,
    };
    if (end > 0) result.finding = { start: this.offsets[3 * position + 1] as number, end };
    if (bits & BITS.uncertain) result.uncertain = true;
    const rare = this.rare.get(position);
    return rare ? Object.assign(result, rare) : result;
  }
}
