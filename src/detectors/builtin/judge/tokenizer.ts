import { type Pieces, SPECIAL_TOKENS } from './layout.ts';

export const START = 0;
export const END = 2;
const UNKNOWN = 3;

/** In UTF-16 units. It bounds the work on each character. */
const LONGEST_PIECE = 32;
/** What an unknown character costs beyond the rarest piece, as in SentencePiece. */
const UNKNOWN_PENALTY = 10;

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is removed
const CONTROLS = /[\0-\x08\v\x0e-\x1f\x7f\x8f\x9f]/g;
const WORDS = /[^\s\x85\u200b-\u200f\u2581\ufffd]+/g;
const WORD_START = '\u2581';

/** SentencePiece's unigram model. It searches the sorted pieces in place, so there is no index to build. */
export class Tokenizer {
  private readonly pieces: Pieces;
  private lowestScore: number | undefined;

  constructor(pieces: Pieces) {
    this.pieces = pieces;
  }

  /** Without the start and end tokens. Texts joined by a space give their tokens joined. */
  tokenize(text: string): number[] {
    const words = text.normalize('NFKC').replace(CONTROLS, '').match(WORDS) ?? [];
    const tokens: number[] = [];
    for (const word of words) for (const token of this.split(WORD_START + word)) tokens.push(token);
    return tokens;
  }

  private get unknownScore(): number {
    this.lowestScore ??= this.pieces.logProbabilities.reduce((least, value) => Math.min(least, value), 0);
    return this.lowestScore - UNKNOWN_PENALTY;
  }

  /** Among tokens that share their first `depth` units, the first whose next unit is `unit` or more. */
  private search(from: number, to: number, depth: number, unit: number): number {
    const { starts, units } = this.pieces;
    let low = from;
    let high = to;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const at = (starts[middle] as number) + depth;
      if (at < (starts[middle + 1] as number) && (units[at] as number) >= unit) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** The likeliest split of a word, by Viterbi's algorithm. */
  private split(word: string): number[] {
    const { starts, logProbabilities } = this.pieces;
    // By where it ends, the best split so far: its score, its last token and where that starts.
    const best: { score: number; token: number; start: number }[] = new Array(word.length + 1);
    function offer(start: number, end: number, token: number, own: number): void {
      const score = (best[start]?.score ?? 0) + own;
      const rival = best[end];
      if (!rival || score > rival.score) best[end] = { score, token, start };
    }

    for (let start = 0, next = 0; start < word.length; start = next) {
      next = start + ((word.codePointAt(start) as number) > 0xffff ? 2 : 1);
      let low = SPECIAL_TOKENS;
      let high = logProbabilities.length;
      let known = false;
      for (let depth = 0; depth < LONGEST_PIECE && start + depth < word.length; depth++) {
        const unit = word.charCodeAt(start + depth);
        low = this.search(low, high, depth, unit);
        high = this.search(low, high, depth, unit + 1);
        if (low === high) break;
        if ((starts[low + 1] as number) - (starts[low] as number) !== depth + 1) continue;
        offer(start, start + depth + 1, low, logProbabilities[low] as number);
        known ||= start + depth + 1 === next;
      }
      if (!known) offer(start, next, UNKNOWN, this.unknownScore);
    }

    const tokens: number[] = [];
    for (let last = best[word.length]; last; last = best[last.start]) {
      if (last.token !== UNKNOWN || tokens.at(-1) !== UNKNOWN) tokens.push(last.token);
    }
    return tokens.reverse();
  }
}
