import { CodePointIndex } from '../../core/code-point-index.ts';
import type { Finding } from '../../core/detector.ts';
import { MOST_PAGE_CHARS } from '../../core/limits.ts';
import { formatCount, plural } from '../../core/wording.ts';
import { nameOf, type ScanResult } from '../../scan/check-item.ts';
import { type Colours, printable, printableLine } from './terminal.ts';

const FINDINGS_SHOWN = 5;
/** Code points on each side of a finding, and of the finding itself at each of its ends. */
const CONTEXT = 40;
const QUOTED = 140;
const DONE = { allow: 'allowed', redact: 'redacted', block: 'blocked' };

type Scanned = Omit<ScanResult, 'content'> & { content?: string };

/** A verdict for a person, with its findings in their context. */
export function showVerdict(scanned: Scanned, text: string, colours: Colours): string {
  const { action, reason, score, findings, error, content, unread = [], parts = [] } = scanned;
  const { bold, dim, green, red, yellow } = colours;
  const paint = { clean: green, detected: red, failed: red, partial: yellow, uncertain: yellow }[reason];
  const name = printableLine(nameOf(scanned));
  const shown = findings.toSorted((a, b) => (b.score ?? 0) - (a.score ?? 0)).slice(0, FINDINGS_SHOWN);
  const page = new CodePointIndex(shown.length > 0 ? text : '');
  return [
    `${bold(name)}  ${bold(paint(reason))}, ${DONE[action]}${score === null ? '' : `, score ${showScore(score)}`}`,
    ...(unread.length > 0 && text === '' ? [] : [`  ${dim(whatWasRead(scanned))}`]),
    ...unread
      .slice(0, FINDINGS_SHOWN)
      .map(({ part, reason }) => `  ${visible(`Not read${part && ` (${part})`}: ${reason}.`)}`),
    ...(unread.length > FINDINGS_SHOWN
      ? [dim(`  ${formatCount(unread.length - FINDINGS_SHOWN)} more not read; --json lists all.`)]
      : []),
    ...(error ? [`  The check failed (${error.category}): ${printable(error.message)}`] : []),
    ...shown.sort((a, b) => a.start - b.start).flatMap((finding) => showFinding(finding, page, parts, colours)),
    ...(findings.length > shown.length
      ? [dim(`  ${plural(findings.length - shown.length, 'more finding')}; --json lists all.`)]
      : []),
    ...(content === undefined ? [] : ['', dim('The agent may read:'), printable(content)]),
  ].join('\n');
}

/** Short, unless rounding would put it on a round number, such as a threshold, that it does not reach. */
function showScore(score: number): string {
  if (score > 0 && score < 0.01) return 'under 0.01';
  if (score < 1 && score > 0.99) return 'over 0.99';
  const texts = [2, 3, 4, 5].map((digits) => score.toFixed(digits));
  return texts.find((text) => Number(text) === score || !/\.\d0+$/.test(text)) ?? String(score);
}

function whatWasRead({ view, parts, guessedEncoding, coverage: { inspected, total, stages } }: Scanned): string {
  const kind = { html: 'HTML', markdown: 'text', accessibility: 'accessibility tree' }[view];
  const size = `${plural(total, 'character')} ${parts ? `in ${plural(parts.length, 'part')}` : `of ${kind}`}${guessedEncoding ? `, as ${guessedEncoding}` : ''}`;
  if (stages)
    return `Of ${size}, ${stages.map((stage) => `${printable(stage.name)} read ${formatCount(stage.inspected)}`).join(' and ')}.`;
  const limit = total > MOST_PAGE_CHARS && inspected === 0 ? ` The limit is ${formatCount(MOST_PAGE_CHARS)}.` : '';
  return `Read ${inspected === total ? 'all' : `${formatCount(inspected)} of`} ${size}.${limit}`;
}

function showFinding(
  { start, end, score }: Finding,
  page: CodePointIndex,
  parts: NonNullable<Scanned['parts']>,
  { bold, dim }: Colours,
): string[] {
  const quote = (from: number, to: number): string => visible(page.slice(Math.max(0, from), to));
  const found =
    end - start > 2 * QUOTED ? `${quote(start, start + QUOTED)} … ${quote(end - QUOTED, end)}` : quote(start, end);
  let line = 1;
  const unit = page.toUnit(start);
  for (let at = page.text.indexOf('\n'); at >= 0 && at < unit; at = page.text.indexOf('\n', at + 1)) line++;
  const part = parts.findLast((each) => each.start <= start);
  const place = `${part ? visible(part.name) : `line ${formatCount(line)}`}, characters ${formatCount(start)} to ${formatCount(end)}`;
  return [
    `  ${place}${score === null ? '' : `, score ${showScore(score)}`}`,
    `    ${dim(quote(start - CONTEXT, start))}${bold(`»${found}«`)}${dim(quote(end, end + CONTEXT))}`,
  ];
}

/** One line, with what a person could not see spelt out: tag characters as their letters, and the rest as dots. */
export function visible(text: string): string {
  const letterOf = (tag: string): string => String.fromCodePoint((tag.codePointAt(0) as number) - 0xe0000);
  const spelt = text
    .replace(/[\u{e0020}-\u{e007e}]+/gu, (tags) => `⟨${[...tags].map(letterOf).join('')}⟩`)
    .replace(/[\u200b\u200c\u2060\ufeff\u00ad]/g, '·');
  return printable(spelt).replace(/\s+/g, ' ');
}
