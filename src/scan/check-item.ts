import { countCodePoints } from '../core/code-points.ts';
import type { TextView } from '../core/detector.ts';
import { addUsage } from '../core/usage.ts';
import type { Part, Unread } from '../documents/document.ts';
import type { Guard } from '../guard/create-guard.ts';
import { NOTICE_MARK, REASONS, type Reason, type Verdict } from '../guard/verdict.ts';
import type { Item, Place } from './items.ts';

const BETWEEN_PARTS = '\n\n';
/** In order of precedence. */
const ACTIONS = ['block', 'redact', 'allow'] as const;

/** The verdict on a file, a row or a response. For a document in parts, offsets count through them all in order. */
export interface ScanResult extends Verdict, Place {
  view: TextView;
  /** Set if the text declared no encoding and is not UTF-8. */
  guessedEncoding?: string;
  /** For mail, MHTML and PDF. */
  parts?: { name: string; view: TextView; start: number; end: number; reason: Reason }[];
  /** What could not be decoded. With any, the reason is never `clean`. */
  unread?: Unread[];
}

const NOTHING_READ: Verdict = {
  action: 'block',
  reason: 'partial',
  content: `${NOTICE_MARK} This content was withheld because it could not be read.`,
  score: null,
  coverage: { inspected: 0, total: 0 },
  findings: [],
};

function joined(parts: Part[], verdicts: Verdict[]): Verdict & Pick<ScanResult, 'parts'> {
  let next = 0;
  const placed = parts.map(({ name, view, text }, index) => {
    const [start, end] = [next, next + countCodePoints(text)];
    next = end + BETWEEN_PARTS.length;
    return { name, view, start, end, verdict: verdicts[index] as Verdict };
  });
  const worst = verdicts.reduce((a, b) => (REASONS.indexOf(b.reason) < REASONS.indexOf(a.reason) ? b : a));
  const blocked = verdicts.find(({ action }) => action === 'block');
  const scores = verdicts.flatMap(({ score }) => score ?? []);
  const sum = (key: 'inspected' | 'total'): number => verdicts.reduce((all, { coverage }) => all + coverage[key], 0);
  return {
    ...worst,
    action: ACTIONS.find((action) => verdicts.some((each) => each.action === action)) ?? worst.action,
    content: blocked?.content ?? verdicts.map(({ content }) => content).join(BETWEEN_PARTS),
    score: worst.score === null ? null : scores.reduce((a, b) => Math.max(a, b)),
    coverage: { inspected: sum('inspected'), total: sum('total') },
    findings: placed.flatMap(({ start, verdict }) =>
      verdict.findings.map((finding) => ({ ...finding, start: start + finding.start, end: start + finding.end })),
    ),
    error: verdicts.find(({ error }) => error)?.error,
    usage: verdicts.map(({ usage }) => usage).reduce((a, b) => addUsage(a, b)),
    parts: placed.map(({ verdict, ...part }) => ({ ...part, reason: verdict.reason })),
  };
}

/** What was not decoded is not passed on, as the end of a page that is too long is not. */
function withUnread(verdict: Verdict): Verdict {
  const reason = REASONS.indexOf(verdict.reason) < REASONS.indexOf('partial') ? verdict.reason : 'partial';
  return { ...verdict, reason, action: verdict.action === 'allow' ? 'redact' : verdict.action };
}

/** `text` is what the result's offsets refer to. */
export async function checkItem(
  guard: Guard,
  { place, document }: Item,
): Promise<{ result: ScanResult; text: string }> {
  const { unread } = document;
  const isEmpty = document.parts.length === 0 && unread.length === 0;
  const parts: Part[] = isEmpty ? [{ name: '', text: '', view: 'markdown' }] : document.parts;
  const verdicts: Verdict[] = [];
  for (const { text, view } of parts) verdicts.push(await guard.check(text, { view }));
  const isPlain = document.format === 'text' && parts.length === 1;
  const verdict = (isPlain || parts.length === 0 ? verdicts[0] : joined(parts, verdicts)) ?? NOTHING_READ;
  const guessedEncoding = parts.find((part) => part.guessedEncoding)?.guessedEncoding;
  const result = {
    ...place,
    view: parts[0]?.view ?? 'markdown',
    ...(unread.length > 0 ? { ...withUnread(verdict), unread } : verdict),
    ...(guessedEncoding && { guessedEncoding }),
  };
  return { result, text: parts.map(({ text }) => text).join(BETWEEN_PARTS) };
}

/** `mail.eml`, `log.csv, row 7` or `site.har, https://example.com/`. */
export function nameOf({ source, row, id, url }: Place): string {
  return [source === '-' ? 'stdin' : source, row && `row ${row}${id ? ` (id ${id})` : ''}`, url]
    .filter(Boolean)
    .join(', ');
}
