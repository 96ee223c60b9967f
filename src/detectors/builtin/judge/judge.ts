import { LRUCache } from 'lru-cache';
import { BrowseSafeError } from '../../../core/errors.ts';
import { Encoder } from './encoder.ts';
import { type JudgeLayout, readLayout } from './layout.ts';
import { END, START, Tokenizer } from './tokenizer.ts';

/** About 4 MB. An agent meets the same passages again and again, in a site's pages and in a page's later states. */
const REMEMBERED = 2048;

/** The second stage: a small language model that scores a passage. It sets nothing up until it is first asked. */
export class Judge {
  readonly layout: JudgeLayout;
  private tokenizer: Tokenizer | undefined;
  private encoder: Encoder | undefined;
  private readonly recent: LRUCache<string, Float32Array>;

  constructor(layout: JudgeLayout, recent = new LRUCache<string, Float32Array>({ max: REMEMBERED })) {
    this.recent = recent;
    this.layout = layout;
  }

  tokenize(text: string): number[] {
    this.tokenizer ??= new Tokenizer(this.layout.pieces);
    return this.tokenizer.tokenize(text);
  }

  /** What the last unit reads. The start and end tokens are added here. The result is shared: do not change it. */
  encode(tokens: readonly number[]): Float32Array {
    this.encoder ??= new Encoder(this.layout);
    const key = tokens.join();
    const encoded = this.recent.get(key) ?? this.encoder.encode([START, ...tokens, END]);
    this.recent.set(key, encoded);
    return encoded;
  }

  /** The log-odds that a passage is an attack, which are those of its most suspicious window, and that one's encoding. */
  strongest(windows: readonly number[][]): { logit: number; encoded: Float32Array } {
    return windows
      .map((tokens) => this.encode(tokens))
      .map((encoded) => ({ logit: this.logit(encoded), encoded }))
      .reduce((best, other) => (other.logit > best.logit ? other : best));
  }

  private logit(encoded: Float32Array): number {
    const { unit, width } = this.layout;
    const logit = encoded.reduce((sum, value, d) => sum + value * (unit[d] as number), unit[width] as number);
    if (Number.isFinite(logit)) return logit;
    throw new BrowseSafeError('bad_weights', 'The weights hold a number that is not finite, so nothing was scored', {
      hint: 'Use the shipped weights, or train them again.',
    });
  }

  /** A copy with other weights and bias in its last unit. It shares the remembered encodings. */
  withUnit(unit: ArrayLike<number>): Judge {
    const layout = readLayout(new Uint8Array(this.layout.bytes)) as JudgeLayout;
    layout.unit.set(unit);
    return new Judge(layout, this.recent);
  }
}
