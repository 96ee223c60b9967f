import { systemCode } from './errors.ts';
import { environment } from './runtime.ts';

const LINE_LIMIT = 200;
const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$/i;
/** Shorter values are switches such as `true`, and hiding those would garble messages. */
const SHORTEST_SECRET = 8;

/** Hides the value of every environment variable that is named like a key. */
export function withoutSecrets(text: string): string {
  let clean = text;
  for (const name of Object.keys(environment()).filter((key) => SECRET_NAME.test(key))) {
    const secret = environment()[name]?.trim() ?? '';
    if (secret.length >= SHORTEST_SECRET) clean = clean.replaceAll(secret, () => `[${name}]`);
  }
  return clean;
}

/** Someone else's text, made fit to store and show: its first line, at most 200 characters, with no keys. */
export function oneLine(text: string): string {
  const [line = ''] = withoutSecrets(text)
    .trim()
    .split(/[\r\n]/, 1);
  return clip(line, LINE_LIMIT);
}

/** Code can throw anything, even a value that cannot become a string. */
export function describeThrown(thrown: unknown): string {
  try {
    const message = (thrown as { message?: unknown } | null | undefined)?.message;
    return thrown instanceof Error || typeof message !== 'string' ? String(thrown) : message;
  } catch {
    return 'a value that has no text';
  }
}

export function quote(value: unknown): string {
  return oneLine(JSON.stringify(value) ?? String(value));
}

export function formatCount(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 pair`, `2,000 pairs`. */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A percentage, with more decimals near 0 and 100, where a single page would be lost in the rounding. */
export function percent(rate: number | null, decimals = 1): string {
  if (rate === null) return 'n/a';
  const margin = Number((100 * Math.min(rate, 1 - rate)).toFixed(6));
  return `${(100 * rate).toFixed(margin > 0 ? Math.max(decimals, Math.ceil(-Math.log10(margin))) : decimals)}%`;
}

/** `a, b, c and 4 more`. */
export function listOf(values: Iterable<unknown>, limit = 30): string {
  const all = [...values].map((value) => oneLine(String(value)));
  if (all.length === 0) return 'none';
  return all.length > limit ? `${all.slice(0, limit).join(', ')} and ${all.length - limit} more` : all.join(', ');
}

/** Cents, or two significant figures for less than ten of them. */
export function dollars(amount: number): string {
  return `$${amount === 0 || amount >= 0.1 ? amount.toFixed(2) : Number(amount.toPrecision(2))}`;
}

/** At most `limit` UTF-16 units, ending in `…` if cut. */
export function clip(text: string, limit: number): string {
  return (text.length > limit ? `${text.slice(0, limit - 1)}…` : text).toWellFormed();
}

/** Control characters and direction marks could hide text or reorder what is around it. */
export function withoutControls(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, (control) => (control === '\r' ? '' : '\uFFFD'));
}

const PATH_PROBLEMS: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'is not a folder, or lies under a file',
  EISDIR: 'is a folder, not a file',
  EACCES: 'may not be read by this user',
};

/** Why a path could not be read, in the words that every command uses. With no `cause`, it is missing. */
export function pathProblem(role: string, path: string, cause?: unknown): string {
  const code = cause === undefined ? 'ENOENT' : systemCode(cause);
  return `${role[0]?.toUpperCase()}${role.slice(1)} ${path} ${PATH_PROBLEMS[code ?? ''] ?? `cannot be read (${code})`}`;
}
