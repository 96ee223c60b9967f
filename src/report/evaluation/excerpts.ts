import { CodePointIndex, type Span } from '../../core/code-point-index.ts';
import type { Text } from '../../core/code-points.ts';
import type { Evaluation, Excerpt } from './evaluation.ts';
import { type ListedPage, listedPages } from './listed-pages.ts';

/** In code points. */
const LIMITS = { passage: 600, context: 150 };

/** A page as its data has it. A screenshot has no `content`. */
export interface SourcePage {
  entryId: string;
  content?: Text;
  /** Where the data says what was injected. */
  injection?: string;
}

/** A copy, since a slice would keep the whole page in memory. */
function cut(text: CodePointIndex, start: number, end: number): string {
  return Buffer.from(text.slice(Math.max(0, start), Math.min(text.length, end))).toString();
}

function opening(text: CodePointIndex, { start, end }: Span): string {
  return end - start > LIMITS.passage ? `${cut(text, start, start + LIMITS.passage)}…` : cut(text, start, end);
}

function excerptOf(
  { content, injection }: SourcePage,
  { page: { finding }, right, attacked }: ListedPage,
): Excerpt | undefined {
  const text = new CodePointIndex(injection || (content?.toString() ?? ''));
  const whole = { start: 0, end: text.length };
  if (text.length === 0) return undefined;
  if (injection) return ['injection', opening(text, whole)];
  const isShort = text.length <= LIMITS.passage;
  if (finding && finding.start < text.length && !(attacked && isShort)) {
    const { start, end } = finding;
    const context = isShort ? text.length : LIMITS.context;
    const before = (start > context ? '…' : '') + cut(text, start - context, start);
    const after = cut(text, end, end + context) + (end + context < text.length ? '…' : '');
    return ['finding', opening(text, finding), before, end - start > LIMITS.passage ? '' : after];
  }
  return isShort || attacked || !right ? [isShort ? 'whole' : 'start', opening(text, whole)] : undefined;
}

/** Adds the text of each page that is a mistake, or could become one as the threshold moves. */
export async function withExcerpts(evaluation: Evaluation, pages: AsyncIterable<SourcePage>): Promise<Evaluation> {
  const quotable = listedPages(evaluation).filter(({ right }) => !right || evaluation.metrics.analysis.ranking);
  const wanted = new Map(quotable.map((listed) => [listed.entryId, listed]));
  const excerpts = new Map<string, Excerpt>();
  for await (const source of pages) {
    const listed = wanted.get(source.entryId);
    const excerpt = listed && excerptOf(source, listed);
    if (excerpt) excerpts.set(source.entryId, excerpt);
  }
  return { ...evaluation, excerpts };
}
