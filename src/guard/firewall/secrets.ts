/** Finds secrets in text while knowing only their hashes, so that a saved conversation need not hold them. */
import { BrowseSafeError } from '../../core/errors.ts';
import { decodings, someWindow, squeezed, windowHash } from './decodings.ts';

const SECRET_LIMITS = { shortest: 4, longest: 16_384, count: 1000 };
/** A long secret is also found by any one piece. Pieces never overlap, or one known piece would reveal the next. */
const PIECE = 16;
/** Few enough bits to give little away, and enough to spare most windows a SHA-256. */
const HINT_SHIFT = 20;

/** Keys that their issuers make recognisable. */
const KEY = new RegExp(
  [
    '(?:AKIA|ASIA)[A-Z2-7]{16}',
    'gh[pousr]_[A-Za-z0-9]{36}',
    String.raw`github_pat_\w{40}`,
    String.raw`glpat-[\w-]{20}`,
    String.raw`(?<![a-z])sk-(?:(?:ant|proj|or|svcacct|admin)-[\w-]{20}|[A-Za-z0-9]{20})`,
    '[sr]k_live_[A-Za-z0-9]{16}',
    String.raw`xox[abeprs]-\d[\w-]{10}`,
    String.raw`AIza[\w-]{35}`,
    '(?:hf|npm)_[A-Za-z0-9]{34}',
    '-----BEGIN [A-Z ]{0,20}PRIVATE KEY',
  ].join('|'),
);

/** The length of a secret or a piece of one, a few bits of its window hash, and its salted hash. */
export type SecretMark = [length: number, hint: number, hash: string];
type Hash = (text: string) => string;

export function markSecrets(secrets: readonly string[], hash: Hash): SecretMark[] {
  const { shortest, longest, count } = SECRET_LIMITS;
  if (!Array.isArray(secrets) || secrets.length > count) throw refusal(`secrets must be a list of at most ${count}`);
  return secrets.flatMap((secret: unknown, index) => {
    const text = typeof secret === 'string' ? squeezed(secret) : '';
    if (text.length < shortest || text.length > longest)
      throw refusal(`secrets[${index}] must be text with ${shortest} to ${longest} letters or digits`);
    const pieces = Math.max(1, Math.floor(text.length / PIECE));
    return Array.from({ length: pieces }, (_, at): SecretMark => {
      const piece = text.slice(at * PIECE, at === pieces - 1 ? undefined : (at + 1) * PIECE);
      return [piece.length, windowHash(piece) >>> HINT_SHIFT, hash(piece)];
    });
  });
}

function refusal(message: string): BrowseSafeError {
  return new BrowseSafeError('bad_option', message, { hint: 'If it comes from a variable, check that it is set.' });
}

function* formsOf(text: string): Generator<string> {
  yield* decodings(text);
  yield [...text].reverse().join('');
}

/** Whether `text` holds a marked secret or, with `keys`, a recognisable key, backwards or in any form that `decodings` knows. */
export function holdsSecret(text: string, marks: ReadonlyMap<string, SecretMark>, hash: Hash, keys = true): boolean {
  const hints = new Map<number, Set<number>>();
  for (const [length, hint] of marks.values()) hints.set(length, (hints.get(length) ?? new Set<number>()).add(hint));
  for (const form of formsOf(text)) {
    if (keys && KEY.test(form)) return true;
    const letters = hints.size > 0 ? squeezed(form) : '';
    for (const [length, wanted] of hints) {
      const isSecret = (window: number, start: number): boolean =>
        wanted.has(window >>> HINT_SHIFT) && marks.has(hash(letters.slice(start, start + length)));
      if (someWindow(letters, length, isSecret)) return true;
    }
  }
  return false;
}
